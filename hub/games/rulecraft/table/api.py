"""Routes for the list of tables."""

from flask import Blueprint
from flask.typing import ResponseReturnValue

from hub.games.rulecraft.table.views import tables
from hub.web.context import changing, hub, looking

blueprint = Blueprint("tables", __name__)


@blueprint.get("/tables")
def list_tables() -> ResponseReturnValue:
    with looking() as room:
        return tables(room, hub().floor)


@blueprint.post("/tables/<name>/forget")
def forget_table(name: str) -> ResponseReturnValue:
    with changing() as room:
        hub().floor.forget(name)
        return tables(room, hub().floor)
