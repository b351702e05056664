"""The virtual table's node and its box of tags. It passes tags by a reader, and scores nothing."""

import threading
import time
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from itertools import count, cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from hub.core.kit.colors import COLORS, Color
from hub.core.kit.commands import enrol
from hub.core.kit.tags import VIRTUAL_PREFIX, VIRTUAL_TABLE, Tag
from hub.core.people.commands import give_badge
from hub.core.room import Room
from hub.core.tables.sides import SIDES, Side
from hub.errors import Invalid, NotNow
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.table.duel_table import duel_table
from hub.games.rulecraft.table.state import TableState
from hub.games.rulecraft.table.table import matchup_of
from table_node.connection import BrokerAddress
from table_node.simulated import SimulatedTable

CHIPS_PER_COLOR = 40
PATIENCE_S = 5.0


def virtual_uid(kind: str, number: int) -> str:
    """Each kind needs an initial of its own."""
    return VIRTUAL_PREFIX + (kind[0].upper().encode() + number.to_bytes(3)).hex(":").upper()


CHIPS = {color: [virtual_uid(color, n) for n in range(CHIPS_PER_COLOR)] for color in COLORS}
REFEREE = virtual_uid("umpire", 0)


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
            has_room = player_id not in seated and len(seated) < game.ruleset.team_size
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


class VirtualTable:
    """Its node starts at first use, so that a hub which never needs it shows no such table.

    Each tag is enrolled when it is first played, for the same reason.
    """

    def __init__(self, room: Room, broker: BrokerAddress) -> None:
        self._room = room
        self._broker = broker
        self._node: SimulatedTable | None = None
        self._starting = threading.Lock()
        self._clean_up = ExitStack()
        self._rolls = {color: cycle(uids) for color, uids in CHIPS.items()}

    def node(self) -> SimulatedTable:
        with self._starting:
            if self._node is None:
                outbox = self._clean_up.enter_context(TemporaryDirectory(prefix="rulecraft-"))
                node = SimulatedTable(VIRTUAL_TABLE, self._broker, Path(outbox))
                node.start()
                self._clean_up.callback(node.stop)
                self._node = node
            return self._node

    def close(self) -> None:
        with self._starting:
            self._clean_up.close()

    def tap_badge(self, player_id: int, tray: Side | None) -> None:
        room = self._room
        with room.changing("virtual table"):
            sheet = room[Game].player(player_id)
            uid = next(iter(room.people.badges_of(sheet.id)), None)
            if uid is None:
                uid = virtual_uid("player", sheet.id)
                self._enrol(Tag(uid, "badge"))
                room.record(give_badge(room.people, sheet.id, uid))
            tray = tray or natural_tray(room[Game], table_state(room), sheet.id)
        self._pass([uid], tray)

    def tap_spare_badge(self, tray: Side | None) -> None:
        room = self._room
        with room.changing("virtual table"):
            state = table_state(room)
            waiting = {it.newcomer.badge for it in state.trays.values() if it.newcomer}
            uids = (virtual_uid("newcomer", n) for n in count())
            uid = next(it for it in uids if it not in room.people.badges and it not in waiting)
            self._enrol(Tag(uid, "badge"))
            free = (side for side, it in state.trays.items() if not it.player and not it.newcomer)
            tray = tray or next(free, "a")
        self._pass([uid], tray)

    def drop_bag(self, klass: str, tray: Side | None) -> None:
        with self._room.looking():
            bag = self._room[Game].ruleset.class_named(klass).starting_chips
            trays = table_state(self._room).trays
            waiting = [side for side, it in trays.items() if it.newcomer and not it.newcomer.bag]
        if not tray and not waiting:
            raise NotNow("No tray is waiting for a starter bag; tap a spare badge first.")
        self.drop_chips(bag.colors(), tray or waiting[0])

    def drop_chips(self, colors: Sequence[Color], tray: Side) -> None:
        """Always chips that are not yet on this table, since one counts only once."""
        with self._room.changing("virtual table"):
            state = table_state(self._room)
            in_play = set(state.duel.pool if state.duel else ())
            for each in state.trays.values():
                in_play.update(each.bid, each.hand, each.newcomer.bag if each.newcomer else ())
            uids = []
            for color in colors:
                roll = islice(self._rolls[color], CHIPS_PER_COLOR)
                uid = next((uid for uid in roll if uid not in in_play), None)
                if uid is None:
                    raise NotNow(f"Every {color} chip is in this duel already; bid another colour.")
                self._enrol(Tag(uid, "chip", color))
                in_play.add(uid)
                uids.append(uid)
        self._pass(uids, tray)

    def pass_again(self, uid: str, tray: Side) -> None:
        if not any(uid in uids for uids in CHIPS.values()):
            raise Invalid(f"Tag {uid} is not a virtual chip; pass one that is in the tray.")
        self._pass([uid], tray)

    def tap_referee(self, tray: Side) -> None:
        with self._room.changing("virtual table"):
            self._enrol(Tag(REFEREE, "referee"))
        self._pass([REFEREE], tray)

    def drop_unknown(self, tray: Side) -> None:
        with self._room.looking():  # A moderator may have enrolled the last one.
            uids = (virtual_uid("stranger", n) for n in count())
            uid = next(uid for uid in uids if uid not in self._room.kit.tags)
        self._pass([uid], tray)

    def tap(self, uid: str, *to_enrol: Tag) -> None:
        """In a card game, where one tray is as good as the other."""
        with self._room.changing("virtual table"):
            self._enrol(*to_enrol)
        self._pass([uid], "a")

    def _enrol(self, *tags: Tag) -> None:
        if (event := enrol(self._room.kit, tags)).tags:
            self._room.record(event)

    def _pass(self, uids: Sequence[str], tray: Side) -> None:
        """Wait for the hub to read it, or two quick taps would be sent to the same free seat."""
        node, deadline = self.node(), time.monotonic() + PATIENCE_S
        node.feed(tray, uids)
        while node.unacknowledged and time.monotonic() < deadline:
            time.sleep(0.01)
