"""Putting a game away for a new one."""

from dataclasses import replace

from hub.core.log.archive import present
from hub.core.log.log import Archived
from hub.core.room import Room
from hub.errors import NotNow, require_unchanged
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.play.events import ChipsChosen, TimingsSet
from hub.games.rulecraft.play.views import unsettled
from hub.games.rulecraft.table.duel_table import duel_table
from hub.games.rulecraft.ways.commands import chips_for
from hub.words import _, ngettext, one_line

MAX_TITLE = 60


def is_blank(game: Game) -> bool:
    return game.phase == "setup" and not (
        game.players or game.people.expected or game.ruleset.number
    )


def put_away(room: Room, title: str = "", unsettled_seen: int | None = None) -> Archived:
    """The present game as the list will show it, or else the reason why it must stay."""
    old = room[Game]
    if old.in_play:
        raise NotNow("game_in_play", _("A game is being played; end it first."))
    if is_blank(old):
        raise NotNow("game_still_new", _("This game is still new; check players in to it."))
    waiting = unsettled(room)
    require_unchanged(
        unsettled_seen if waiting else None,
        waiting,
        lambda: ngettext(
            "%(num)s duel is now held or under way; look at the console first.",
            "%(num)s duels are now held or under way; look at the console first.",
            waiting,
        ),
    )
    kept_as = one_line(title, _("title"), MAX_TITLE) if title.strip() else None
    return replace(present(room), title=kept_as)


def new_game(room: Room, last: Archived) -> None:
    """Call it inside ``room.changing``."""
    old = room[Game]
    room.open_game(last)
    # A table's timings suit its hardware, but a game's length suits one event.
    timings = replace(old.timings, game=room[Game].timings.game)
    if timings != room[Game].timings:
        room.record(TimingsSet(timings))
    if (chips_for(room.kit.way) if room.kit.way else old.progress.chips) == "virtual":
        room.record(ChipsChosen("virtual"))
    for name, station in room.stations.items():
        duel_table(station).sweep()
        room.save_station(name)
