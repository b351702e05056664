"""Routes that give a table to the card game, take it back, and undo a tap."""

from flask import Blueprint
from flask.typing import ResponseReturnValue

from hub.core.tables import loans
from hub.errors import NotNow
from hub.games.wiki.table import views
from hub.games.wiki.table.job import CardTable
from hub.untyped import Untyped
from hub.web.context import changing, hub, looking

blueprint = Blueprint("card_tables", __name__, url_prefix="/wiki/tables")


@blueprint.get("")
def list_tables() -> ResponseReturnValue:
    with looking() as room:
        return views.tables(room, hub().floor)


@blueprint.post("/<name>/assign")
def assign(name: str) -> ResponseReturnValue:
    with changing() as room:
        if not views.card_table(room, name):
            loans.lend(room, hub().floor.links, name, CardTable())
    return _relit(name)


@blueprint.post("/<name>/take-back")
def take_back(name: str) -> ResponseReturnValue:
    with changing() as room:
        loans.station_named(room, name)
        if job := views.card_table(room, name):
            match = job.match(loans.loan_of(room, name))
            if match and match.state and not match.is_over:
                raise NotNow(f"Table {name} is playing card game {match.id}; call that off first.")
            loans.take_back(room, name)
    return _relit(name)


@blueprint.post("/<name>/undo")
def undo(name: str) -> ResponseReturnValue:
    with changing() as room:
        loans.station_named(room, name)
        if not (job := views.card_table(room, name)):
            raise NotNow(f"Table {name} is not playing cards; there is no tap to undo.")
        job.undo(loans.loan_of(room, name))
        room.save_station(name)
        room.version += 1
    return _relit(name)


def _relit(name: str) -> Untyped:
    floor = hub().floor
    floor.relight()
    with looking() as room:
        loans.station_named(room, name)
        return views.table(room, floor, name)
