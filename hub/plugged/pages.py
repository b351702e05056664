"""The top of Add a table, and its buttons."""

from contextlib import ExitStack
from typing import TYPE_CHECKING

from flask import current_app, render_template

from firmware_bridge.readers.rc522 import GAINS
from hub.core.tables.setup.names import checked_name
from hub.errors import Invalid
from hub.plugged import pairing, views
from hub.plugged.offers import OFFERS
from hub.plugged.tables import PluggedTables, name_in_use
from hub.web.api.bodies import Body
from hub.web.api.routes import Pages
from hub.web.context import changing, hub, looking
from hub.web.live import draw_parts
from hub.words import _
from table_node.plugged.kind import Record

if TYPE_CHECKING:
    from hub.server import RunningHub

blueprint = Pages("plugged", __name__, url_prefix="/add-table/plugged")


class Adoption(Body):
    name: str
    kind: str
    identity: str


class Pair(Body):
    name: str
    a: str
    b: str


class Gains(Body):
    a: str
    b: str


def add_plugged_tables(hub: "RunningHub", stack: ExitStack) -> None:
    tables = hub.app.extensions["plugged"] = PluggedTables(hub.folder.path, hub.broker)
    stack.callback(tables.close)
    hub.app.register_blueprint(blueprint)
    hub.app.jinja_env.globals.update(plugged_parts=parts, PLUGGED_KINDS=list(OFFERS))


def _tables() -> PluggedTables:
    tables: PluggedTables = current_app.extensions["plugged"]
    return tables


@blueprint.live("plugged", interval_s=1, polled=True)
def parts() -> dict[str, str]:
    tables, candidates = views.table_rows(_tables()), views.candidate_rows(_tables())
    return draw_parts(
        "plugged", ["plugged", "gains"], tables=tables, candidates=candidates, gains=GAINS
    )


@blueprint.post("")
def add(body: Adoption) -> None:
    """The name of a table that is offline may be taken over, as when a Pico replaces a Pi."""
    name = checked_name(body.name)
    with looking() as room:
        if name in room.stations and hub().floor.links[name].online:
            raise name_in_use(name)
    _tables().add(Record(name, body.kind, body.identity))


@blueprint.live("pairing", interval_s=0.3, polled=True)
def _pair_parts() -> dict[str, str]:
    return draw_parts("plugged", ["free_readers", "pair_form"], **vars(pairing.pairing(_tables())))


@blueprint.get("/pair")
def pair_page() -> str:
    return render_template("plugged/pair_page.html", parts=_pair_parts())


@blueprint.post("/pair")
def add_pair(body: Pair) -> None:
    identity = pairing.checked_identity(_tables(), body.a, body.b)
    add(Adoption(name=body.name, kind=pairing.KIND, identity=identity))


@blueprint.post("/<name>/install")
def install(name: str) -> None:
    _tables().install(name)


@blueprint.post("/<name>/gains")
def set_gains(name: str, body: Gains) -> None:
    if not {body.a, body.b} <= set(map(str, GAINS)):
        raise Invalid("bad_gain", _("A reader has no such gain; choose one from the list."))
    _tables().set_gains(name, {"a": int(body.a), "b": int(body.b)})


@blueprint.post("/<name>/forget")
def forget(name: str) -> None:
    _tables().forget(name)
    with changing() as room:
        if name in room.stations:
            hub().floor.links[name].online = False  # Its node has stopped: no need to wait and see.
            hub().floor.forget(name)
