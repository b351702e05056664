"""What a rule has before it as it fires."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from hub.games.rulecraft.rules.chips import NO_CHIPS, Hand
from hub.games.rulecraft.rules.engine.books import Pad
from hub.games.rulecraft.rules.sheet import Sheet


@dataclass(slots=True)
class Stake:
    """One player's part in a round. ``level`` is their side's."""

    hand: Hand = NO_CHIPS
    level: int = 0
    items: Sequence[str] = ()
    level_bonus: int = 0
    base_score: int = 0
    illusion: Hand = NO_CHIPS
    score: int = 0
    loot: int = 0
    leads: bool = False


NO_STAKE = Stake()


class Scene:
    """All that one firing may read. A sentence reads only the stakes and the round.

    ``my`` and ``their`` are sheets, and ``player`` is whose ``my`` is. The checks see to it that
    no rule reads what its moment leaves unset.
    """

    __slots__ = (
        "_then",
        "mine",
        "my",
        "pad",
        "player",
        "pool",
        "rolls",
        "round",
        "their",
        "theirs",
    )

    _then: "Scene"
    pad: Pad
    my: Sheet
    their: Sheet
    player: int | None
    rolls: Sequence[int]

    def __init__(self, mine: Stake, theirs: Stake, round_: int = 1, pool: int = 0) -> None:
        self.mine, self.theirs = mine, theirs
        self.round, self.pool = round_, pool

    def untouched(self) -> "Scene":
        """As it was before anything was written on its pad."""
        if hasattr(self, "_then"):
            return self._then
        self._then = then = Scene(self.mine, self.theirs, self.round, self.pool)
        then.pad = pad = self.pad.untouched
        if hasattr(self, "my"):
            then.my = pad.sheet(self.my.id)
        if hasattr(self, "their"):
            then.their = pad.sheet(self.their.id)
        return then


Reading = Callable[[Scene], int]
