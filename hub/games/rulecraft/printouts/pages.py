"""/print: pages for paper."""

from flask import Blueprint, Response, render_template, request
from flask.typing import ResponseReturnValue

from hub.core.kit.tags import VIRTUAL_TABLE
from hub.core.people.codes import badge_code, claim_url, player_code
from hub.errors import Invalid
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.printouts import views
from hub.web.context import looking

MAX_COPIES = 200

blueprint = Blueprint("printouts", __name__, url_prefix="/print")


@blueprint.after_request
def _uncached(response: Response) -> Response:
    """A code on a sheet or badge lets a phone act as that player."""
    response.headers["Cache-Control"] = "no-store"
    return response


@blueprint.get("")
def choose() -> ResponseReturnValue:
    with looking() as room:
        people = [(sheet.id, sheet.label) for sheet in views.sheet_owners(room[Game])]
        badges = [badge["number"] for badge in views.badges(room, 1, None)]
        tables = len(room.stations.keys() - {VIRTUAL_TABLE})
    return render_template(
        "print/choose.html", people=people, badges=badges, tables=tables, most=MAX_COPIES
    )


@blueprint.get("/sheets")
def named_sheets() -> ResponseReturnValue:
    with looking() as room:
        fronts = [
            views.sheet_front(room, sheet) | {"code": player_code(room.kit.game_id, sheet.person)}
            for sheet in views.sheet_owners(room[Game], _number("player"))
        ]
        rules = views.rulebook(room)
    return render_template("print/sheets.html", fronts=fronts, rules=rules, claim_url=claim_url)


@blueprint.get("/blank-sheets")
def blank_sheets() -> ResponseReturnValue:
    with looking() as room:
        front, rules = views.sheet_front(room), views.rulebook(room)
    return render_template("print/sheets.html", fronts=[front] * _copies(), rules=rules)


@blueprint.get("/badges")
def badges() -> ResponseReturnValue:
    with looking() as room:
        listed = views.badges(room, _number("from") or 1, _number("to"))
    coded = [badge | {"code": badge_code(badge["uid"])} for badge in listed]
    return render_template("print/badges.html", badges=coded, claim_url=claim_url)


@blueprint.get("/table-card")
def table_card() -> ResponseReturnValue:
    with looking() as room:
        card = views.table_card(room)
    return render_template("print/table_card.html", copies=_copies(), **card)


@blueprint.get("/standings")
def standings() -> ResponseReturnValue:
    with looking() as room:
        view = views.standings(room[Game])
    return render_template("print/standings.html", **view)


def _copies() -> int:
    copies = _number("copies") or 1
    if copies > MAX_COPIES:
        raise Invalid(f"That is {copies} copies; print at most {MAX_COPIES} at a time.")
    return copies


def _number(field: str) -> int | None:
    if not (given := request.args.get(field, "")):
        return None
    number = request.args.get(field, 0, type=int)
    if number < 1:
        raise Invalid(f"'{field}' cannot be {given[:20]!r}; give a whole number from 1.")
    return number
