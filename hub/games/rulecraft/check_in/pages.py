"""/people: check-in, names, badges and leavers."""

from dataclasses import asdict, replace

from flask import Blueprint, render_template
from flask.blueprints import BlueprintSetupState
from flask.typing import ResponseReturnValue

from hub.core.people import codes
from hub.core.people import commands as people_commands
from hub.core.people.commands import expect_again, give_badge
from hub.core.people.views import numbered_badges, spare_badges
from hub.core.room import Room
from hub.games.rulecraft.check_in import commands as check_in
from hub.games.rulecraft.check_in import starter_bags, views
from hub.games.rulecraft.check_in.roster_only import roster_only
from hub.games.rulecraft.game import Game
from hub.untyped import Untyped
from hub.web.api.bodies import Body, NameBody, body
from hub.web.context import changing, looking
from hub.web.live import LiveView, draw_parts
from hub.words import count, natural_order
from table_node.messages import Uid

REDRAW_S = 0.3
PARTS = ("tally", "lists", "bags", "new-class", "suggestions")

blueprint = Blueprint("people", __name__, url_prefix="/people")


class RosterEntry(Body):
    id: int
    name: str
    badges: list[Uid]
    klass: str | None = None


class NoShows(Body):
    players: list[int]


class Struck(Body):
    entries: list[RosterEntry]


class OldName(Body):
    """All that naming a player changed, so that it can be put back."""

    name: str
    unnamed: bool
    entry: RosterEntry | None


@blueprint.record_once
def _set_up(state: BlueprintSetupState) -> None:
    state.app.extensions["hub"].live_views["people"] = LiveView(_parts, interval_s=REDRAW_S)


def _parts() -> dict[str, str]:
    with looking() as room:
        data, pulse = _desk(room), str(room.version)
    return draw_parts("people", PARTS, **data) | {"pulse": pulse}


def _desk(room: Room) -> Untyped:
    game = room[Game]
    everyone = [
        it | {"color": game.class_colors.get(it["class"], "")} for it in views.everyone(room)
    ]
    by_name = sorted(everyone, key=lambda it: natural_order(it["label"]))
    here = [it for it in everyone if it["class"] and not it["left"]]
    unnamed = [it for it in here if it["unnamed"]]
    might_be = [
        *game.people.expected.values(),
        *(it.name for it in (roster_only(game) if unnamed else [])),
    ]
    return {
        "everyone": everyone,
        "here": here,
        # Oldest first, so that a newcomer never pushes down the row being typed in.
        "unnamed": unnamed,
        "might_be": sorted(dict.fromkeys(might_be), key=natural_order),
        "playing": [it for it in by_name if it["class"] and not it["left"] and not it["unnamed"]],
        "expected": [it for it in by_name if not it["class"]],
        "gone": [it for it in by_name if it["left"]],
        "spares": spare_badges(room),
        "classes": [
            {
                "name": it.name,
                "color": it.color,
                "bag": asdict(it.starting_chips),
                "by_bag": starter_bags.class_of(it.starting_chips, game.ruleset) == it.name,
            }
            for it in game.ruleset.classes.values()
        ],
    }


@blueprint.get("")
def page() -> ResponseReturnValue:
    return render_template("people/page.html", parts=_parts())


@blueprint.get("/<int:player_id>")
def card(player_id: int) -> ResponseReturnValue:
    with looking() as room:
        data, sheet = _desk(room), room[Game].players.get(player_id)
        code = sheet and codes.player_code(room.kit.game_id, sheet.person)
    person = next((it for it in data["everyone"] if it["id"] == player_id), None)
    link = code and codes.claim_url(code)
    parts = draw_parts("people", ("card",), person=person, code=code, link=link, **data)
    return {"parts": parts}, {"Cache-Control": "no-store"}


@blueprint.post("/<int:player_id>/name")
def name(player_id: int) -> ResponseReturnValue:
    """As the API's rename, but the reply says how to undo it."""
    given = body(NameBody)
    with changing() as room:
        game = room[Game]
        renamed, was = check_in.rename(game, player_id, given.name), views.person(room, player_id)
        entry = _entry(room, renamed.merged) if renamed.merged else None
        old = OldName(name=was["name"], unnamed=was["unnamed"], entry=entry)
        room.record(renamed)
        return {"label": game.people.label(player_id), "undo": old.model_dump()}


@blueprint.post("/<int:player_id>/name/undo")
def undo_name(player_id: int) -> ResponseReturnValue:
    old = body(OldName)
    with changing() as room:
        renamed = check_in.rename(room[Game], player_id, old.name)
        room.record(replace(renamed, merged=None, unnamed=old.unnamed))
        _put_back(room, [old.entry] if old.entry else [])
    return {}


@blueprint.post("/strike")
def strike_off() -> ResponseReturnValue:
    given = body(NoShows)
    with changing() as room:
        struck = [
            people_commands.strike_off(room.people, who) for who in dict.fromkeys(given.players)
        ]
        entries = [_entry(room, it.player) for it in struck]
        for event in struck:
            room.record(event)
    label = entries[0].name if len(entries) == 1 else count(len(entries), "name")
    return {"label": label, "undo": Struck(entries=entries).model_dump()}


@blueprint.post("/strike/undo")
def undo_strike() -> ResponseReturnValue:
    entries = body(Struck).entries
    with changing() as room:
        _put_back(room, entries)
    return {}


def _entry(room: Room, listed: int) -> RosterEntry:
    person, badges = views.person(room, listed), room.people.badges_of(listed)
    return RosterEntry(id=listed, name=person["name"], badges=badges, klass=person["class"])


def _put_back(room: Room, entries: list[RosterEntry]) -> None:
    """With those of their badges that are still spare."""
    game, badges = room[Game], set(numbered_badges(room.kit).values())
    for entry in entries:
        room.record(expect_again(game.people, entry.id, entry.name))
        if entry.klass:
            room.record(check_in.admit(game, entry.id, entry.klass))
        for uid in entry.badges:
            if uid in badges and uid not in game.people.badges:
                room.record(give_badge(game.people, entry.id, uid))


@blueprint.post("/<int:player_id>/unlink")
def unlink_phones(player_id: int) -> ResponseReturnValue:
    with changing() as room:
        room.record(people_commands.unlink_phones(room.people, player_id))
    return {}
