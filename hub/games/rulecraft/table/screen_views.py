"""What a table's screen draws. Call these inside ``room.looking()``.

Like the lights, nothing here reads a tray's chips before the reveal.
"""

from hub.core.room import Room
from hub.core.tables.floor import Floor
from hub.core.tables.sides import SIDES, Side
from hub.games.rulecraft.duels import page_views
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.patching.views import News, news
from hub.games.rulecraft.rules.chips import Hand
from hub.games.rulecraft.rules.duel import Party, Round, Term
from hub.games.rulecraft.rules.engine.books import Pad
from hub.games.rulecraft.rules.timings import ms
from hub.games.rulecraft.standings.name_tags import NameTag, person, seated
from hub.games.rulecraft.standings.timeline import LoggedDuel
from hub.games.rulecraft.table.duel_table import duel_table
from hub.games.rulecraft.table.state import Duel, Stage, TableState, Tray
from hub.games.rulecraft.table.table import matchup_of
from hub.games.rulecraft.triggers.duel_views import SoFar, so_far
from hub.games.rulecraft.triggers.purse_views import Count, Purse, Purses, counts
from hub.games.rulecraft.triggers.shop_views import Shop
from hub.view import View
from table_node.messages import TrayLight


class TableChoice(View):
    name: str
    online: bool
    taken: bool


def tables(room: Room, floor: Floor) -> list[TableChoice]:
    return [
        TableChoice(
            name=name,
            online=floor.links[name].online,
            taken=duel_table(station).state.is_taken or station.job is not None,
        )
        for name, station in room.tables.items()
    ]


class Arithmetic(View):
    hand: Hand
    terms: tuple[Term, ...]
    score: int


class TrayScene(View):
    """``bag`` is a check-in's starter bag so far, and ``welcomed`` the player that it made.

    ``tap`` names a tap just made. It is the same for any chip or item, even one already bid.
    """

    members: list[NameTag]
    light: TrayLight
    bag: Hand | None
    welcomed: NameTag | None
    shown: Arithmetic | None
    purse: Purse | None
    tap: int | None
    reader_down: bool


class DuelUnderWay(View):
    """``allowance`` is the chips that each side's illusion may move."""

    practice: bool
    max_bid: int | None
    any_color: bool
    allowance: dict[Side, int]
    conceding: list[Side]
    pool: int
    thief: NameTag | None
    so_far: SoFar | None


class Scene(View):
    """``shop`` has the rules that whoever is waiting could use, or all of them at a free table."""

    online: bool
    stage: Stage
    job: str | None
    duel: DuelUnderWay | None
    result: page_views.DuelCard | None
    news: News | None
    trays: dict[Side, TrayScene]
    refusal: str | None
    has_memory: bool
    shared: list[Count]
    shop: list[str]
    is_tapped: bool


def scene(room: Room, floor: Floor, name: str) -> Scene:
    game, station = room[Game], room.stations[name]
    state, lights = duel_table(station).state, floor.showing(name)
    arriving = any(tray.newcomer or _welcomed(game, tray) for tray in state.trays.values())
    last = None if station.job or state.is_taken or arriving else _last_duel(game, state, name)
    if state.duel:
        parties, revealed = state.duel.sides, _revealed(game, state, state.duel)
    elif last:
        parties, revealed = last.outcome.sides, last.outcome.rounds[-1]
    else:
        parties, revealed = {side: _waiting(game, state, side) for side in SIDES}, None
    pad = _pad(room, state)
    purses = _purses(game, pad, parties) if pad else {}
    is_open = game.phase == "running" and not (station.job or state.duel or last or arriving)
    return Scene(
        refusal=str(state.refusal) if state.refusal else None,
        has_memory=pad is not None,
        shared=counts(pad.ruleset, pad.room, shared=True) if pad else [],
        shop=_shop(room, parties) if pad and is_open else [],
        online=floor.links[name].online,
        is_tapped=any(tray.is_tapped for tray in state.trays.values()),
        stage=state.stage,
        job=station.job.label if station.job else None,
        duel=_under_way(game, state, state.duel, revealed) if state.duel else None,
        result=page_views.duel(game, last) if last else None,
        news=news(game, room.clock.ms) if game.phase == "frozen" else None,
        trays={
            side: TrayScene(
                members=[person(game, member) for member in parties[side]],
                light=lights[side],
                bag=tray.newcomer.chips if tray.newcomer else None,
                welcomed=_welcomed(game, tray),
                shown=_arithmetic(revealed, side) if revealed else None,
                purse=purses.get(side),
                tap=_fresh_tap(game, state, tray),
                reader_down=floor.links[name].readers.get(side, "ok") != "ok",
            )
            for side, tray in state.trays.items()
        },
    )


