"""Choosing two PC/SC readers for a table (docs/building/pcsc-table.md)."""

from hub.core.tables.setup.names import next_name
from hub.errors import Invalid, NotNow
from hub.plugged.tables import PluggedTables
from hub.view import View
from hub.web.context import looking
from hub.words import N_, _
from table_node.pcsc.service import NoPyscard, NoService
from table_node.plugged.pcsc import free_readers, identity_of

KIND = "pcsc"
NO_PYSCARD = N_(
    "This hub lacks pyscard. In Rulecraft's folder, run “.venv/bin/pip install '.[pcsc]'”, and "
    "restart the hub. On Linux, first run “sudo apt install pcscd libpcsclite-dev gcc python3-dev”."
)
NO_SERVICE = N_(
    "This computer's smart card service does not answer. Plug in a reader; on Linux, also install "
    "and start pcscd."
)


class Pairing(View):
    """``readers`` are those of no table, each with whether something lies on it."""

    readers: dict[str, bool]
    trouble: str | None
    name: str


def pairing(tables: PluggedTables) -> Pairing:
    readers, trouble = _readers(tables)
    with looking() as room:
        name = next_name({*room.stations, *(it.name for it in tables.records)})
    return Pairing(readers=readers, trouble=trouble, name=name)


def checked_identity(tables: PluggedTables, a: str, b: str) -> str:
    if a == b:
        raise Invalid("same_reader", _("Both trays have the same reader; choose one for each."))
    if trouble := _readers(tables)[1]:
        raise NotNow("no_pcsc", trouble)
    return identity_of(a, b)


def _readers(tables: PluggedTables) -> tuple[dict[str, bool], str | None]:
    try:
        return free_readers([it.identity for it in tables.records if it.kind == KIND]), None
    except NoPyscard:
        return {}, _(NO_PYSCARD)
    except NoService:
        return {}, _(NO_SERVICE)
