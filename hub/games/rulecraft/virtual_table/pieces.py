"""The virtual table's badges, bags, chips and items, and the tray that each goes to."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count, cycle, islice

from hub.core.kit.colors import COLOR_NAMES, COLORS, Color
from hub.core.kit.tags import VIRTUAL_TABLE, Tag
from hub.core.room import Room
from hub.core.tables.sides import SIDES, Side
from hub.errors import Invalid, NotNow
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.table.duel_table import duel_table
from hub.games.rulecraft.table.state import TableState
from hub.games.rulecraft.table.table import matchup_of
from hub.sim.node import ACTOR, VirtualTable, virtual_uid
from hub.words import _

CHIPS_PER_COLOR = 40
CHIPS = {color: [virtual_uid(color, n) for n in range(CHIPS_PER_COLOR)] for color in COLORS}
_rolls = {color: cycle(uids) for color, uids in CHIPS.items()}


def table_state(room: Room) -> TableState:
    return (
        duel_table(room.stations[VIRTUAL_TABLE]).state
        if VIRTUAL_TABLE in room.stations
        else TableState()
    )


def side_to_join(game: Game, state: TableState, player_id: int) -> Side | None:
    """Where this player could share a seat now: with their team, or against a boss."""
    character = game.character(player_id)
    for side, tray in state.trays.items():
        if state.duel and state.stage == "bidding":
            sides = state.duel.sides | {side: (*state.duel.sides[side], character)}
            if not matchup_of(replace(state.duel, sides=sides), game).sides_fault():
                return side
        elif not state.duel and tray.player and character.team is not None:
            seated = [tray.player, *tray.mates]
            has_room = player_id not in seated and len(seated) < game.ruleset.side_size
            if has_room and game.character(tray.player).team == character.team:
                return side
    return None


def natural_tray(game: Game, state: TableState, player_id: int) -> Side:
    """Their own seat, one to share, or a free one. Any other badge is read on either tray."""
    seats = {
        who: side
        for side in reversed(SIDES)
        for who in (state.trays[side].player, *state.trays[side].mates)
    }
    return seats.get(player_id) or side_to_join(game, state, player_id) or seats.get(None) or "a"


def tap_badge(table: VirtualTable, player_id: int, tray: Side | None) -> None:
    room = table.room
    with room.changing(ACTOR):
        uid = table.badge_of(player_id)
        tray = tray or natural_tray(room[Game], table_state(room), player_id)
    table.pass_by([uid], tray)


def tap_spare_badge(table: VirtualTable, tray: Side | None) -> None:
    room = table.room
    with room.looking():
        trays = table_state(room).trays
        waiting = {it.newcomer.badge for it in trays.values() if it.newcomer}
        uids = (virtual_uid("newcomer", n) for n in count())
        uid = next(it for it in uids if it not in room.people.badges and it not in waiting)
        free = (side for side, it in trays.items() if not it.player and not it.newcomer)
        tray = tray or next(free, "a")
    table.tap(uid, Tag(uid, "badge"), tray=tray)


def drop_bag(table: VirtualTable, klass: str, tray: Side | None) -> None:
    with table.room.looking():
        bag = table.room[Game].ruleset.class_named(klass).starting_chips
        trays = table_state(table.room).trays
        waiting = [side for side, it in trays.items() if it.newcomer and not it.newcomer.bag]
    if not tray and not waiting:
        sentence = _("No tray is waiting for a starter bag; tap a spare badge first.")
        raise NotNow("no_newcomer", sentence)
    drop_chips(table, bag.colors(), tray or waiting[0])


def drop_chips(table: VirtualTable, colors: Sequence[Color], tray: Side) -> None:
    """Always chips that are not yet on this table, since one counts only once."""
    with table.room.changing(ACTOR):
        state = table_state(table.room)
        in_play = set(state.duel.pool if state.duel else ())
        for each in state.trays.values():
            in_play.update(each.bid, each.hand, each.newcomer.bag if each.newcomer else ())
        uids = []
        for color in colors:
            roll = islice(_rolls[color], CHIPS_PER_COLOR)
            uid = next((uid for uid in roll if uid not in in_play), None)
            if uid is None:
                sentence = _(
                    "Every %(color)s chip is in this duel already; bid another colour.",
                    color=_(COLOR_NAMES[color]),
                )
                raise NotNow("no_virtual_chip_left", sentence)
            table.enrol(Tag(uid, "chip", color))
            in_play.add(uid)
            uids.append(uid)
    table.pass_by(uids, tray)


def drop_item(table: VirtualTable, item: str, tray: Side) -> None:
    """Always a tag that is in neither tray, since one counts only once in a round."""
    room = table.room
    with room.changing(ACTOR):
        trays = table_state(room).trays.values()
        in_play = {uid for it in trays for uid in it.items | it.late_items}
        tags = (Tag(virtual_uid("item", n), "item", item=item) for n in count())
        tag = next(
            it for it in tags if it.uid not in in_play and room.kit.tags.get(it.uid, it) == it
        )
        table.enrol(tag)
    table.pass_by([tag.uid], tray)


def pass_again(table: VirtualTable, uid: str, tray: Side) -> None:
    if not any(uid in uids for uids in CHIPS.values()):
        sentence = _("Tag %(uid)s is not a virtual chip; pass one that is in the tray.", uid=uid)
        raise Invalid("not_a_virtual_chip", sentence)
    table.pass_by([uid], tray)
