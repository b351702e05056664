"""A duel that is being entered by hand: the choices on offer, and how it would come out."""

from dataclasses import field
from typing import Annotated, Literal

from pydantic import Field

from hub.core.kit.colors import COLORS, Color
from hub.core.room import Room
from hub.core.tables.sides import OTHER, SIDES, Side
from hub.errors import Invalid, NotNow
from hub.games.rulecraft.duels import corrections, hand_backs, page_views
from hub.games.rulecraft.duels.bodies import MAX_ROUNDS, RoundBody
from hub.games.rulecraft.duels.commands import enter_duel, rules_for_entry
from hub.games.rulecraft.duels.correction_views import hand_back_words, what_changed
from hub.games.rulecraft.duels.entry_extras import Extras, extras
from hub.games.rulecraft.duels.page_views import DuelCard
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.rules.duel import Character, Concession, Outcome, Party, Play
from hub.games.rulecraft.rules.engine.books import Books
from hub.games.rulecraft.rules.engine.dice import Dice
from hub.games.rulecraft.rules.legality import party_fault
from hub.games.rulecraft.rules.ruleset import Ruleset
from hub.games.rulecraft.rules.scoring import Matchup
from hub.games.rulecraft.standings.name_tags import NameTag, person
from hub.games.rulecraft.standings.tally import copy_of, count_outcome
from hub.games.rulecraft.standings.timeline import LoggedDuel, Phase
from hub.games.rulecraft.triggers import dice
from hub.messages import Said
from hub.view import View
from hub.web.api.bodies import Body
from hub.words import natural_order


class Entry(Body):
    """A duel that may be half entered. ``last`` is the key of the one before.

    ``version`` is the one from which the ``amending`` of a duel began. ``asks_ruling`` brings
    out the controls for a ruling.
    """

    sides: dict[Side, Annotated[list[int], Field(max_length=100)]] = Field(default={})
    rounds: list[RoundBody] = Field(
        default=[RoundBody(a={}, b={})], min_length=1, max_length=MAX_ROUNDS
    )
    thief: int | None = None
    conceded: Concession | None = None
    declared: Side | None = None
    patch: int | None = None
    amending: int | None = None
    version: int | None = None
    choosing: Literal["a", "b", "thief"] | None = None
    asks_ruling: bool = False
    key: str = ""
    last: str = ""


class Corner(View):
    """One side. ``mates`` may join it as a team, and others too if it is ``raiding``."""

    members: list[NameTag]
    mates: list[NameTag]
    raiding: bool
    allowance: int


class Judgement(View):
    """The duel as it would be recorded, or why it would not be. ``tie`` is the tied score.

    ``overtaken`` says what another moderator has made of the duel that is being amended.
    """

    fault: Said | None = None
    overtaken: str | None = None
    tie: int | None = None
    unchanged: bool = False
    duel: DuelCard | None = None
    hand_back: list[str] = field(default_factory=list)


class EntryForm(Judgement):
    """``play`` is the latest round, and ``magic`` the colours that an illusion may have.

    ``last`` is the duel that was recorded just before.
    """

    entry: Entry
    phase: Phase
    player_count: int
    patches: list[str]
    rules: Ruleset
    magic: tuple[Color, ...]
    sides: dict[Side, Corner]
    play: dict[Side, Play]
    extras: dict[Side, Extras]
    thief: NameTag | None
    may_pickpocket: bool
    candidates: list[NameTag]
    last: DuelCard | None


def as_entry(duel: LoggedDuel) -> Entry:
    outcome = duel.outcome
    return Entry(
        amending=duel.id,
        version=len(duel.versions),
        sides={side: [it.id for it in party] for side, party in outcome.sides.items()},
        rounds=[RoundBody.of(played.plays) for played in outcome.rounds],
        thief=outcome.thief.id if outcome.thief else None,
        conceded=outcome.conceded,
        declared=outcome.declared,
    )


def entry_form(room: Room, entry: Entry) -> EntryForm:
    game = room[Game]
    ruleset, books, roll = _setting(room, entry)
    cast = books.characters
    sides = {
        side: tuple(cast[game.player(it).id] for it in entry.sides.get(side, [])) for side in SIDES
    }
    matchup = Matchup(ruleset, sides, books).begun(roll) if all(sides.values()) else None
    taken = {entry.thief, *(member.id for party in sides.values() for member in party)}
    earlier = entry.amending is not None or entry.patch is not None
    here = (it for it in cast.values() if earlier or not game.player(it.id).left)
    free = [it for it in here if it.id not in taken]
    offers: dict[str, list[Character]] = {
        side: [it for it in free if _may_join(ruleset, matchup, sides, side, it)] for side in SIDES
    }
    offers["thief"] = [it for it in free if matchup and not matchup.pickpocket_fault(it)]
    last, plays = game.duels_by_key.get(entry.last), [it.plays() for it in entry.rounds]
    return EntryForm(
        **vars(
            _overtaken(game, entry)
            or (_judge(room, entry, matchup, roll) if matchup else Judgement())
        ),
        entry=entry,
        phase=game.phase,
        player_count=len(game.players),
        patches=[it.title for it in game.rulesets],
        rules=ruleset,
        magic=COLORS if ruleset.settings.illusion_any_color else ("white",),
        sides={side: _corner(game, matchup, sides, side, offers[side]) for side in SIDES},
        play=plays[-1],
        extras={side: extras(matchup, plays, roll, side) for side in SIDES},
        thief=person(game, cast[game.player(entry.thief).id]) if entry.thief else None,
        may_pickpocket=bool(offers["thief"]),
        candidates=_people(game, offers[entry.choosing]) if entry.choosing else [],
        last=page_views.duel(game, last) if last else None,
    )


