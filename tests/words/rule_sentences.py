"""Prints the rules' sentences as a language's catalogue composes them, for a translator to read.

python -m tests.words.rule_sentences LANGUAGE
"""

import sys
from gettext import GNUTranslations
from io import BytesIO

from babel import Locale
from babel.messages.mofile import write_mo

from hub import words
from hub.games.rulecraft.patching.catalogue import TEMPLATES
from hub.games.rulecraft.rules.ruleset import BASE_RULES
from hub.games.rulecraft.rules.who_wording import Names
from hub.games.rulecraft.rules.wording import basics, describe
from tests.words import catalogues
from tests.words.odd_rules import COUNTERS, odd_rules

NAMES = Names(players={1: "Ida"}, teams={1: "Ida & Bo"})


def from_the_catalogue(language):
    compiled = BytesIO()
    write_mo(compiled, catalogues.read(language))
    compiled.seek(0)
    return words.Language(Locale.parse(language), GNUTranslations(compiled))


def sentences():
    """Of the base game, of every template, and of the odd rules."""
    said = [describe(it, BASE_RULES, NAMES) for it in BASE_RULES.rules.values()]
    said += basics(BASE_RULES)
    for template in TEMPLATES.values():
        after = BASE_RULES.patched("", rules := template.rules())
        said += [describe(it, after, NAMES) for it in rules.values()]
    counted = BASE_RULES.patched("", {f"counter:{it.name}": it for it in COUNTERS})
    said += [describe(it, counted, NAMES) for it in (*COUNTERS, *odd_rules())]
    return [*dict.fromkeys(said)]


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    if sys.argv[1] != "en" and not catalogues.path_of(sys.argv[1]).exists():
        sys.exit(f"There is no catalogue at {catalogues.path_of(sys.argv[1])}.")
    with words.speaking(words.ENGLISH if sys.argv[1] == "en" else from_the_catalogue(sys.argv[1])):
        print(*sentences(), sep="\n")
