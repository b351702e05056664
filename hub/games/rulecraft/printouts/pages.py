"""/print: pages for paper."""

from flask import render_template, request

from hub.core.kit.tags import VIRTUAL_TABLE
from hub.core.people.codes import claim_url
from hub.errors import Invalid
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.printouts import views
from hub.web.api.routes import Pages
from hub.web.context import looking
from hub.web.readers import in_room_language
from hub.words import _

MAX_COPIES = 200

blueprint = Pages("printouts", __name__, url_prefix="/print")


@blueprint.get("")
def choose() -> str:
    with looking() as room:
        people = [(sheet.id, sheet.label) for sheet in views.sheet_owners(room[Game])]
        badges = [number for _uid, number in views.real_badges(room)]
        tables = len(room.stations.keys() - {VIRTUAL_TABLE})
        has_items = any(tag.item for tag in room.kit.real_tags)
    return render_template(
        "printouts/choose.html",
        people=people,
        badges=badges,
        tables=tables,
        has_items=has_items,
        most=MAX_COPIES,
    )


@blueprint.get("/sheets")
@in_room_language
def named_sheets() -> str:
    with looking() as room:
        owners = views.sheet_owners(room[Game], _number("player"))
        fronts, rules = [views.sheet_front(room, it) for it in owners], views.rulebook(room)
    return render_template("printouts/sheets.html", fronts=fronts, rules=rules, claim_url=claim_url)


@blueprint.get("/blank-sheets")
@in_room_language
def blank_sheets() -> str:
    with looking() as room:
        front, rules = views.sheet_front(room), views.rulebook(room)
    return render_template("printouts/sheets.html", fronts=[front] * _copies(), rules=rules)


@blueprint.get("/badges")
@in_room_language
def badges() -> str:
    with looking() as room:
        labels = views.badge_labels(room, _number("from") or 1, _number("to"))
    return render_template("printouts/badges.html", badges=labels, claim_url=claim_url)


@blueprint.get("/table-card")
@in_room_language
def table_card() -> str:
    with looking() as room:
        card = views.how_to_duel(room)
    return render_template("printouts/table_card.html", copies=_copies(), **vars(card))


@blueprint.get("/standings")
@in_room_language
def standings() -> str:
    with looking() as room:
        view = views.standings(room[Game])
    return render_template("printouts/standings.html", **vars(view))


def _copies() -> int:
    copies = _number("copies") or 1
    if copies > MAX_COPIES:
        raise Invalid(
            "too_many_copies",
            _(
                "That is %(copies)s copies; print at most %(most)s at a time.",
                copies=copies,
                most=MAX_COPIES,
            ),
        )
    return copies


def _number(field: str) -> int | None:
    if not (given := request.args.get(field, "")):
        return None
    number = request.args.get(field, 0, type=int)
    if number < 1:
        raise Invalid(
            "bad_number",
            _(
                "'%(field)s' cannot be %(given)r; give a whole number from 1.",
                field=field,
                given=given[:20],
            ),
        )
    return number
