"""Checking oneself in, and giving one's own name."""

from hub.core.people import spellings
from hub.core.people.commands import MAX_NAME
from hub.core.room import Room
from hub.errors import Invalid, NotNow
from hub.games.rulecraft.check_in import commands as check_in
from hub.games.rulecraft.check_in import naming
from hub.games.rulecraft.check_in.events import PlayerJoined
from hub.games.rulecraft.check_in.presence import yet_to_come
from hub.games.rulecraft.check_in.roster_only import roster_only
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.rules.stock import class_title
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


def awaited(game: Game) -> dict[int, str]:
    """Everyone on the roster who has not come yet, with a class or without."""
    return yet_to_come(game) | game.people.expected


def already_cast(game: Game, name: str, klass: str) -> int | None:
    """The player of that name, if the roster gave them a class and they have not come yet."""
    roster = awaited(game)
    name = _as_spelled_in(roster, name)
    namesakes = [who for who, it in roster.items() if it == name]
    sheets = [game.players[it] for it in namesakes if it in game.players]
    if fitting := [it.id for it in sheets if it.klass == klass]:
        return fitting[0]
    if sheets and len(sheets) == len(namesakes):
        sentence = _(
            "Your class on the roster is %(klass)s; pick that, or ask a moderator.",
            klass=class_title(sheets[0].klass),
        )
        raise Invalid("class_on_roster", sentence)
    return None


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
