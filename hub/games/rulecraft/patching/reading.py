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
_NEGATION_REACH, _WISH_REACH = 3, 4
# What each says of a class that comes before it, and then of one that comes after.
_VERDICTS = {
    "weak": ("weak", "weak"),
    "strong": ("strong", "strong"),
    "beats": ("strong", "weak"),
    "loses-to": ("weak", "strong"),
}
_OPPOSITES = {"weak": "strong", "strong": "weak", "beats": "loses-to", "loses-to": "beats"}
# An order says what is wrong now, whereas a wish, such as "should be strong", says its opposite.
_ORDERS = {"buff": "weak", "nerf": "strong"}

Phrase = tuple[str, ...]


@dataclass(frozen=True)
class Vocabulary:
    """``spellings`` has every word that a typo may stand for, with its stem."""

    ideas: dict[Phrase, list[str]]
    templates: dict[str, list[str]]
    classes: list[str]
    powers: dict[str, str]
    wishes: set[str]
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
    wishes, negations, plain = (
        {*map(stem, words_of(data[it]))} for it in ("wishes", "negations", "plain")
    )
    return Vocabulary(
        ideas=ideas,
        templates=data["templates"],
        classes=data["classes"],
        powers=data["powers"],
        wishes=wishes,
        negations=negations,
        plain=plain | negations | wishes,
        spellings=spellings,
    )


def ideas_in(text: str) -> set[str]:
    known = vocabulary()
    stems = [_understood(it, known) for it in words_of(text)[:MOST_WORDS]]
    found = [*_ideas(stems, known)]
    # What is said of a power is said of its class.
    of_classes = [
        _OPPOSITES.get(it, it) if is_wished else known.powers.get(it, it) for it, is_wished in found
    ]
    ideas = {it for it, _ in found}
    if not ideas.isdisjoint(known.classes):
        ideas.add(ANY_CLASS)
    if verdicts := {*_verdicts(of_classes, known.classes)}:
        ideas -= _VERDICTS.keys()  # They are about those classes, and not about the speaker.
    return ideas | verdicts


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


def _ideas(stems: Sequence[str], known: Vocabulary) -> Iterator[tuple[str, bool]]:
    """Each with whether it is a verdict that is only wished for."""
    place = unread = 0
    while place < len(stems):
        for length in range(_LONGEST_PHRASE, 0, -1):
            phrase = (*stems[place : place + length],)
            if found := known.ideas.get(phrase):
                before = stems[max(unread, place - _NEGATION_REACH) : place]
                is_fact = before[-1:] == ["too"]
                is_negated = not is_fact and not known.negations.isdisjoint(before)
                is_wished = not is_fact and _is_wished(stems[:place], known)
                for it in found:
                    idea = _ORDERS.get(it, it)
                    idea = _OPPOSITES.get(idea, idea) if is_negated else idea
                    yield idea, is_wished and it in _VERDICTS
                place += len(phrase) - 1
                unread = place + 1
                break
        place += 1


def _is_wished(earlier: Sequence[str], known: Vocabulary) -> bool:
    for word in reversed(earlier[-_WISH_REACH:]):
        if word in ("is", "are", "and", "but") or word in known.wishes:
            return word in known.wishes
    return False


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
    yield from (f"{klass}-{verdict}" for klass, verdict in verdicts.items() if verdict)
