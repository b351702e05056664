"""The taps of a card game, and what they say of where each real card is."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from hub.core.kit.tags import Tag
from hub.games.wiki.deck.tagged import role_of
from hub.games.wiki.matches import Match
from hub.games.wiki.rules.cards import CARDS, Card, Role

# "seat" is a new badge, "redeal" a start with the wrong role cards, "silence" an answer that was
# not given, and "skip" a turn that was cut short.
TapKind = Literal["seat", "role", "redeal", "badge", "card", "silence", "skip"]


@dataclass(frozen=True)
class Tap:
    """One that was accepted. A ``role`` is secret, and so is its ``uid``.

    ``step`` is the step of the match that it helps to make. ``since`` is how many there were before
    it, which is one fewer if it also settled a hack on a hand.
    """

    kind: TapKind
    uid: str = ""
    seat: int | None = None
    card: Card | None = None
    role: Role | None = None
    step: int = 0
    since: int = 0


@dataclass(frozen=True)
class Lying:
    seat: int
    card: Card


def of_step(taps: Sequence[Tap], step: int) -> list[Tap]:
    return [tap for tap in taps if tap.step == step]


def role_taps(taps: Sequence[Tap]) -> list[Tap]:
    """In seat order, since the role cards were last dealt."""
    dealt: list[Tap] = []
    for tap in taps:
        if tap.kind == "redeal":
            dealt = []
        elif tap.kind == "role":
            dealt.append(tap)
    return dealt


def whereabouts(match: Match, taps: Sequence[Tap]) -> tuple[dict[str, Lying], set[str]]:
    """By UID: the cards that lie in play, and those that must still be among the discards.

    Draws are not scanned, so any draw may have shuffled the discards back into a hand.
    """
    cards: dict[int, list[str]] = {}
    for tap in taps:
        if tap.kind == "card":
            cards.setdefault(tap.step, []).append(tap.uid)
    lying: dict[str, Lying] = {}
    spent: set[str] = set()
    for number, step in enumerate(match.steps):
        used = cards.get(number, [])
        for fact in step.facts:
            if fact.kind in ("drew", "offered"):
                spent = set()
            elif fact.kind == "skipped":  # A card that had no target yet stays in the hand.
                used = []
            elif fact.kind == "played" and CARDS[fact.cards[0]].stays:
                owner = fact.seat if fact.target is None else fact.target
                assert owner is not None
                lying[used.pop()] = Lying(owner, fact.cards[0])
            elif fact.kind in ("stole", "destroyed") and fact.cards:
                del lying[used[-1]]
                if fact.kind == "stole":
                    used.pop()
            elif fact.kind in ("out", "stripped"):
                lying = {uid: it for uid, it in lying.items() if it.seat != fact.seat}
        spent.update(used)
    return lying, spent


def in_order(
    arrived: Sequence[str], tags: Mapping[str, Tag], match: Match | None, taps: Sequence[Tap]
) -> list[str]:
    """Tags that are put down together are read in any order. Around one badge, it is plain."""
    badges = [uid for uid in arrived if uid in tags and tags[uid].kind == "badge"]
    if len(badges) != 1 or len(arrived) == 1:
        return [*arrived]
    lying = whereabouts(match, taps)[0] if match else {}
    after = [uid for uid in arrived if uid in lying or (uid in tags and role_of(tags[uid]))]
    return [uid for uid in arrived if uid not in (*badges, *after)] + badges + after