def _fresh_tap(game: Game, state: TableState, tray: Tray) -> int | None:
    if tray.tapped_at is None or tray.flash in ("fault", "refused"):
        return None
    return tray.tapped_at if state.now - tray.tapped_at < ms(game.timings.flash) else None


def _pad(room: Room, state: TableState) -> Pad | None:
    """The room as this table's rules read it, if they have memory. It holds no hidden item."""
    game = room[Game]
    if state.duel:
        return matchup_of(state.duel, game).pad if state.duel.course else None
    ruleset = game.ruleset.at(room.clock.ms)
    return Pad(game.books(room.clock.ms), ruleset) if ruleset.has_memory else None


def _purses(game: Game, pad: Pad, parties: dict[Side, Party]) -> dict[Side, Purse]:
    """Each captain's, for whom a side's triggers fire."""
    purses = Purses(pad.ruleset)
    captains = {side: game.people.who(party[0].id) for side, party in parties.items() if party}
    return {
        side: purses.of(pad, game.characters[it])
        for side, it in captains.items()
        if it in game.players
    }


def _shop(room: Room, parties: dict[Side, Party]) -> list[str]:
    shop, waiting = Shop(room), [it for party in parties.values() for it in party]
    if not waiting:
        return shop.sentences
    return [it.sentence for it in shop.offers(waiting[0]) if it.uses_left != 0]


def _waiting(game: Game, state: TableState, side: Side) -> Party:
    tray = state.trays[side]
    return tuple(game.character(who) for who in (tray.player, *tray.mates) if who)


def _welcomed(game: Game, tray: Tray) -> NameTag | None:
    if tray.flash != "welcome" or tray.newcomer or tray.player or tray.welcomed not in game.players:
        return None
    return seated(game, tray.welcomed)


def _last_duel(game: Game, state: TableState, name: str) -> LoggedDuel | None:
    """It outlasts its lights, for slow readers, until somebody sits down."""
    if state.result is None:
        return None
    if state.result.duel:
        return game.duel(state.result.duel)
    return LoggedDuel(0, state.result.outcome, 0, name, late=False, held=None, flags=[])


def _revealed(game: Game, state: TableState, duel: Duel) -> Round | None:
    """After a tie this is the tied round: the new bids are as secret as the first."""
    matchup = matchup_of(duel, game)
    if state.stage == "illusion":
        return matchup.score(state.plays, bool(duel.ties))
    return matchup.played(duel.ties, None).rounds[-1] if duel.ties else None


def _under_way(game: Game, state: TableState, duel: Duel, revealed: Round | None) -> DuelUnderWay:
    matchup = matchup_of(duel, game)
    settings = matchup.ruleset.settings
    return DuelUnderWay(
        practice=duel.practice,
        max_bid=settings.max_bid,
        any_color=bool(settings.illusion_any_color),
        allowance={side: matchup.illusion_allowance(side) for side in SIDES},
        conceding=[side for side in SIDES if state.trays[side].conceding],
        pool=len(duel.pool),
        thief=person(game, duel.thief) if duel.thief else None,
        so_far=so_far(game, matchup, revealed if state.stage == "illusion" else None),
    )


def _arithmetic(played: Round, side: Side) -> Arithmetic:
    return Arithmetic(
        hand=played.plays[side].hand, terms=played.terms[side], score=played.scores[side]
    )
