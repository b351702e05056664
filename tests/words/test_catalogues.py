"""No translation can break a page: each keeps its phrase's values, tags and plural forms."""

import re
from collections import Counter

import pytest
from babel.messages import Catalog
from babel.messages.plurals import get_plural

from hub import locale, words
from tests.guards.evening import Evening
from tests.guards.test_text_stays_text import check, everything_shown
from tests.guards.walk import whole_hub
from tests.words import catalogues

LANGUAGES = locale.codes()[1:]
VALUE = re.compile(r"%\(\w+\)[\d.+]*[sdfgr]|\{\w*\}")
TAG = re.compile(r"<[^<>]*>")
SPOKEN = re.compile(r'(title|aria-label)="[^"<>]*"')


def tags(text):
    return Counter(SPOKEN.sub(r"\1", it) for it in TAG.findall(text))


def is_nested(text):
    opened = []
    for closes, name in re.findall(r"<(/?)(\w+)[^<>]*>", text):
        if not closes and name not in ("br", "input", "wbr"):
            opened.append(name)
        elif closes and opened[-1:] != [name]:
            return False
        elif closes:
            opened.pop()
    return not opened


def faults(message, plurals):
    english = message.id if message.pluralizable else (message.id,)
    forms = message.string if message.pluralizable else (message.string,)
    if not any(forms):
        return
    if message.pluralizable and not (len(forms) == plurals and all(forms)):
        yield "plural forms"
    values = [{*VALUE.findall(it)} for it in english]
    # One form may say "a chip" where another says "%(num)s chips".
    needed = set.intersection(*values) - ({"%(num)s"} if message.pluralizable else set())
    for form in filter(None, forms):
        if not needed <= {*VALUE.findall(form)} <= set.union(*values):
            yield "values"
        if "%" in VALUE.sub("", form.replace("%%", "")):
            yield "per cent sign"
        if tags(form) not in map(tags, english) or is_nested(english[0]) != is_nested(form):
            yield "tags"
        if '"' in TAG.sub("", form) and '"' not in TAG.sub("", "".join(english)):
            yield "straight quotes, which would end an attribute"


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_translation_keeps_its_values_tags_and_plurals(code):
    catalogue = catalogues.read(code)
    assert catalogue.num_plurals == get_plural(code).num_plurals
    found = {it.id: [*faults(it, catalogue.num_plurals)] for it in catalogue if it.id}
    assert {english: why for english, why in found.items() if why} == {}


@pytest.mark.parametrize(
    ("english", "broken"),
    [
        ("%(name)s wins.", "Gana."),
        ("%(name)s wins.", "Gana %(nombre)s."),
        ("%(name)s wins.", "Gana %(name)d."),
        ("Half", "50 %"),
        ("<b>Read</b> it", "<b>Lee"),
        ("<b>Read</b> it", "</b>Lee<b>"),
        ('<a href="/a">Go</a>', '<a href="/b">Ve</a>'),
        ("Start", 'Pulsa "ya"'),
        (("%(num)s chip", "%(num)s chips"), ("%(num)s ficha", "")),
    ],
)
def test_a_broken_translation_is_noticed(english, broken):
    assert [*faults(Catalog("es").add(english, broken), 2)]


def test_a_new_folder_is_a_language_and_what_it_lacks_is_english(tmp_path, monkeypatch):
    catalogue = Catalog("ja")
    catalogue.add("Close", "閉じる")
    catalogue.add("Print", "印刷", flags=["fuzzy"])
    catalogue.add(("%(num)s chip", "%(num)s chips"), ("",))
    monkeypatch.setattr(catalogues, "FOLDER", tmp_path)
    catalogues.write("ja", catalogue)
    monkeypatch.setattr(locale, "FOLDER", tmp_path)
    monkeypatch.setattr(locale, "_loaded", {})
    assert locale.codes.__wrapped__() == ("en", "ja")
    with words.speaking(locale.load("ja")):
        assert [words._(it) for it in ("Close", "Print", "More")] == ["閉じる", "Print", "More"]
        assert words.ngettext("%(num)s chip", "%(num)s chips", 2) == "2 chips"


@pytest.mark.long
def test_every_page_and_stream_of_an_evening_is_drawn_in_each_language(tmp_path, caplog):
    with whole_hub(tmp_path) as hub:
        evening = Evening(hub)
        for phase in evening.PHASES:
            getattr(evening, phase)()
            for code in LANGUAGES:
                hub.post("game/settings", {"language": code})
                spoken = set()
                for _, kind, text in everything_shown(hub, evening.phone, code):
                    check(kind, text)
                    if "<title>Redirecting" not in text:  # Never seen.
                        spoken |= {*re.findall(r'<html lang="([\w-]+)"', text)}
                assert spoken == {locale.load(code).tag}
    assert [it.message for it in caplog.records if it.exc_info] == []
