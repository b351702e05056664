"""The languages besides English. Each is a folder here, which is all that makes it known.

A catalogue is compiled in memory when its first reader comes, so nothing is built or installed.
"""

import io
import re
import threading
import tomllib
from functools import cache, lru_cache
from gettext import GNUTranslations
from pathlib import Path
from typing import Any

from babel import Locale
from babel.core import get_global

from hub.words import ENGLISH, Language

FOLDER = Path(__file__).parent
CATALOGUE = "LC_MESSAGES/rulecraft.po"
_TAG = re.compile(r"[a-z]{2,3}(_[a-z0-9]{1,8}){0,4}")

_loaded = {ENGLISH.code: ENGLISH}
_loading = threading.Lock()


@cache
def codes() -> tuple[str, ...]:
    """English, and then the folders' names, such as ``zh_Hans``."""
    return ENGLISH.code, *sorted(it.parents[1].name for it in FOLDER.glob(f"*/{CATALOGUE}"))


@lru_cache(maxsize=256)
def nearest(tag: str) -> str | None:
    """The code that serves a tag such as es-MX or zh-CN, if any has its language.

    Another script or country is better than none: zh-TW gets zh_Hans until there is a zh_Hant.
    """
    if not _TAG.fullmatch(plain := tag.lower().replace("-", "_")):
        return None
    parts = plain.split("_")
    alike = [it for it in codes() if it.split("_")[0] == parts[0]]
    if alike[1:]:
        usual = get_global("likely_subtags").get(f"{parts[0]}_{parts[-1].upper()}", "")
        parts += usual.lower().split("_")
    return min(alike, key=lambda it: len({*it.lower().split("_")} - {*parts}), default=None)


def loaded(code: str) -> Language | None:
    return _loaded.get(code)


def load(code: str) -> Language:
    """The first call for a language takes a moment, so make none under the room's lock."""
    if code not in _loaded:
        with _loading:
            if code not in _loaded:
                locale = Locale.parse(code)
                locale.list_patterns  # noqa: B018  Babel would read its file at the first list.
                _loaded[code] = Language(locale, _compiled(FOLDER / code / CATALOGUE))
    return _loaded[code]


def serving(tag: str | None) -> Language:
    """The nearest to a tag, such as the room's setting, or else English."""
    return load(nearest(tag or "") or ENGLISH.code)


def _compiled(path: Path) -> GNUTranslations:
    from babel.messages import mofile, pofile  # Here, since a room in English needs neither.

    with path.open("rb") as file:
        catalogue = pofile.read_po(file)
    # Babel would fill an empty plural form with English, and choose it by this language's rule.
    for it in [it for it in catalogue if it.pluralizable and not all(it.string or [""])]:
        catalogue.delete(it.id, it.context)
    mofile.write_mo(compiled := io.BytesIO(), catalogue)
    compiled.seek(0)
    return GNUTranslations(compiled)


def word_lists(name: str) -> dict[str, dict[str, Any]]:
    """The TOML file of that name, by the code of each language that has one."""
    paths = sorted(FOLDER.glob(f"*/{name}"))
    return {it.parent.name: tomllib.loads(it.read_text("utf-8")) for it in paths}
