"""Routes for past and new games, and their exports."""

from dataclasses import replace
from typing import Literal

from flask import Response, request
from pydantic import BaseModel, ValidationError

from hub.core.log import archive
from hub.core.log.backups import NEW_GAME
from hub.core.spreadsheets.writing import csv_bytes
from hub.errors import Invalid
from hub.games.rulecraft.archive import commands, export_rows, exports
from hub.games.rulecraft.archive.exports import Export, ExportedDuel
from hub.games.rulecraft.archive.views import ListedGame, games
from hub.games.rulecraft.debrief.downloads import NamesQuery, download, recalled
from hub.games.rulecraft.debrief.naming import Named
from hub.games.rulecraft.forecast.api import forecaster
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.roster import participation
from hub.view import View
from hub.web.api.bodies import Body
from hub.web.api.routes import Api, Created, as_json
from hub.web.context import changing, hub, looking
from hub.words import _

blueprint = Api("games", __name__)


class NewGameBody(Body):
    """`unsettled` is how many duels the moderator knew to be held or under way."""

    archive_as: str = ""
    unsettled: int | None = None


class ParticipationQuery(BaseModel, extra="forbid"):
    """It has no `names`, since names and ids are what the file is for."""

    unlisted: Literal["left-out", "added"] = "left-out"


class DeletedGame(View):
    deleted: int


@blueprint.get("/games")
def list_games() -> list[ListedGame]:
    """List past games, then the present one."""
    with looking() as room:
        return games(room)


@blueprint.post("/games")
def new_game(body: NewGameBody) -> Created[ListedGame]:
    """Archive this game and open another."""
    with looking() as room:
        commands.put_away(room, body.archive_as, body.unsettled)  # A refusal makes no backup.
    room.log.back_up(NEW_GAME)
    # Not in the moderator's name, which would then outlast the deletion of their game.
    with changing("hub") as room:
        commands.new_game(room, commands.put_away(room, body.archive_as, body.unsettled))
        opened = games(room)[-1]
    forecaster().forget()
    return Created(opened)


@blueprint.post("/games/<int:number>/delete")
def delete(number: int) -> DeletedGame:
    """Erase a past game."""
    archive.delete(hub().room, number)
    return DeletedGame(deleted=number)


@blueprint.get("/games/<int:number>/export.json", query=NamesQuery, reply=Export)
def export(number: int) -> Response:
    """Export a game."""
    it, naming = recalled(number)
    whole = exports.everything(it, naming)
    duels = b'"duels":%b' % as_json(whole.duels, list[ExportedDuel])
    text = as_json(replace(whole, duels=[]), Export).replace(b'"duels":[]', duels, 1)
    return download(text, number, naming, "export.json")


@blueprint.get("/games/<int:number>/players.csv", query=NamesQuery, reply="text/csv")
def export_players(number: int) -> Response:
    """Export a game's players."""
    it, naming = recalled(number)
    sheet = csv_bytes(export_rows.PLAYER_COLUMNS, export_rows.player_rows(it.facts[Game], naming))
    return download(sheet, number, naming, "players.csv")


@blueprint.get("/games/<int:number>/duels.csv", query=NamesQuery, reply="text/csv")
def export_duels(number: int) -> Response:
    """Export a game's duels."""
    it, naming = recalled(number)
    sheet = csv_bytes(export_rows.DUEL_COLUMNS, export_rows.duel_rows(it.facts[Game], naming))
    return download(sheet, number, naming, "duels.csv")


@blueprint.get("/games/<int:number>/participation.csv", query=ParticipationQuery, reply="text/csv")
def export_participation(number: int) -> Response:
    """Export who took part, for a gradebook."""
    try:
        query = ParticipationQuery.model_validate(request.args.to_dict())
    except ValidationError:
        raise Invalid(
            "no_such_option",
            _("This file always has names, and takes only unlisted=added or unlisted=left-out."),
        ) from None
    game = archive.recall(hub().room, number).facts[Game]
    headings, rows = participation.table(game, with_unlisted=query.unlisted == "added")
    sheet = csv_bytes(headings, rows, bare_start=True)
    return download(sheet, number, Named(game), "participation.csv")
