"""What the projector would newly show, for the feed (docs/reference/feed.md)."""

from collections.abc import Iterator

from hub.core.feed.news import Item
from hub.core.room import Room
from hub.games.rulecraft.announcements.views import as_shown
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.rules.caused import Caused
from hub.games.rulecraft.rules.stock import patch_title
from hub.games.rulecraft.standings.timeline import LoggedDuel, Phase


class Duel(Item):
    """A team goes by its captain."""

    kind = "duel"
    id: int
    table: str | None
    winner: str | None
    a: str
    b: str


class LevelUp(Item):
    kind = "level-up"
    name: str
    klass: str
    level: int


class Patch(Item):
    kind = "patch"
    patch: int
    title: str


class NewPhase(Item):
    kind = "phase"
    phase: Phase
    ms_left: int


class Announcement(Item):
    """``names`` and so many ``others`` are whom it is about."""

    kind = "announcement"
    text: str
    names: list[str]
    others: int


class Reporter:
    """It keeps counts and no part of the game, which a failed commit replaces."""

    def __init__(self, room: Room) -> None:
        self._room = room
        self._phase = room[Game].phase
        self._begin(room[Game])

    def _begin(self, game: Game) -> None:
        """Take all that this game holds so far as told."""
        self._game_id = self._room.kit.game_id
        self._duels, self._patches = len(game.duels), len(game.rulesets)
        self._held = [it.id for it in game.disputed if it.held]
        self._fired = len(game.triggers.history)
        self._announced = len(game.noticeboard.made)
        self._levels = _levels(game)

    def catch_up(self) -> Iterator[Item]:
        game = self._room[Game]
        if self._game_id != self._room.kit.game_id:
            self._begin(game)
        duels = self._new_duels(game)
        patches, self._patches = game.rulesets[self._patches :], len(game.rulesets)
        fired, self._fired = game.triggers.history[self._fired :], len(game.triggers.history)
        made = game.noticeboard.made
        announced, self._announced = made[self._announced :], len(made)
        before, self._levels = self._levels, _levels(game)
        phase_before, self._phase = self._phase, game.phase

        for duel in duels:
            yield _duel(game, duel)
            yield from _announcements(game, duel.outcome.caused)
        for it in patches:
            yield Patch(patch=it.number, title=patch_title(it.title))
        for _clock_ms, event in fired:
            yield from _announcements(game, event.caused)
        for _clock_ms, text in announced:
            yield Announcement(text=text, names=[], others=0)
        if before != self._levels:
            yield from _level_ups(game, before)
        if game.phase != phase_before:
            yield NewPhase(phase=game.phase, ms_left=game.progress.ms_left(self._room.clock.ms))

    def _new_duels(self, game: Game) -> list[LoggedDuel]:
        """As on the projector, one that is held waits until it counts."""
        untold = [*map(game.duel, self._held), *game.duels[self._duels :]]
        self._duels = len(game.duels)
        self._held = [it.id for it in untold if not it.counts]
        return [it for it in untold if it.counts]


def _levels(game: Game) -> dict[int, int]:
    return {who: sheet.level for who, sheet in game.players.items()}


def _level_ups(game: Game, before: dict[int, int]) -> Iterator[LevelUp]:
    for who, sheet in game.players.items():
        if sheet.level > before.get(who, sheet.level) and not sheet.left and not sheet.is_boss:
            yield LevelUp(name=sheet.label, klass=sheet.klass, level=sheet.level)


def _duel(game: Game, duel: LoggedDuel) -> Duel:
    names = {side: game.player(party[0].id).label for side, party in duel.outcome.sides.items()}
    winner = names[duel.outcome.winner] if duel.outcome.winner else None
    return Duel(id=duel.id, table=duel.table, winner=winner, a=names["a"], b=names["b"])


def _announcements(game: Game, caused: Caused) -> Iterator[Announcement]:
    for shown in as_shown(game, caused.announcements):
        yield Announcement(text=shown.text, names=shown.names, others=shown.others)