def _setting(room: Room, entry: Entry) -> tuple[Ruleset, Books, Dice]:
    """What this entry goes by."""
    game = room[Game]
    if entry.amending is not None:
        duel = game.duel(entry.amending)
        ruleset, books = corrections.rules_then(game, duel), corrections.books_then(game, duel)
        return ruleset, books, corrections.dice_of(duel)
    ruleset, began_ms = rules_for_entry(game, room.clock.ms, entry.patch)
    return ruleset, game.books(began_ms), dice.seeded(entry.key)


def _may_join(
    ruleset: Ruleset,
    matchup: Matchup | None,
    sides: dict[Side, Party],
    side: Side,
    newcomer: Character,
) -> bool:
    party = sides[side]
    if not party:
        return True
    if matchup is None:
        is_mate = newcomer.team is not None and newcomer.team == party[0].team
        return is_mate and ruleset.side_size > 1
    grown = sides | {side: (*party, newcomer)}
    # The first check is far quicker, and turns nearly all of a large room away.
    return not party_fault(ruleset, grown, side) and not Matchup(ruleset, grown).sides_fault()


def _corner(
    game: Game,
    matchup: Matchup | None,
    sides: dict[Side, Party],
    side: Side,
    offers: list[Character],
) -> Corner:
    party = sides[side]
    team = party[0].team if party else None
    return Corner(
        members=[person(game, member) for member in party],
        mates=_people(game, [it for it in offers if team is not None and it.team == team]),
        raiding=bool(offers) and any(it.boss for it in sides[OTHER[side]]),
        allowance=matchup.illusion_allowance(side) if matchup else 0,
    )


def _people(game: Game, characters: list[Character]) -> list[NameTag]:
    return sorted((person(game, it) for it in characters), key=lambda it: natural_order(it.name))


def _overtaken(game: Game, entry: Entry) -> Judgement | None:
    if entry.amending is None or entry.version is None:
        return None
    duel = game.duel(entry.amending)
    if entry.version == len(duel.versions):
        return None
    return Judgement(overtaken=what_changed(game, duel, entry.version))


def _judge(room: Room, entry: Entry, matchup: Matchup, roll: Dice) -> Judgement:
    game, plays = room[Game], [played.plays() for played in entry.rounds]
    if not all(play.bid.size for play in plays[-1].values()):
        return Judgement(fault=matchup.sides_fault() or matchup.refusal())
    try:
        scored = matchup.played(plays, roll).rounds[-1]
        tie = None if scored.winner or entry.declared else scored.scores["a"]
        # An open tie is tried as if both conceded, so that only its real faults are told.
        conceded = entry.conceded or (None if tie is None else "both")
        outcome = _outcome(room, entry, conceded)
    except (Invalid, NotNow) as error:
        return Judgement(fault=str(error))
    if conceded != entry.conceded:
        return Judgement(tie=tie)
    if entry.amending is not None and outcome == game.duel(entry.amending).outcome:
        return Judgement(tie=tie, unchanged=True)
    unsaved = LoggedDuel(0, outcome, room.clock.ms, None, late=False, held=None, flags=[])
    hand_back = []
    if entry.amending is None:
        unsaved.level_ups = count_outcome(copy_of(game.players), outcome)
    else:
        amended = game.duel(entry.amending)
        unsaved.table, unsaved.by_phone = amended.table, amended.by_phone
        hand_back = hand_back_words(game, hand_backs.between(amended.outcome.gains, outcome.gains))
    return Judgement(tie=tie, duel=page_views.duel(game, unsaved), hand_back=hand_back)


def _outcome(room: Room, entry: Entry, conceded: Concession | None) -> Outcome:
    played = entry.sides, [it.plays() for it in entry.rounds], entry.thief, conceded
    if entry.amending is None:
        return enter_duel(
            room[Game], room.clock.ms, *played, entry.patch, entry.declared, entry.key
        ).outcome
    return corrections.rescore(room[Game], room[Game].duel(entry.amending), *played, entry.declared)
