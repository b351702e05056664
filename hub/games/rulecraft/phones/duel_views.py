"""A duel by phone, as one player may see it. Call these inside ``room.looking()``."""

from hub.core.kit.colors import COLORS, Color
from hub.core.tables.sides import OTHER, SIDES, Side
from hub.games.rulecraft.duels import page_views
from hub.games.rulecraft.duels.correction_views import chip_words
from hub.games.rulecraft.duels.page_views import DuelCard
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.phones import entering, picking, rounds
from hub.games.rulecraft.phones.challenges import Challenge, Stage
from hub.games.rulecraft.rules.chips import NO_CHIPS, Hand
from hub.games.rulecraft.rules.duel import Outcome, Play, Term
from hub.games.rulecraft.standings.name_tags import NameTag, person
from hub.games.rulecraft.standings.timeline import LoggedDuel
from hub.games.rulecraft.stashes import duels as stash_duels
from hub.games.rulecraft.stashes import pool as pools
from hub.games.rulecraft.stashes.state import net_of
from hub.games.rulecraft.triggers import reports
from hub.games.rulecraft.triggers.duel_views import SoFar, so_far
from hub.view import View


class Corner(View):
    """``pooled`` is what this side's ties have left in the pool."""

    party: list[NameTag]
    has_bid: bool
    conceding: bool
    pooled: Hand


class Spell(View):
    """One chip more or fewer. ``illusion`` is the whole of it, after that step."""

    color: Color
    step: int
    illusion: Hand
    allowed: bool


class Reveal(View):
    hands: dict[Side, Hand]
    terms: dict[Side, tuple[Term, ...]]
    scores: dict[Side, int]
    leader: Side | None
    spells: list[Spell]


class Picking(View):
    """The pool of a decided duel. ``turn`` is the viewer's own, and else they wait for ``name``."""

    name: str
    is_thief: bool
    pool: Hand
    turn: pools.Turn | None


class PhoneDuel(View):
    """``mine`` is the side that the viewer leads. ``most`` is their largest bid, if one is due.

    With virtual chips, a bid comes from those that they have to ``spare``.
    """

    id: int
    stage: Stage
    round: int
    mine: Side | None
    theirs: Side | None
    practice: bool
    thief: NameTag | None
    sides: dict[Side, Corner]
    may_refuse: bool = False
    tied_at: int | None = None
    my_bid: Hand | None = None
    my_items: tuple[str, ...] = ()
    most: int | None = None
    spare: Hand | None = None
    bid_returned: bool = False
    picking: Picking | None = None
    playable: dict[str, int] | None = None
    reveal: Reveal | None = None
    so_far: SoFar | None = None


def duel_for(game: Game, duel: Challenge, viewer: int) -> PhoneDuel:
    """The only way out of the hub for a bid by phone. Until the reveal, only its maker gets it."""
    mine = duel.side_led_by(viewer)
    view = PhoneDuel(
        id=duel.id,
        stage=duel.stage,
        round=duel.round,
        mine=mine,
        theirs=OTHER[mine] if mine else None,
        practice=duel.practice,
        thief=person(game, duel.thief) if duel.thief else None,
        sides={side: _corner(game, duel, side) for side in SIDES},
    )
    if duel.decided:
        view.reveal, view.picking = _decided(game, duel, duel.decided, viewer)
        return view
    if duel.ties:
        tied = entering.matchup_of(duel, game).played(duel.ties, None).rounds[-1]
        view.tied_at = tied.scores["a"]
    if duel.course:
        matchup = entering.matchup_of(duel, game)
        on_show = (
            matchup.score(duel.ruled_plays, bool(duel.ties)) if duel.stage == "illusion" else None
        )
        view.so_far = so_far(game, matchup, on_show)
    if duel.stage == "asked":
        view.may_refuse = entering.may_refuse(game, duel)
    elif duel.stage == "illusion":
        view.reveal = _reveal(game, duel, mine)
    elif mine in duel.plays:
        view.my_bid, view.my_items = duel.plays[mine].bid, duel.plays[mine].items
    elif mine:
        view.most = rounds.largest_bid(game, duel, mine)
        view.spare, view.bid_returned = rounds.spare_hand(game, duel, mine), mine in duel.returned
        owned = entering.matchup_of(duel, game).items_owned(mine)
        view.playable = {item: count for item, count in owned.items() if count}
    return view


