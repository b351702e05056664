"""The rules' sentences are put together from whole phrases, in every language."""

import re
from gettext import NullTranslations

import pytest
from babel import Locale
from babel.messages.extract import extract_from_file

from hub import locale, words
from hub.games.rulecraft.rules import faults
from hub.games.rulecraft.rules.blocks import Action, Bonus, Sentence, Trigger, When, Who
from hub.games.rulecraft.rules.ruleset import BASE_RULES
from hub.games.rulecraft.rules.wording import describe
from tests.words import catalogues
from tests.words.rule_sentences import NAMES, from_the_catalogue, sentences

COMPOSERS = ("*_wording.py", "trigger_idioms.py", "stock_phrases.py")
# A value left out, a formula, a missed contraction, or a space too many.
AMISS = rf"%\(|None|\N{{DIVISION SIGN}}|\bde (el|le) |  |[{words.HAN}] [{words.HAN}]"


class Recording(NullTranslations):
    def __init__(self, translations=()):
        super().__init__()
        self.asked, self._translations = set(), dict(translations)

    def pgettext(self, context, message):
        self.asked.add((context, message))
        return self._translations.get((context, message), message)

    def gettext(self, message):
        return self.pgettext(None, message)

    def ngettext(self, one, many, number):
        return self.gettext(one)


@pytest.mark.parametrize("language", [it.parts[-3] for it in catalogues.FOLDER.glob("*/*/*.po")])
def test_a_catalogue_composes_every_sentence(language):
    with words.speaking(from_the_catalogue(language)):
        said = sentences()
    assert [it for it in said if re.search(AMISS, it)] == []


def test_a_translator_is_shown_every_phrase_in_a_sentence():
    with words.speaking(words.Language(Locale("de"), catalogue := Recording())):
        sentences()
    rules = catalogues.HUB / "games" / "rulecraft" / "rules"
    phrases = {
        (context, english if isinstance(english, str) else english[0])
        for pattern in COMPOSERS
        for file in rules.glob(pattern)
        for _, english, _, context in extract_from_file("python", file, catalogues.KEYWORDS)
    }
    assert phrases
    assert phrases - catalogue.asked == set()


def test_a_class_has_a_form_for_each_role_and_a_typed_name_is_kept():
    german = {
        ("subject", "a thief"): "ein Dieb",
        ("after against, for or on", "a thief"): "einen Dieb",
        ("after as", "a thief"): "Dieb",
        ("after against, for or on", "a %(klass)s"): "die Klasse %(klass)s",
        ("class", "thief"): "Dieb",
    }
    thief = Who("thief")
    rules = [
        Sentence("X", thief, Bonus(1), When(thief)),
        Trigger("X", "win", (Action(add=1, to="level"),), thief, Who("archer")),
    ]
    with words.speaking(words.Language(Locale("de"), Recording(german))):
        assert [describe(it, BASE_RULES, NAMES) for it in rules] == [
            "X: ein Dieb scores +1 against einen Dieb.",
            "X: when you win as Dieb against die Klasse archer, you gain 1 level.",
        ]
        assert str(faults.NO_PICKPOCKET(klass="thief")).startswith("This Dieb ")
    assert "as a thief against an archer," in describe(rules[1], BASE_RULES, NAMES)


def test_german_puts_no_und_before_the_verb_of_a_second_action():
    rule = Trigger(name="X", on="lose", do=(Action(add=1, to="chips"), Action(add=1, to="level")))
    with words.speaking(locale.load("de")):
        assert "von der Bank; außerdem steigst du" in describe(rule, BASE_RULES, NAMES)
