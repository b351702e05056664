"""Renaming, and what a new name says about which of the roster's people someone is."""

from hub.core.people import spellings
from hub.core.people.commands import MAX_NAME
from hub.core.people.events import Renamed
from hub.core.room import Room
from hub.errors import NotFound
from hub.games.rulecraft.check_in import merging
from hub.games.rulecraft.check_in.commands import roster_entry
from hub.games.rulecraft.check_in.roster_only import roster_only
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.rules.sheet import Sheet
from hub.web.api.bodies import Body
from hub.words import _, one_line, plain_letters


class Naming(Body):
    """A name, with the roster's entry that it ``claims`` and the one that it ``gives_up``."""

    name: str
    unnamed: bool = False
    claims: int | None = None
    gives_up: int | None = None


def rename(room: Room, player_id: int, name: str) -> Naming:
    """Call inside ``changing()``. Returns what would put it back.

    A player who takes the name of someone on the roster is that person, so the two are merged.
    If they are then given another person's name, the first is on the roster again.
    """
    game = room[Game]
    game.people.anyone(player_id, NotFound)
    name, sheet = one_line(name, _("name"), MAX_NAME), game.players.get(player_id)
    if sheet is None or sheet.is_boss or sheet.name.casefold() == name.casefold():
        return _record(room, player_id, Naming(name=name))
    claims = _same_person(game, sheet, name)
    merges = (it for it in game.people.merges.values() if it.kept.id == player_id)
    claimed = next((it.person for it in merges if it.by_name), None)
    gives_up = claimed.id if claimed and (claims or not _alike(claimed.name, name)) else None
    return _record(room, player_id, Naming(name=name, claims=claims, gives_up=gives_up))


def undo(room: Room, player_id: int, old: Naming) -> None:
    """An entry that has come to life meanwhile is left alone."""
    game = room[Game]
    waiting = {*game.people.expected, *(it.id for it in roster_only(game))}
    mended = {
        "name": one_line(old.name, _("name"), MAX_NAME),
        "claims": old.claims if old.claims in waiting else None,
    }
    _record(room, player_id, old.model_copy(update=mended))


def _record(room: Room, player_id: int, naming: Naming) -> Naming:
    """In this order no two have the same name at once, so nobody is numbered as a namesake."""
    was = room.people.anyone(player_id, NotFound)
    old = Naming(name=was.name, unnamed=was.unnamed, claims=naming.gives_up, gives_up=naming.claims)
    if naming.gives_up:
        merging.merged_into(room.people, naming.gives_up)
    if naming.claims:
        merging.merge(room, naming.claims, player_id, by_name=True)
    room.record(Renamed(player_id, naming.name, unnamed=naming.unnamed))
    if naming.gives_up:
        merging.unmerge(room, naming.gives_up)
    return old


def _alike(name: str, other: str) -> bool:
    """Whether one only adds words or accents to the other, as Zoë B. does to Zoe."""
    words, others = set(plain_letters(name).split()), set(plain_letters(other).split())
    return words <= others or others <= words


def _same_person(game: Game, sheet: Sheet, name: str) -> int | None:
    """One who checked in at a tray may be a roster-only player, most likely of their class.

    One who is a row of the roster is no other row, whatever they are called.
    """
    merged = (it.person.id for it in game.people.merged_into(sheet.id) if not it.by_name)
    if any(game.people.pasts[who].listed for who in (sheet.id, *merged)):
        return None
    waiting = roster_only(game) if sheet.person.unnamed else []
    names = spellings.likest(name, {it.id: it.name for it in waiting} | game.people.expected)
    if spellings.differ(names):
        return None
    alike = [it for it in waiting if it.id in names]
    likeliest_first = (
        *(it.id for it in alike if it.klass == sheet.klass),
        roster_entry(game, name) if names.keys() & game.people.expected else None,
        *(it.id for it in alike),
    )
    return next(filter(None, likeliest_first), None)
