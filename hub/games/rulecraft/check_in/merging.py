"""Two entries that are one person. Call these inside ``changing()``."""

from hub.core.people.state import People
from hub.core.room import Room
from hub.core.tables.labels import table_label
from hub.errors import Invalid, NotFound, NotNow
from hub.games.rulecraft.check_in.events import MergeUndone, PlayersMerged
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.rules.sheet import Sheet
from hub.games.rulecraft.table.duel_table import duel_table
from hub.words import _


def merge(room: Room, player_id: int, into: int, by_name: bool = False) -> None:
    game = room[Game]
    name = game.people.label(player_id, NotFound)
    game.people.anyone(into)
    if player_id == into:
        sentence = _("%(name)s cannot be merged with themselves; choose their double.", name=name)
        raise Invalid("same_player", sentence)
    gone, kept = game.players.get(player_id), game.players.get(into)
    for sheet in (gone, kept):
        if sheet and sheet.is_boss:
            sentence = _("%(name)s is a raid boss, not a person; choose another.", name=sheet.label)
            raise Invalid("player_is_boss", sentence)
    if gone and kept:
        _require_never_together(game, gone, kept)
    _clear_tables(room, player_id)
    takes_class = bool(gone and kept and _played_more(game, gone, kept))
    room.record(PlayersMerged(player_id, into, takes_class, by_name))


def merged_into(people: People, player_id: int) -> int:
    """Or else the reason why they cannot be separated now."""
    if player_id not in people.merges:
        name = people.label(player_id, NotFound)
        sentence = _("%(name)s is not merged into anyone; nothing needs doing.", name=name)
        raise NotNow("not_merged", sentence)
    kept = people.merges[player_id].kept.id
    if kept in people.merges:
        raise NotNow(
            "merged_again",
            _(
                "%(name)s has been merged into %(other)s since; undo that first.",
                name=people.merges[kept].person.label,
                other=people.label(people.who(kept)),
            ),
        )
    return kept


def unmerge(room: Room, player_id: int) -> None:
    kept = merged_into(room.people, player_id)
    room.record(MergeUndone(player_id))
    if kept not in room.people.here:
        _clear_tables(room, kept)


def _played_more(game: Game, one: Sheet, other: Sheet) -> bool:
    """The class that someone has duelled in, or holds the bag of, beats one that is only listed."""
    theirs = game.duels_of({one.id, other.id})
    played = {who for duel in theirs if not duel.void for who in duel.outcome.parts}
    return other.id not in played and (one.id in played or one.person.unnamed)


def _require_never_together(game: Game, one: Sheet, other: Sheet) -> None:
    names = {"name": one.label, "other": other.label}
    for duel in game.duels_of({one.id}):
        if not duel.void and {one.id, other.id} <= set(duel.outcome.parts):
            raise NotNow(
                "duelled_each_other",
                _(
                    "%(name)s and %(other)s were both in duel %(duel)s; "
                    "if they are one person, void or amend it first.",
                    duel=duel.id,
                    **names,
                ),
            )
    if {one.id, other.id} <= game.challenges.engaged.keys():
        sentence = _("%(name)s and %(other)s are both duelling by phone; let one finish.", **names)
        raise NotNow("player_in_duel", sentence)
    if one.team and other.team:
        sentence = _("%(name)s and %(other)s are both in teams; disband one first.", **names)
        raise NotNow("already_in_team", sentence)


def _clear_tables(room: Room, player_id: int) -> None:
    """For an id that is leaving play. It loses a seat, and its last result leaves the lights."""
    for name, station in room.stations.items():
        state = duel_table(station).state
        trays, duel, result = state.trays.values(), state.duel, state.result
        seated = any(player_id in (tray.player, *tray.mates) for tray in trays)
        if duel and (seated or (duel.thief and duel.thief.id == player_id)):
            raise NotNow(
                "player_in_duel",
                _(
                    "%(name)s is in a duel at table %(table)s; "
                    "let it finish, or void it with a referee tag.",
                    name=room.people.label(player_id),
                    table=table_label(name),
                ),
            )
        shown = result is not None and player_id in result.outcome.parts
        welcoming = [tray for tray in trays if tray.welcomed == player_id]
        if seated or (shown and state.stage == "result"):
            state.clear_seats()
        if shown:
            state.result = None
        for tray in welcoming:
            tray.welcomed = None
        if seated or shown or welcoming:
            room.save_station(name)
