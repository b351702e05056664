"""Checking oneself in, and giving one's own name."""

from hub.core.people import spellings
from hub.core.people.commands import MAX_NAME
from hub.core.room import Room
from hub.errors import Invalid, NotNow
from hub.games.rulecraft.check_in import commands as check_in
from hub.games.rulecraft.check_in import naming
from hub.games.rulecraft.check_in.events import PlayerJoined
from hub.games.rulecraft.check_in.roster_only import roster_only
from hub.games.rulecraft.game import Game
from hub.words import _, listed, one_line

# Anyone on the network can join, so they stop here. A moderator may add more.
MAX_PLAYERS = 1000


def join(game: Game, name: str, klass: str, expected: int | None = None) -> PlayerJoined:
    """A name on the roster keeps its id. ``expected`` is that id, when a code has told it."""
    if game.phase == "ended":
        raise NotNow("game_ended", _("The game has ended; join the next one."))
    if expected is not None:
        return check_in.admit(game, expected, klass)
    name = _as_spelled_in(game.people.expected, name)
    joined = check_in.arrive(game, name, klass, badge=None, moderator=False, boss=False)
    if len(game.players) >= MAX_PLAYERS and joined.id not in game.people.expected:
        raise NotNow(
            "game_full",
            _("The game has %(num)s players already; ask a moderator.", num=len(game.players)),
        )
    return joined


def has_namesake(game: Game, name: str) -> bool:
    """Whether someone who joins by this name may only be checking in for a second time."""
    playing = {who: sheet.name for who, sheet in game.players.items()}
    alike = spellings.likest(one_line(name, _("name"), MAX_NAME), playing | game.people.expected)
    return bool(alike) and alike.keys().isdisjoint(game.people.expected)


def _as_spelled_in(roster: dict[int, str], name: str) -> str:
    """Only a moderator respells a roster's name."""
    alike = spellings.likest(one_line(name, _("name"), MAX_NAME), roster)
    if spellings.differ(alike):
        sentence = _(
            "On the roster, that could be %(names)s; type yours as it is there.",
            names=listed(sorted(set(alike.values())), "or"),
        )
        raise Invalid("ambiguous_name", sentence)
    return next(iter(alike.values()), name)


def give_name(room: Room, player: int, name: str) -> None:
    if not room.people.person(player).unnamed:
        raise NotNow("named_already", _("You have a name already; ask a moderator to change it."))
    roster = {it.id: it.name for it in roster_only(room[Game])} | room.people.expected
    naming.rename(room, player, _as_spelled_in(roster, name))
