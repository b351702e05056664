"""Routes that give a table to the card game, take it back, and undo a tap."""

from hub.core.tables import loans
from hub.core.tables.labels import table_label
from hub.errors import NotNow, require_unchanged
from hub.games.wiki.table import views
from hub.games.wiki.table.job import CardTable
from hub.games.wiki.table.views import CardTableStatus
from hub.web.api.bodies import Body
from hub.web.api.routes import Api
from hub.web.context import changing, hub, looking
from hub.words import _

blueprint = Api("card_tables", __name__, url_prefix="/wiki/tables")


class TakeBackBody(Body):
    """A card game in play there is called off only if `call_off` is its number."""

    call_off: int | None = None


class UndoTapBody(Body):
    """With a `version`, it is refused unless that is still the table's."""

    version: int | None = None


@blueprint.get("")
def list_tables() -> list[CardTableStatus]:
    """See which game each table plays."""
    with looking() as room:
        return [views.table(room, hub().floor, name) for name in room.tables]


@blueprint.post("/<name>/assign")
def assign(name: str) -> CardTableStatus:
    """Give a table to the card game."""
    with changing() as room:
        if not views.card_table(room, name):
            loans.lend(room, hub().floor.links, name, CardTable())
    return _relit(name)


@blueprint.post("/<name>/take-back")
def take_back(name: str, body: TakeBackBody) -> CardTableStatus:
    """Take a table back for duels."""
    with changing() as room:
        loans.station_named(room, name)
        if job := views.card_table(room, name):
            match = job.match(loans.loan_of(room, name))
            if match and match.state and not match.is_over and match.id != body.call_off:
                raise NotNow(
                    "table_playing_cards",
                    _(
                        "Table %(name)s is playing card game %(number)s; call that off first.",
                        name=table_label(name),
                        number=match.id,
                    ),
                )
            loans.take_back(room, name)
    return _relit(name)


@blueprint.post("/<name>/undo")
def undo(name: str, body: UndoTapBody) -> CardTableStatus:
    """Undo a table's last tap."""
    with changing() as room:
        loans.station_named(room, name)
        if not (job := views.card_table(room, name)):
            raise NotNow(
                "table_not_playing_cards",
                _(
                    "Table %(name)s is not playing cards; there is no tap to undo.",
                    name=table_label(name),
                ),
            )
        require_unchanged(
            body.version,
            job.version,
            lambda: _(
                "Table %(name)s has had another tap or undo meanwhile; look again, then choose.",
                name=table_label(name),
            ),
        )
        job.undo(loans.loan_of(room, name))
        room.save_station(name)
        room.version += 1
    return _relit(name)


def _relit(name: str) -> CardTableStatus:
    floor = hub().floor
    floor.relight()
    with looking() as room:
        loans.station_named(room, name)
        return views.table(room, floor, name)
