"""The page for entering a duel played on paper, and for amending any duel.

The browser only collects taps. After each it sends the entry as it stands, and the hub draws the
form and the result, so every choice on offer and every score comes from the rules' own code.
"""

from dataclasses import asdict
from typing import Annotated, Literal

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue
from pydantic import Field

from hub.core.kit.colors import COLORS
from hub.core.room import Room
from hub.core.tables.sides import OTHER, SIDES, Side
from hub.errors import Invalid, NotNow
from hub.games.rulecraft.duels import corrections, page_views
from hub.games.rulecraft.duels.bodies import MAX_ROUNDS, RoundBody
from hub.games.rulecraft.duels.commands import enter_duel
from hub.games.rulecraft.duels.correction_views import hand_back_words
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.rules.duel import Character, Concession, Outcome, Party
from hub.games.rulecraft.rules.ruleset import Ruleset
from hub.games.rulecraft.rules.scoring import Matchup
from hub.games.rulecraft.standings import name_tags
from hub.games.rulecraft.standings.tally import copy_of, count_outcome
from hub.games.rulecraft.standings.timeline import LoggedDuel
from hub.untyped import Untyped
from hub.web.api.bodies import Body, body
from hub.web.context import looking
from hub.web.live import draw_parts
from hub.words import natural_order

PARTS = ("entry", "outcome", "candidates")

blueprint = Blueprint("duel_entry", __name__)


class Entry(Body):
    """A duel that may be half entered. ``last`` is the key of the one before."""

    sides: dict[Side, Annotated[list[int], Field(max_length=100)]] = Field(default={})
    rounds: list[RoundBody] = Field(
        default=[RoundBody(a={}, b={})], min_length=1, max_length=MAX_ROUNDS
    )
    thief: int | None = None
    conceded: Concession | None = None
    patch: int | None = None
    amending: int | None = None
    choosing: Literal["a", "b", "thief"] | None = None
    key: str = ""
    last: str = ""


@blueprint.get("/enter-duel")
def page() -> ResponseReturnValue:
    with looking() as room:
        data = _scene(room, Entry())
    return render_template("entry/page.html", parts=draw_parts("entry", PARTS, **data))


@blueprint.get("/duels/<int:duel_id>/amend")
def amend_page(duel_id: int) -> ResponseReturnValue:
    with looking() as room:
        start = _as_entry(room[Game].duel(duel_id))
        data = _scene(room, Entry.model_validate(start))
    return render_template("entry/page.html", parts=draw_parts("entry", PARTS, **data), start=start)


@blueprint.post("/enter-duel/preview")
def preview() -> ResponseReturnValue:
    entry = body(Entry)
    with looking() as room:
        data, recorded = _scene(room, entry), entry.key in room[Game].duels_by_key
    return {"parts": draw_parts("entry", PARTS, **data), "recorded": recorded}


def _as_entry(duel: LoggedDuel) -> Untyped:
    outcome = duel.outcome
    return {
        "amending": duel.id,
        "sides": {side: [it.id for it in party] for side, party in outcome.sides.items()},
        "rounds": [
            {side: asdict(play.bid) for side, play in played.plays.items()}
            | {"illusion": {side: asdict(play.illusion) for side, play in played.plays.items()}}
            for played in outcome.rounds
        ],
        "thief": outcome.thief and outcome.thief.id,
        "conceded": outcome.conceded,
    }


def _setting(room: Room, entry: Entry) -> tuple[Ruleset, dict[int, Character]]:
    """The rules and the characters that this entry goes by."""
    game = room[Game]
    if entry.amending is not None:
        duel = game.duel(entry.amending)
        return corrections.rules_then(game, duel), corrections.characters_then(game, duel)
    if entry.patch is not None:
        return game.ruleset_numbered(entry.patch), game.characters
    return game.ruleset.at(room.clock.ms), game.characters


