"""Routes for past and new games, and their exports."""

import json

from flask import Blueprint, Response, request
from flask.typing import ResponseReturnValue

from hub.core.log import archive
from hub.core.log.archive import Recalled
from hub.core.room import Room
from hub.core.spreadsheets.writing import csv_bytes
from hub.errors import Invalid
from hub.games.rulecraft.archive import commands, exports
from hub.games.rulecraft.debrief.naming import Named, Nameless
from hub.games.rulecraft.forecast.api import forecaster
from hub.games.rulecraft.game import Game
from hub.untyped import Untyped
from hub.web.api.bodies import Body, body
from hub.web.context import changing, hub, looking

NAMINGS = {"shown": Named, "hidden": Nameless}
SHEETS = {"players": exports.players_sheet, "duels": exports.duels_sheet}
TYPES = {"csv": "text/csv", "html": "text/html", "json": "application/json"}

blueprint = Blueprint("games", __name__)


class NewGameBody(Body):
    archive_as: str = ""


def recalled(number: int) -> tuple[Recalled, Named]:
    """A game, worded as ``?names=`` asks. A misspelling must not pass for "shown"."""
    naming = NAMINGS.get(request.args.get("names", "shown"))
    if not naming or request.args.keys() - {"names"}:
        raise Invalid("That option is not known; give names=hidden, names=shown or none.")
    it = archive.recall(hub().room, number)
    return it, naming(it.facts[Game])


def download(content: str | bytes, number: int, naming: Named, ending: str) -> Response:
    name = f"rulecraft-game-{number}-{'nameless-' if naming.hides else ''}{ending}"
    headers = {"Content-Disposition": f"attachment; filename={name}", "Cache-Control": "no-store"}
    return Response(content, mimetype=TYPES[ending.rpartition(".")[2]], headers=headers)


def games(room: Room) -> list[Untyped]:
    return [
        {"number": it.number, "title": it.title, "players": it.players, "duels": it.duels}
        | {"archived": it.number != room.game_number}
        for it in archive.listed(room)
    ]


@blueprint.get("/games")
def list_games() -> ResponseReturnValue:
    with looking() as room:
        return games(room)


@blueprint.post("/games")
def new_game() -> ResponseReturnValue:
    given = body(NewGameBody)
    # Not in the moderator's name, which would then outlast the deletion of their game.
    with changing("hub") as room:
        commands.new_game(room, given.archive_as)
        opened = games(room)[-1]
    forecaster().forget()
    return opened, 201


@blueprint.post("/games/<int:number>/delete")
def delete(number: int) -> ResponseReturnValue:
    archive.delete(hub().room, number)
    return {"deleted": number}


@blueprint.get("/games/<int:number>/export.json")
def export(number: int) -> ResponseReturnValue:
    it, naming = recalled(number)
    text = json.dumps(exports.everything(it, naming), ensure_ascii=False)
    return download(text, number, naming, "export.json")


@blueprint.get("/games/<int:number>/<any(players, duels):sheet>.csv")
def export_sheet(number: int, sheet: str) -> ResponseReturnValue:
    it, naming = recalled(number)
    return download(
        csv_bytes(*SHEETS[sheet](it.facts[Game], naming)), number, naming, f"{sheet}.csv"
    )
