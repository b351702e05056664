"""Which slide is up. That is no fact of the game, so it is not logged, and a restart ends it."""

from hub.core.room import Room
from hub.errors import Invalid, NotNow
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.slides.deck import Slide, deck
from hub.view import View
from hub.words import _


class Showing(View):
    """``number`` counts from 1. A show that is not ``playing`` waits for its moderator."""

    slide: Slide
    number: int
    last: int
    playing: bool


class Slideshow:
    """Use it under the room's lock. It gives way to whatever else the room must see."""

    def __init__(self, room: Room) -> None:
        self._room = room
        self._slides: list[Slide] = []
        self._number = 0
        self._turns_at: float | None = None
        self._begun_in: tuple[object, ...] = ()

    def showing(self) -> Showing | None:
        if self._slides and self._begun_in != self._occasion():
            self.stop()
        if not self._slides:
            return None
        return Showing(
            slide=self._slides[self._number - 1],
            number=self._number,
            last=len(self._slides),
            playing=self._turns_at is not None,
        )

    def start(self) -> None:
        if self._room[Game].phase == "ended":
            raise NotNow("game_ended", _("This game has ended; start a new one to show its rules."))
        self._slides, self._begun_in = deck(self._room), self._occasion()
        self.turn_to(1, playing=True)

    def turn_to(self, number: int, playing: bool) -> None:
        """Going past the last ends the show."""
        if not self.showing():
            raise NotNow("no_slides", _("The slides are over; start them again."))
        if number < 1:
            raise Invalid(
                "no_such_slide", _("There is no slide %(num)s; count from 1.", num=number)
            )
        if number > len(self._slides):
            self.stop()
            return
        seconds = self._slides[number - 1].seconds
        self._number, self._turns_at = number, self._room.monotonic() + seconds if playing else None
        self._room.version += 1

    def stop(self) -> None:
        self._slides = []
        self._room.version += 1

    def keep_time(self) -> None:
        with self._room.looking():
            due = self._turns_at if self.showing() else None
            if due is not None and self._room.monotonic() >= due:
                self.turn_to(self._number + 1, playing=True)

    def _occasion(self) -> tuple[object, ...]:
        game, kit = self._room[Game], self._room.kit
        return kit.game_id, game.phase, game.ruleset.number, game.progress.chips, kit.way
