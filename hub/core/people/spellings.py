"""Whether two spellings may be one person's name."""

from collections.abc import Mapping
from typing import TypeVar

from hub.words import plain_letters, plain_marks

T = TypeVar("T")


def likeness(name: str, other: str) -> int:
    """3 if only capitals differ, 2 if apostrophes or hyphens do, 1 if accents are left off, else 0.

    Other accents make another name: Le may be Lê or Lệ, but Lê is not Lệ. Only Latin letters
    can do without theirs.
    """
    if plain_letters(name) != plain_letters(other):
        return 0
    if name.casefold() == other.casefold():
        return 3
    words, others = (plain_marks(it).casefold().split() for it in (name, other))
    if words == others:
        return 2
    pairs = zip(words, others, strict=False)
    return int(all(a == b or a.isascii() or b.isascii() for a, b in pairs))


def as_spoken(name: str) -> str:
    """A gradebook lists "Berg, Ida", who will type "Ida Berg"."""
    last, _comma, first = name.partition(", ")
    return f"{first} {last}" if first and "," not in first else name


def likest(name: str, names: Mapping[T, str]) -> dict[T, str]:
    """Those that come closest to it, if any is like it at all."""
    scores = {key: likeness(name, it) for key, it in names.items()}
    if not any(scores.values()):
        scores = {key: likeness(as_spoken(name), as_spoken(it)) for key, it in names.items()}
    best = max(scores.values(), default=0)
    return {key: names[key] for key, score in scores.items() if score and score == best}


def differ(names: Mapping[T, str]) -> bool:
    """Whether these are not simply namesakes, so that a guess could give someone another's name."""
    return len({it.casefold() for it in names.values()}) > 1