def _scene(room: Room, entry: Entry) -> Untyped:
    game = room[Game]
    ruleset, cast = _setting(room, entry)
    sides = {
        side: tuple(cast[game.player(it).id] for it in entry.sides.get(side, [])) for side in SIDES
    }
    matchup = Matchup(ruleset, sides) if all(sides.values()) else None
    taken = {entry.thief, *(member.id for party in sides.values() for member in party)}
    earlier = entry.amending is not None or entry.patch is not None
    here = (it for it in cast.values() if earlier or not game.player(it.id).left)
    free = [it for it in here if it.id not in taken]
    offers: dict[str, list[Character]] = {
        side: [it for it in free if _may_join(matchup, sides, side, it)] for side in SIDES
    }
    offers["thief"] = [it for it in free if matchup and not matchup.pickpocket_fault(it)]
    last = game.duels_by_key.get(entry.last)
    return {
        "entry": entry,
        "phase": game.phase,
        "player_count": len(game.players),
        "patches": [it.title for it in game.rulesets],
        "rules": {"number": ruleset.number, "title": ruleset.title},
        "colors": COLORS,
        "magic": COLORS if ruleset.settings.illusion_any_color else ("white",),
        "sides": {side: _side(game, matchup, sides, side, offers[side]) for side in SIDES},
        "plays": [played.plays() for played in entry.rounds],
        "thief": entry.thief and name_tags.person(game, cast[game.player(entry.thief).id]),
        "may_pickpocket": bool(offers["thief"]),
        "candidates": _people(game, offers[entry.choosing]) if entry.choosing else [],
        "last": page_views.duel(game, last) if last else None,
    } | (_judge(room, entry, matchup) if matchup else {})


def _may_join(
    matchup: Matchup | None, sides: dict[Side, Party], side: Side, newcomer: Character
) -> bool:
    party = sides[side]
    if not party:
        return True
    if matchup is None:
        return newcomer.team is not None and newcomer.team == party[0].team
    return not Matchup(matchup.ruleset, sides | {side: (*party, newcomer)}).sides_fault()


def _side(
    game: Game,
    matchup: Matchup | None,
    sides: dict[Side, Party],
    side: Side,
    offers: list[Character],
) -> Untyped:
    party = sides[side]
    team = party[0].team if party else None
    return {
        "members": [name_tags.person(game, member) for member in party],
        "mates": _people(game, [it for it in offers if team is not None and it.team == team]),
        "raiding": bool(offers) and any(it.boss for it in sides[OTHER[side]]),
        "allowance": matchup.illusion_allowance(side) if matchup else 0,
    }


def _people(game: Game, characters: list[Character]) -> list[Untyped]:
    people = [name_tags.person(game, it) for it in characters]
    return sorted(people, key=lambda person: natural_order(person["name"]))


def _judge(room: Room, entry: Entry, matchup: Matchup) -> Untyped:
    """The duel as it would be recorded, or why it would not be."""
    game, plays = room[Game], [played.plays() for played in entry.rounds]
    if not all(play.bid.size for play in plays[-1].values()):
        return {"fault": matchup.sides_fault()}
    scored = matchup.score(plays[-1], after_tie=len(plays) > 1)
    tie = None if scored.winner else scored.scores["a"]
    # An open tie is tried as if both conceded, so that only its real faults are told.
    conceded = entry.conceded or (None if tie is None else "both")
    try:
        outcome = _outcome(room, entry, conceded)
    except (Invalid, NotNow) as error:
        return {"fault": str(error)}
    if conceded != entry.conceded:
        return {"tie": tie}
    if entry.amending is not None and outcome == game.duel(entry.amending).outcome:
        return {"tie": tie, "unchanged": True}
    unsaved = LoggedDuel(0, outcome, room.clock.ms, None, late=False, held=None, flags=[])
    hand_back = []
    if entry.amending is None:
        unsaved.level_ups = count_outcome(copy_of(game.players), outcome)
    else:
        hand_back = hand_back_words(game, game.duel(entry.amending).outcome, outcome)
    return {"tie": tie, "duel": page_views.duel(game, unsaved), "hand_back": hand_back}


def _outcome(room: Room, entry: Entry, conceded: Concession | None) -> Outcome:
    played = entry.sides, [it.plays() for it in entry.rounds], entry.thief, conceded
    if entry.amending is None:
        return enter_duel(room[Game], room.clock.ms, *played, entry.patch).outcome
    return corrections.rescore(room[Game], room[Game].duel(entry.amending), *played)
