"""What the virtual table's page draws. Call ``scene`` inside ``room.looking()``.

Unlike any other view it shows bids before the reveal: they are the viewer's own.
"""

from hub.core.kit.colors import COLORS, Color
from hub.core.kit.tags import VIRTUAL_TABLE
from hub.core.room import Room
from hub.core.tables.sides import SIDES, Side
from hub.games.rulecraft.duels.page_views import duel
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.rules.duel import Party
from hub.games.rulecraft.standings import name_tags
from hub.games.rulecraft.standings.timeline import LoggedDuel
from hub.games.rulecraft.table.state import TableState
from hub.games.rulecraft.table.table import matchup_of
from hub.games.wiki.table.views import card_table
from hub.sim.virtual_table_node import side_to_join, table_state
from hub.untyped import Untyped
from hub.words import natural_order
from table_node.simulated import SimulatedTable

GUEST = "Guest"


def scene(room: Room, node: SimulatedTable) -> Untyped:
    game, state = room[Game], table_state(room)
    here = (sheet for sheet in game.players.values() if not sheet.left)
    people = [name_tags.person(game, game.character(sheet.id)) for sheet in here]
    people.sort(key=lambda person: natural_order(person["name"]))
    return {
        "phase": game.phase,
        "practice": state.duel.practice if state.duel else game.phase == "setup",
        "stage": state.stage,
        "plays_cards": card_table(room, VIRTUAL_TABLE) is not None,
        "may_join": any(side_to_join(game, state, who) for who in game.players),
        "may_pickpocket": _may_pickpocket(game, state),
        "max_bid": matchup_of(state.duel, game).ruleset.settings.max_bid if state.duel else None,
        "reveal_s": game.timings.reveal,
        "guests": [person for person in people if person["name"].startswith(GUEST)],
        "others": [person for person in people if not person["name"].startswith(GUEST)],
        "classes": {name: it.color for name, it in game.ruleset.classes.items()},
        "trays": {side: _tray(game, state, node, side) for side in SIDES},
        "result": _result(game, state),
    }


def light(node: SimulatedTable, side: Side) -> Untyped:
    lights, cue = node.lights, node.cue(side)
    sent = lights.trays.get(side) if lights and cue != "offline" else None
    return {"led": node.led(side), "cue": cue, "pixels": sent.pixels if sent else []}


def _tray(game: Game, state: TableState, node: SimulatedTable, side: Side) -> Untyped:
    tray = state.trays[side]
    chips = tray.hand if state.stage == "illusion" else tray.bid
    party: Party
    if tray.newcomer:
        party, chips = (), tray.newcomer.bag
    elif tray.flash == "welcome" and tray.welcomed:
        party = (game.character(tray.welcomed),)
    elif state.duel:
        party = state.duel.sides[side]
    elif state.stage == "result" and state.result:
        party = state.result.outcome.sides[side]
    else:
        party = tuple(game.character(who) for who in (tray.player, *tray.mates) if who)
    return light(node, side) | {
        "members": [name_tags.person(game, member) for member in party],
        "chips": dict(chips),
        "magic": _magic(game, state, side),
    }


def _magic(game: Game, state: TableState, side: Side) -> tuple[Color, ...]:
    """The colours that this side may add or take back now."""
    if state.duel is None or state.stage != "illusion":
        return ()
    matchup = matchup_of(state.duel, game)
    if not matchup.illusion_allowance(side):
        return ()
    return COLORS if matchup.ruleset.settings.illusion_any_color else ("white",)


def _may_pickpocket(game: Game, state: TableState) -> bool:
    """Whether a click on some badge would pickpocket, and not join a side."""
    if state.duel is None or state.duel.thief:
        return False
    matchup = matchup_of(state.duel, game)
    return any(
        not matchup.pickpocket_fault(it) and not side_to_join(game, state, it.id)
        for it in game.characters.values()
    )


def _result(game: Game, state: TableState) -> Untyped | None:
    if state.result is None:
        return None
    if state.result.duel:
        return duel(game, game.duel(state.result.duel))
    practice = LoggedDuel(
        0, state.result.outcome, 0, VIRTUAL_TABLE, late=False, held=None, flags=[]
    )
    return duel(game, practice)
