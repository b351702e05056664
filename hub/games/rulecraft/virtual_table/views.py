"""What the virtual table's page draws. Call ``scene`` inside ``room.looking()``.

Unlike any other view it shows bids before the reveal: they are the viewer's own.
"""

from hub import locale
from hub.core.kit.colors import COLORS, Color
from hub.core.kit.tags import VIRTUAL_TABLE
from hub.core.room import Room
from hub.core.tables.sides import SIDES, Side
from hub.games.rulecraft.duels.page_views import DuelCard, duel
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.rules.duel import Party
from hub.games.rulecraft.standings.name_tags import NameTag, person
from hub.games.rulecraft.standings.timeline import LoggedDuel
from hub.games.rulecraft.table.state import TableState
from hub.games.rulecraft.table.table import matchup_of
from hub.games.rulecraft.triggers.duel_views import SoFar, so_far
from hub.games.rulecraft.virtual_table.guests import guest_names
from hub.games.rulecraft.virtual_table.pieces import side_to_join, table_state
from hub.view import View
from hub.words import natural_order, speaking


class Tray(View):
    members: list[NameTag]
    chips: dict[str, Color]
    items: dict[str, str]
    magic: tuple[Color, ...]


class Scene(View):
    """``job`` is what the table is lent to."""

    phase: str
    practice: bool
    stage: str
    job: str | None
    may_join: bool
    may_pickpocket: bool
    max_bid: int | None
    reveal_s: float
    guests: list[NameTag]
    others: list[NameTag]
    classes: dict[str, str]
    items: list[str]
    trays: dict[Side, Tray]
    result: DuelCard | None
    refusal: str | None
    so_far: SoFar | None


def scene(room: Room) -> Scene:
    game, state, station = room[Game], table_state(room), room.stations.get(VIRTUAL_TABLE)
    people = [person(game, game.character(it.id)) for it in game.players.values() if not it.left]
    people.sort(key=lambda it: natural_order(it.name))
    with speaking(locale.serving(room.kit.language)):
        guests = guest_names()
    return Scene(
        phase=game.phase,
        practice=state.duel.practice if state.duel else game.phase == "setup",
        stage=state.stage,
        job=station.job.label if station and station.job else None,
        may_join=any(side_to_join(game, state, who) for who in game.players),
        may_pickpocket=_may_pickpocket(game, state),
        max_bid=matchup_of(state.duel, game).ruleset.settings.max_bid if state.duel else None,
        reveal_s=game.timings.reveal,
        guests=[it for it in people if it.name in guests],
        others=[it for it in people if it.name not in guests],
        classes={name: it.color for name, it in game.ruleset.classes.items()},
        items=game.ruleset.at(room.clock.ms).items,
        trays={side: _tray(game, state, side) for side in SIDES},
        result=_result(game, state),
        refusal=str(state.refusal) if state.refusal else None,
        so_far=so_far(game, matchup_of(state.duel, game)) if state.duel else None,
    )


def _tray(game: Game, state: TableState, side: Side) -> Tray:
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
    members = [person(game, member) for member in party]
    return Tray(
        members=members, chips=dict(chips), items=dict(tray.items), magic=_magic(game, state, side)
    )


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


def _result(game: Game, state: TableState) -> DuelCard | None:
    if state.result is None:
        return None
    if state.result.duel:
        return duel(game, game.duel(state.result.duel))
    practice = LoggedDuel(
        0, state.result.outcome, 0, VIRTUAL_TABLE, late=False, held=None, flags=[]
    )
    return duel(game, practice)
