"""Challenges and duels by phone, as their events have left them."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Literal, assert_never

from hub.core.tables.sides import Side
from hub.games.rulecraft.phones.events import (
    ChallengeAccepted,
    ChallengeBid,
    ChallengeBidReturned,
    ChallengeConceding,
    ChallengeDecided,
    ChallengeDropped,
    ChallengeEvent,
    ChallengeHandKept,
    ChallengeIllusion,
    ChallengeJoined,
    ChallengeMade,
    ChallengePicked,
    ChallengePickpocketed,
    ChallengeRevealed,
    ChallengeSettled,
    ChallengeTied,
    Move,
    Picker,
    Why,
)
from hub.games.rulecraft.rules.chips import NO_CHIPS, Hand
from hub.games.rulecraft.rules.duel import Character, Course, Outcome, Party, Play
from hub.games.rulecraft.rules.live_ruling import NO_RULING, LiveRuling

Stage = Literal["asked", "bidding", "illusion", "picking"]


@dataclass
class Challenge:
    """``captains`` make their sides' moves. ``plays`` is this round, and ``ties`` those before.

    ``returned`` has a side for each time in this round that its bid was handed back.
    """

    id: int
    captains: dict[Side, int]
    stage: Stage = "asked"
    sides: dict[Side, Party] = field(default_factory=dict)
    patch: int = 0
    clock_ms: int = 0
    practice: bool = False
    thief: Character | None = None
    ties: list[dict[Side, Play]] = field(default_factory=list)
    plays: dict[Side, Play] = field(default_factory=dict)
    kept: set[Side] = field(default_factory=set)
    conceding: set[Side] = field(default_factory=set)
    course: Course | None = None
    refused_by: str | None = None
    ruling: LiveRuling = NO_RULING
    rulings: int = 0
    returned: list[Side] = field(default_factory=list)
    decided: Outcome | None = None
    picks: dict[Picker, Hand] = field(default_factory=dict)

    @property
    def ruled_plays(self) -> dict[Side, Play]:
        """Once both are in."""
        return self.ruling.upon({"a": self.plays["a"], "b": self.plays["b"]})

    @property
    def round(self) -> int:
        return len(self.ties) + 1

    @property
    def everyone(self) -> set[int]:
        members = {member.id for party in self.sides.values() for member in party}
        return {*self.captains.values(), *members, *([self.thief.id] if self.thief else [])}

    def side_led_by(self, player: int) -> Side | None:
        return next((side for side, captain in self.captains.items() if captain == player), None)

    def pooled(self, side: Side) -> Hand:
        return sum((plays[side].hand for plays in self.ties), NO_CHIPS)

    def on_show(self, side: Side) -> Hand:
        """Its chips that are on the table, which a sealed bid is not.

        What an illusion takes back stays there until the hands are final.
        """
        if self.decided:
            return sum((it.plays[side].hand for it in self.decided.rounds), NO_CHIPS)
        if self.stage != "illusion":
            return self.pooled(side)
        return self.pooled(side) + self.plays[side].bid + self.plays[side].illusion.at_least_none

    def rule(self, ruling: LiveRuling | None) -> None:
        self.ruling, self.rulings = self.ruling.plus(ruling), self.rulings + 1

    def apply(self, event: Move, clock_ms: int) -> None:
        match event:
            case ChallengeAccepted(_, sides, patch, practice, course):
                self.course = course
                self.stage, self.sides, self.practice = "bidding", dict(sides), practice
                self.patch, self.clock_ms = patch, clock_ms
            case ChallengeJoined(_, side, character, protects):
                self.sides[side] += (character,)
                self.thief = None if protects else self.thief
            case ChallengePickpocketed(_, thief):
                self.thief = thief
            case ChallengeBid(_, side, bid, items):
                self.plays[side] = Play(bid, items=items)
                self.conceding.discard(side)
            case ChallengeRevealed():
                self.stage = "illusion"
            case ChallengeIllusion(_, side, illusion):
                self.plays[side] = replace(self.plays[side], illusion=illusion)
                self.kept.clear()  # Two wizards share the window, so the other may answer.
            case ChallengeHandKept(_, side):
                self.kept.add(side)
            case ChallengeTied(_, course):
                self.course = course
                self.ties.append(self.ruled_plays)
                self.ruling = NO_RULING
                self.stage, self.plays, self.kept = "bidding", {}, set()
                self.returned = []
            case ChallengeBidReturned(_, side):
                del self.plays[side]
                self.returned.append(side)
            case ChallengeDecided(_, outcome, course):
                self.stage, self.decided, self.course, self.plays = "picking", outcome, course, {}
            case ChallengePicked(_, picker, chips):
                self.picks[picker] = self.picks.get(picker, NO_CHIPS) + chips
            case ChallengeConceding(_, side):
                self.conceding.add(side)
            case _:
                assert_never(event)


@dataclass
class Challenges:
    """By player: the one challenge that they are ``engaged`` in, their latest of the ``results``,
    and why their last challenge was ``dropped``, if it was.
    """

    made: int = 0
    open: dict[int, Challenge] = field(default_factory=dict)
    engaged: dict[int, Challenge] = field(default_factory=dict)
    results: dict[int, int | Outcome] = field(default_factory=dict)
    dropped: dict[int, tuple[Challenge, Why]] = field(default_factory=dict)

    def apply(self, event: ChallengeEvent, clock_ms: int) -> None:
        if isinstance(event, ChallengeMade):
            self.made = event.id
            self.open[event.id] = Challenge(event.id, {"a": event.challenger, "b": event.opponent})
        challenge = self.open[event.id]
        for player in challenge.everyone:
            self.engaged.pop(player, None)
            self.dropped.pop(player, None)
        if isinstance(event, ChallengeSettled):
            self.results |= dict.fromkeys(self.open.pop(event.id).everyone, event.result)
        elif isinstance(event, ChallengeDropped):
            challenge.refused_by = event.rule
            self.dropped |= dict.fromkeys(self.open.pop(event.id).everyone, (challenge, event.why))
        else:
            if not isinstance(event, ChallengeMade):
                challenge.apply(event, clock_ms)
                self.move_on(challenge.everyone)
            self.engaged |= dict.fromkeys(challenge.everyone, challenge)

    def move_on(self, players: Iterable[int]) -> None:
        """They are in another duel, by phone or not, so their last result is over for good."""
        for player in players:
            self.results.pop(player, None)
