"""The words in which players ask: ``vocabulary.toml``, and each language's ``search.toml``."""

import re
import tomllib
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import Any

from anyascii import anyascii

from hub import locale
from hub.words import ENGLISH, HAN, has_han, language

MOST_WORDS = 80
_SHORTEST_STEM = 3
_ANY_NUMBER = "99"
_MOST_FILLERS = 2
_SMALL_WORDS = ("plain", "negations", "late_negations", "wishes", "links", "too")


class Vocabulary:
    """One language's. ``spellings`` has every word that a typo may stand for, with its stem."""

    def __init__(self, data: dict[str, Any]) -> None:
        self.classes: list[str] = data["classes"]
        self.powers: dict[str, str] = data["powers"]
        self._endings = sorted(_letters(data.get("endings", "")).split(), key=len, reverse=True)
        self._elisions = _letters(data.get("elisions", "")).split()
        self._short: dict[str, str] = data.get("short", {})
        written = " ".join([*data["ideas"].values(), *(data.get(it, "") for it in _SMALL_WORDS)])
        chinese = sorted({*re.findall(f"[{HAN}]+", written)}, key=len, reverse=True)
        self._word = re.compile("|".join(["[a-z0-9]+", *chinese, f"[{HAN}]"]))
        self.ideas: dict[tuple[str, ...], list[str]] = {}
        self.spellings: dict[str, str] = {}
        for idea, phrases in data["ideas"].items():
            for words in filter(None, map(self.words_of, re.split("[,\uff0c\u3001]", phrases))):
                self.ideas.setdefault((*map(self.stem, words),), []).append(idea)
                self.spellings |= {it: self.stem(it) for it in words}
        self.longest_phrase = max(map(len, self.ideas), default=0) + _MOST_FILLERS
        small = [{*map(self.stem, self._all_words(data.get(it, "")))} for it in _SMALL_WORDS]
        self.negations, self.late_negations, self.wishes, self.links, self.too = small[1:]
        self.plain: set[str] = set().union(*small)
        self._fillers, self._numbers = (
            {*map(self.stem, self._all_words(data.get(it, "")))} for it in ("fillers", "numbers")
        )
        self.stems = {*self.plain, *self._fillers, *self._numbers, *self.spellings.values()}

    def ideas_of(self, stems: Sequence[str]) -> list[str]:
        """Of a phrase as it stands, or else without the fillers in it, or with any number."""
        if exact := self.ideas.get((*stems,)):
            return exact
        if stems[-1] in self._fillers:
            return []
        bare = [stems[0], *(it for it in stems[1:] if it not in self._fillers)]
        loose = (_ANY_NUMBER if self._is_a_count(it) else it for it in bare)
        return self.ideas.get((*bare,)) or self.ideas.get((*loose,), [])

    def _is_a_count(self, stem: str) -> bool:
        return stem in self._numbers or (stem.isdigit() and stem != "0")

    def words_of(self, text: str, most: int | None = MOST_WORDS) -> list[str]:
        """Without case, accents or apostrophes, with "sooo" as "so" and "u" as "you"."""
        return self._all_words(text)[:most]

    def _all_words(self, text: str) -> list[str]:
        text = re.sub(
            r"\b([a-z]+)'",
            lambda it: f"{it[1]} " if it[1] in self._elisions else it[1],
            _letters(text),
        )
        words = self._word.findall(re.sub(r"([a-z])\1{2,}", r"\1", text.replace("'", "")))
        return [word for it in words for word in self._short.get(it, it).split()]

    def stem(self, word: str) -> str:
        """Only so that forms of one word meet."""
        for ending in self._endings:
            if word.endswith(ending) and len(word) - len(ending) >= _SHORTEST_STEM:
                return word.removesuffix(ending)
        return word

    def letters_known(self, text: str) -> int:
        return sum(len(it) for it in self.words_of(text) if self.stem(it) in self.stems)


class _English(Vocabulary):
    def stem(self, word: str) -> str:
        """So "lose", "loses" and "losing" are all "los"."""
        if verb := re.fullmatch(r"(.{3,}?)(ing|ed)", word):
            return re.sub(r"([^ls])\1$", r"\1", verb[1])
        return re.sub(r"(?<=...)(es|e|(?<!s)s)$", "", word)


def _letters(text: str) -> str:
    """Chinese is kept, since in Latin letters too many of its words are alike."""
    if not text.isascii():
        text = "".join(it if has_han(it) else anyascii(it) for it in text)
    return text.lower().replace(",", " ")


@cache
def _own_file() -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath("vocabulary.toml").read_text("utf-8"))


def answers() -> dict[str, list[str]]:
    """The sets of ideas that each template answers, which are the same in every language."""
    templates: dict[str, list[str]] = _own_file()["templates"]
    return templates


def last_resorts() -> dict[str, list[str]]:
    """For each broad idea, the templates to offer if nothing more was understood."""
    ideas: dict[str, list[str]] = _own_file()["last-resorts"]
    return ideas


@cache
def vocabularies() -> dict[str, Vocabulary]:
    """By language, with English first."""
    shared = {it: _own_file()[it] for it in ("classes", "powers")}
    others = locale.word_lists("search.toml")
    return {ENGLISH.code: _English(_own_file())} | {
        code: Vocabulary(data | shared) for code, data in others.items()
    }


def of_the_reader() -> Vocabulary:
    return vocabularies().get(language().code) or vocabularies()[ENGLISH.code]


def likeliest(text: str) -> list[Vocabulary]:
    """Those that know the most of it, whatever language the page is in. The reader's is first."""
    known = {it: it.letters_known(text) for it in (of_the_reader(), *vocabularies().values())}
    return [it for it in known if known[it] == max(known.values())]