def _corner(game: Game, duel: Challenge, side: Side) -> Corner:
    party = duel.sides.get(side) or (game.character(duel.captains[side]),)
    return Corner(
        party=[person(game, member) for member in party],
        has_bid=side in duel.plays,
        conceding=side in duel.conceding,
        pooled=duel.pooled(side),
    )


def _reveal(game: Game, duel: Challenge, mine: Side | None) -> Reveal:
    played = entering.matchup_of(duel, game).score(duel.ruled_plays, bool(duel.ties))
    return Reveal(
        hands={side: duel.plays[side].hand for side in SIDES},
        terms=played.terms,
        scores=played.scores,
        leader=played.winner,
        spells=_spells(game, duel, mine) if mine in rounds.conjurers(game, duel) else [],
    )


def _decided(game: Game, duel: Challenge, outcome: Outcome, viewer: int) -> tuple[Reveal, Picking]:
    last, turn = outcome.rounds[-1], picking.turn_in(game, duel)
    assert turn
    hands = {side: last.plays[side].hand for side in SIDES}
    reveal = Reveal(
        hands=hands, terms=last.terms, scores=last.scores, leader=outcome.winner, spells=[]
    )
    return reveal, Picking(
        name=game.player(turn.player).label,
        is_thief=turn.picker == "thief",
        pool=turn.on_offer,
        turn=turn if turn.player == viewer else None,
    )


def _spells(game: Game, duel: Challenge, side: Side) -> list[Spell]:
    """Each way to add or take back one chip. Those not allowed are listed, to keep their place."""
    any_color = game.rulesets[duel.patch].settings.illusion_any_color
    spells = []
    for color in COLORS if any_color else COLORS[1:2]:
        for step in (-1, 1):
            illusion = duel.plays[side].illusion + Hand(**{color: step})
            allowed = not rounds.illusion_fault(game, duel, side, illusion)
            spells.append(Spell(color=color, step=step, illusion=illusion, allowed=allowed))
    return spells


class Taking(View):
    name: str
    chips: Hand


class Result(View):
    """``hand_back`` is what its latest correction asks for, if it has had one.

    ``at_the_desk`` is the part of the ``gain`` that triggers ordered, or a payment if negative.
    Virtual chips have been paid out: each one's ``takings`` from the pool, and what the viewer had
    ``for_level``.
    """

    duel: DuelCard
    mine: Side | None
    is_thief: bool
    level_up: int | None
    stakes: dict[Side, Hand]
    pool: int
    gain: int
    at_the_desk: int
    hand_back: list[str]
    takings: list[Taking] | None = None
    for_level: Hand = NO_CHIPS


def result_for(game: Game, result: int | Outcome, viewer: int) -> Result:
    """As the duel now stands, since a moderator may have amended it."""
    if isinstance(result, Outcome):
        logged = LoggedDuel(
            0, result, 0, table=None, late=False, held=None, flags=[], by_phone=True
        )
    else:
        logged = game.duel(result)
    outcome = logged.outcome
    stakes = {side: _staked([it.plays[side] for it in outcome.rounds]) for side in SIDES}
    pool = stakes["a"] + stakes["b"] + (Hand(blue=1) if outcome.thief else NO_CHIPS)
    mine = next((side for side in SIDES if viewer in [it.id for it in outcome.sides[side]]), None)
    at_the_desk = reports.chips_ordered(outcome.caused, viewer)
    view = Result(
        duel=page_views.duel(game, logged),
        mine=mine,
        is_thief=bool(outcome.thief and outcome.thief.id == viewer),
        level_up=logged.level_ups.get(viewer),
        stakes=stakes,
        pool=pool.size,
        gain=outcome.gains.get(viewer, 0) + at_the_desk,
        at_the_desk=at_the_desk,
        hand_back=chip_words(game, logged) if logged.rulings else [],
    )
    if game.virtual_chips and logged.id:
        loot = stash_duels.loot_of(game, logged.id).items()
        view.takings = [Taking(name=game.player(who).label, chips=it) for who, it in loot]
        moves = game.stashes.by_duel[logged.id][0].moves
        view.for_level = net_of(it for it in moves if it.for_level).get(viewer, NO_CHIPS)
        view.gain += outcome.rewards.get(viewer, 0) + view.for_level.size
        view.at_the_desk = 0
    return view


def _staked(plays: list[Play]) -> Hand:
    return sum((play.hand for play in plays), NO_CHIPS)
