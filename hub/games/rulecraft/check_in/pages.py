"""/people: check-in, names, badges and leavers."""

from flask import render_template

from hub.core.people import codes
from hub.core.people import commands as people
from hub.core.people.views import numbered_badges
from hub.core.room import Room
from hub.games.rulecraft.check_in import badges, naming, page_views
from hub.games.rulecraft.check_in.naming import Naming
from hub.games.rulecraft.game import Game
from hub.view import View
from hub.web.api.bodies import Body, NameBody
from hub.web.api.routes import Pages
from hub.web.context import changing, looking
from hub.web.live import draw_parts
from hub.words import ngettext
from table_node.messages import Uid

REDRAW_S = 0.3
PARTS = ("tally", "lists", "bags", "class-choices", "suggestions")

blueprint = Pages("people", __name__, url_prefix="/people")


class RosterEntry(Body):
    id: int
    name: str
    badges: list[Uid]


class NoShows(Body):
    players: list[int]


class Struck(Body):
    entries: list[RosterEntry]


class Undoable(View):
    """What was changed, and the body that ``<path>/undo`` takes to put it back."""

    label: str
    undo: Naming | Struck


@blueprint.live("people", interval_s=REDRAW_S)
def _parts() -> dict[str, str]:
    with looking() as room:
        view, pulse = page_views.check_in(room), str(room.version)
    return draw_parts("check_in", PARTS, **vars(view)) | {"pulse": pulse}


@blueprint.get("")
def page() -> str:
    return render_template("check_in/page.html", parts=_parts())


@blueprint.get("/<int:player_id>")
def card(player_id: int) -> dict[str, dict[str, str]]:
    with looking() as room:
        player_id = room.people.who(player_id)
        merges = (it for it in room.people.merges.values() if it.kept.id == player_id)
        merged = {it.person.id: it.person.label for it in merges}
        view, sheet = page_views.check_in(room), room[Game].players.get(player_id)
        code = sheet and codes.player_code(room.kit.game_id, sheet.person)
    person = next((it for it in view.everyone if it.id == player_id), None)
    link = code and codes.claim_url(code)
    own = {"person": person, "code": code, "link": link, "merged": merged}
    return {"parts": draw_parts("check_in", ("card",), **own, **vars(view))}


@blueprint.post("/<int:player_id>/name")
def name(player_id: int, body: NameBody) -> Undoable:
    """As the API's rename, but the reply says how to undo it."""
    with changing() as room:
        old = naming.rename(room, player_id, body.name)
        return Undoable(label=room.people.label(player_id), undo=old)


@blueprint.post("/<int:player_id>/name/undo")
def undo_name(player_id: int, body: Naming) -> None:
    with changing() as room:
        naming.undo(room, player_id, body)


@blueprint.post("/strike")
def strike_off(body: NoShows) -> Undoable:
    with changing() as room:
        struck = [people.strike_off(room.people, who) for who in dict.fromkeys(body.players)]
        entries = [_entry(room, it.player) for it in struck]
        labels = [room.people.label(it.player) for it in struck]
        for event in struck:
            room.record(event)
    several = ngettext("%(num)s name", "%(num)s names", len(entries))
    label = labels[0] if len(entries) == 1 else several
    return Undoable(label=label, undo=Struck(entries=entries))


@blueprint.post("/strike/undo")
def undo_strike(body: Struck) -> None:
    with changing() as room:
        _put_back(room, body.entries)


@blueprint.post("/<int:player_id>/unlink")
def unlink_phones(player_id: int) -> None:
    with changing() as room:
        room.record(people.unlink_phones(room.people, player_id))


def _entry(room: Room, listed: int) -> RosterEntry:
    name, held = room.people.expected[listed], room.people.badges_of(listed)
    return RosterEntry(id=listed, name=name, badges=held)


def _put_back(room: Room, entries: list[RosterEntry]) -> None:
    """With those of their badges that are still spare."""
    game, in_kit = room[Game], set(numbered_badges(room.kit).values())
    for entry in entries:
        room.record(people.expect_again(game.people, entry.id, entry.name))
        for uid in entry.badges:
            if uid in in_kit and uid not in game.people.badges:
                badges.give(room, entry.id, uid)
