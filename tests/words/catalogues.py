"""Brings the gettext catalogues up to date with the source, and begins any that is named.

python -m tests.words.catalogues [LANGUAGE]...
"""

import sys
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir, extract_python
from babel.messages.pofile import read_po, write_po

HUB = Path(__file__).parents[2] / "hub"
FOLDER = HUB / "locale"
KEYWORDS = DEFAULT_KEYWORDS | {
    "marked_up": None,
    "nmarked_up": (1, 2),
    "Phrase": {2: (2,), 3: (2, 3)},
}
HEADER = "# Rulecraft's pages. The translations are model-made; no native speaker has checked them."


def _python(*arguments, options):
    """Babel takes a trailing comma for one more argument, and a Phrase is read by their number."""
    for line, function, words, comments in extract_python(*arguments, options):
        has_comma = function == "Phrase" and len(words) > 2 and words[-1] is None
        yield line, function, words[:-1] if has_comma else words, comments


def extracted():
    """Each use of a phrase: its file, line, English, comments for translators and context."""
    methods = [("**.py", _python), ("**.html", "jinja2.ext:babel_extract")]
    options = {"**.html": {"silent": "false", "newstyle_gettext": "true", "trimmed": "true"}}
    return extract_from_dir(HUB, methods, options, KEYWORDS, ["Translators:"], None, True)


def template():
    found = Catalog()
    for file, _, english, comments, context in extracted():
        found.add(english, locations=[(file, None)], auto_comments=comments, context=context)
    return found


def path_of(language):
    return FOLDER / language / "LC_MESSAGES" / "rulecraft.po"


def read(language):
    if not path_of(language).exists():
        return Catalog(language, header_comment=HEADER, project="Rulecraft", fuzzy=False)
    with path_of(language).open("rb") as file:
        return read_po(file, language, abort_invalid=True)


def write(language, catalogue):
    path_of(language).parent.mkdir(parents=True, exist_ok=True)
    with path_of(language).open("wb") as file:
        write_po(file, catalogue, width=0, ignore_obsolete=True, include_lineno=False)


def update(language, wanted):
    catalogue = read(language)
    catalogue.update(wanted, no_fuzzy_matching=True, update_creation_date=False)
    return catalogue


if __name__ == "__main__":
    wanted = template()
    for language in sorted({*sys.argv[1:], *(it.parts[-3] for it in FOLDER.glob("*/*/*.po"))}):
        write(language, catalogue := update(language, wanted))
        missing = sum(not (all(it.string) if it.pluralizable else it.string) for it in catalogue)
        print(f"{language}: {missing} of {len(catalogue)} phrases are not translated")
