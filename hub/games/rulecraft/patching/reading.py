"""The ideas in what a player wrote, by the words in ``vocabulary.toml``."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from anyascii import anyascii
from rapidfuzz import process
from rapidfuzz.distance import OSA

MOST_WORDS = 80
ANY_CLASS = "a-class"
_LONGEST_PHRASE = 4
_NEGATION_REACH = 3
# What each says of a class that comes before it, and then of one that comes after.
_VERDICTS = {
    "weak": ("weak", "weak"),
    "strong": ("strong", "strong"),
    "beats": ("strong", "weak"),
    "loses-to": ("weak", "strong"),
}
_OPPOSITES = {"weak": "strong", "strong": "weak", "beats": "loses-to", "loses-to": "beats"}

Phrase = tuple[str, ...]


@dataclass(frozen=True)
class Vocabulary:
    """``spellings`` has every word that a typo may stand for, with its stem."""

    ideas: dict[Phrase, list[str]]
    templates: dict[str, list[str]]
    classes: list[str]
    negations: set[str]
    plain: set[str]
    spellings: dict[str, str]


def words_of(text: str) -> list[str]:
    """Without case, accents or apostrophes, and with "sooo" as "so"."""
    text = re.sub(r"([a-z])\1{2,}", r"\1", anyascii(text).lower().replace("'", ""))
    return re.findall(r"[a-z0-9]+", text)


def stem(word: str) -> str:
    """Only so that forms of one word meet: "lose", "loses" and "losing" are all "los"."""
    if verb := re.fullmatch(r"(.{3,}?)(ing|ed)", word):
        return re.sub(r"([^ls])\1$", r"\1", verb[1])
    return re.sub(r"(?<=...)(es|e|(?<!s)s)$", "", word)


@cache
def vocabulary() -> Vocabulary:
    data = tomllib.loads(files(__package__).joinpath("vocabulary.toml").read_text("utf-8"))
    ideas: dict[Phrase, list[str]] = {}
    spellings: dict[str, str] = {}
    for idea, phrases in data["ideas"].items():
        for words in map(words_of, phrases.split(",")):
            ideas.setdefault((*map(stem, words),), []).append(idea)
            spellings |= {it: stem(it) for it in words}
    negations, plain = ({*map(stem, words_of(data[it]))} for it in ("negations", "plain"))
    return Vocabulary(
        ideas, data["templates"], data["classes"], negations, plain | negations, spellings
    )


def ideas_in(text: str) -> set[str]:
    known = vocabulary()
    stems = [_understood(it, known) for it in words_of(text)[:MOST_WORDS]]
    ideas = [*_ideas(stems, known)]
    return {*ideas, *_verdicts(ideas, known.classes)}


def _understood(word: str, known: Vocabulary) -> str:
    """Its stem, or that of the word which it misspells or begins."""
    if (own := stem(word)) in known.plain or own in known.spellings.values() or len(word) < 4:
        return own
    alike = [it for it in known.spellings if it[0] == word[0]]
    # Most short words are one letter from another, as "watch" is from "witch". So among those
    # only a swap is a typo, or with five letters one that is missing or extra.
    near = [
        it
        for it in alike
        if len(word) > 5 or sorted(it) == sorted(word) or (len(word) == 5 and len(it) != 5)
    ]
    slips = 1 if len(word) < 8 else 2
    for form in (word, word.removesuffix("s")):
        if best := process.extractOne(form, near, scorer=OSA.distance, score_cutoff=slips):
            return known.spellings[best[0]]
    return next((known.spellings[it] for it in alike if it.startswith(word)), own)


def _ideas(stems: Sequence[str], known: Vocabulary) -> Iterator[str]:
    place = unread = 0
    while place < len(stems):
        for length in range(_LONGEST_PHRASE, 0, -1):
            phrase = (*stems[place : place + length],)
            if found := known.ideas.get(phrase):
                before = stems[max(unread, place - _NEGATION_REACH) : place]
                is_negated = not known.negations.isdisjoint(before)
                yield from (_OPPOSITES.get(it, it) if is_negated else it for it in found)
                place += len(phrase) - 1
                unread = place + 1
                break
        place += 1


def _verdicts(ideas: Sequence[str], classes: Sequence[str]) -> Iterator[str]:
    """Which classes are called weak or strong: "nerf fighters", "thieves lose to wizards"."""
    verdicts: dict[str, str | None] = {}
    waiting: list[str] = []
    for_the_next, is_an_order = None, False
    for idea in ideas:
        if idea in classes:
            verdicts[idea] = verdicts.get(idea) or for_the_next
            if not is_an_order:
                waiting.append(idea)
        elif idea in _VERDICTS:
            of_those_before, for_the_next = _VERDICTS[idea]
            verdicts |= dict.fromkeys(waiting, of_those_before)
            if waiting:  # A class that follows is what they are measured against.
                for_the_next = _OPPOSITES[of_those_before]
            is_an_order, waiting = not waiting, []
    yield from [ANY_CLASS] if verdicts else []
    yield from (f"{klass}-{verdict}" for klass, verdict in verdicts.items() if verdict)
