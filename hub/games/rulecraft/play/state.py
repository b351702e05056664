"""Where a game has got to, folded from the events that move it on."""

from dataclasses import dataclass, field, replace
from typing import assert_never

from hub.games.rulecraft.play import events
from hub.games.rulecraft.rules.timings import Timings, ms
from hub.games.rulecraft.standings.timeline import Phase


@dataclass
class Progress:
    """A pause and a patch each freeze play. Both outlast the end, which can be taken back.

    ``retimed`` is the latest change to the time left, with the game clock then.
    """

    timings: Timings = field(default_factory=Timings)
    chips: events.ChipKind = "real"
    started: bool = False
    ended: bool = False
    paused: bool = False
    patched: bool = False
    retimed: tuple[events.GameExtended | events.GameReopened, int] | None = None

    @property
    def phase(self) -> Phase:
        if self.ended or not self.started:
            return "ended" if self.ended else "setup"
        return "frozen" if self.paused or self.patched else "running"

    def ms_left(self, clock_ms: int) -> int:
        return max(0, ms(self.timings.game) - clock_ms)

    def apply(self, event: events.PlayEvent, clock_ms: int) -> None:
        match event:
            case events.ChipsChosen(chips):
                self.chips = chips
            case events.TimingsSet(timings):
                self.timings = timings
            case events.GameStarted() | events.GameResumed():
                self.started, self.paused, self.patched = True, False, False
            case events.GamePaused():
                self.paused = True
            case events.GameEnded():
                self.ended = True
            case events.GameExtended(more):
                self._retime(event, clock_ms, self.ms_left(clock_ms) + more)
            case events.GameReopened(left):
                self.ended = False
                self._retime(event, clock_ms, left)
            case _:
                assert_never(event)

    def _retime(
        self, event: events.GameExtended | events.GameReopened, clock_ms: int, ms_left: int
    ) -> None:
        self.timings = replace(self.timings, game=(clock_ms + ms_left) / 1000)
        self.retimed = event, clock_ms
