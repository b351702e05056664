"""One moment of the clock, in pieces that are small enough to keep no table waiting."""

from dataclasses import replace
from typing import Self

from hub.games.rulecraft.game import Game
from hub.games.rulecraft.rules.caused import Roll
from hub.games.rulecraft.rules.engine.books import Pad
from hub.games.rulecraft.rules.engine.dice import Dice
from hub.games.rulecraft.rules.engine.outside import read_for_everyone
from hub.games.rulecraft.rules.engine.run import Fired, Run
from hub.games.rulecraft.rules.timings import ms
from hub.games.rulecraft.standings.tally import copy_of
from hub.games.rulecraft.triggers.events import Triggered

# Players times actions and dice. A class's worth of rules and players is one piece.
PIECE = 1500


class Tick:
    """Every piece reads a copy of the room as the moment began, so only ``carry_out`` needs the
    room's lock. ``pieces`` are the keys of the triggers that are due.
    """

    def __init__(self, game: Game, due: int, keys: list[str], dice: Dice) -> None:
        self.game, self._due, self._dice = game, due, dice
        self._ruleset = game.ruleset.at(due - 1)
        books = game.books(due)
        self._began = replace(books, sheets=copy_of(books.sheets), room=books.room.copy())
        self._raised: set[int] = set()
        self.pieces: list[list[str]] = []
        size = PIECE
        for key in keys:
            rule = self._ruleset.triggers[key]
            work = len(books.sheets) * (len(rule.do) + rule.rolls)
            if not self.pieces or size + work > PIECE:
                self.pieces.append([])
                size = 0
            self.pieces[-1].append(key)
            size += work

    @classmethod
    def next(cls, game: Game, clock_ms: int, dice: Dice) -> Self | None:
        """The earliest that is due. Finish it and ask again, since the clock may have jumped."""
        latest, ruleset = min(clock_ms, ms(game.timings.game)), game.ruleset
        dues = {key: game.triggers.due(ruleset, key) for key in ruleset.triggers}
        due = min(filter(None, dues.values()), default=None)
        if due is None or due > latest or not game.in_play:
            return None
        return cls(game, due, [key for key, it in dues.items() if it == due], dice)

    def read(self, piece: list[str]) -> tuple[list[Fired], tuple[Roll, ...]]:
        run = Run(Pad(self._began, self._ruleset), self._dice)
        return read_for_everyone(run, piece), run.caused.rolls

    def carry_out(self, piece: list[str], fired: list[Fired], rolls: tuple[Roll, ...]) -> Triggered:
        """The last piece has the level-ups of all."""
        books = self.game.books(self._due)
        run = Run(Pad(books, self._ruleset), self._dice)
        run.carry_out([it for it in fired if not it[1].me or it[1].me.id in books.sheets])
        self._raised |= run.pad.raised
        if piece is self.pieces[-1]:
            run.pad.raised = self._raised & books.sheets.keys()
            run.level_ups(self._began.characters)
        caused = run.caused
        ticks = dict.fromkeys(piece, self._due)
        return Triggered("clock", replace(caused, rolls=rolls + caused.rolls), ticks)
