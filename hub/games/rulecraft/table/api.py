"""Routes for the list of tables."""

from hub.games.rulecraft.table.views import TableStatus, tables
from hub.web.api.routes import Api
from hub.web.context import changing, hub, looking

blueprint = Api("tables", __name__)


@blueprint.get("/tables")
def list_tables() -> list[TableStatus]:
    """List tables, by name."""
    with looking() as room:
        return tables(room, hub().floor)


@blueprint.post("/tables/<name>/forget")
def forget_table(name: str) -> list[TableStatus]:
    """Forget an offline table."""
    with changing() as room:
        hub().floor.forget(name)
        return tables(room, hub().floor)
