"""A moderator's hand on the round that is being played."""

from dataclasses import dataclass, replace

from hub.core.tables.sides import Side
from hub.games.rulecraft.rules.duel import Outcome, Play

MAX_RULING = 1000


@dataclass(frozen=True, slots=True)
class LiveRuling:
    """What is added to each score, and the side ``declared`` the winner whatever the scores."""

    a: int = 0
    b: int = 0
    declared: Side | None = None
    note: str | None = None

    def plus(self, more: "LiveRuling | None") -> "LiveRuling":
        """None withdraws it."""
        if more is None:
            return NO_RULING
        return LiveRuling(
            self.a + more.a, self.b + more.b, more.declared or self.declared, more.note or self.note
        )

    def upon(self, plays: dict[Side, Play]) -> dict[Side, Play]:
        if self == NO_RULING:
            return plays
        return {
            side: replace(it, ruling=self.a if side == "a" else self.b, note=self.note)
            for side, it in plays.items()
        }

    def noted_on(self, outcome: Outcome) -> Outcome:
        """For a duel that it ended between rounds, so that its note has no round of its own."""
        *earlier, last = outcome.rounds
        plays = {side: replace(it, note=self.note or it.note) for side, it in last.plays.items()}
        return replace(outcome, rounds=(*earlier, replace(last, plays=plays)))


NO_RULING = LiveRuling()
