"""What Add a table shows of the tables and devices that are plugged in."""

from firmware_bridge.readers.rc522 import DEFAULT_GAIN
from hub.core.tables.setup.names import next_name
from hub.plugged.offers import OFFERS, STATES
from hub.plugged.tables import PluggedTables
from hub.view import View
from hub.web.context import hub, looking
from hub.words import _
from table_node.messages import TRAYS, Tray
from table_node.plugged.kind import READY, Record
from table_node.readers import HEALTHY


class TableRow(View):
    name: str
    state: str
    sentence: str
    detail: str | None
    is_ready: bool
    silent_trays: list[str]
    takes_firmware: bool
    needs_screen: bool
    gains: dict[Tray, int]


class CandidateRow(View):
    kind: str
    title: str
    identity: str
    label: str
    name: str


def table_rows(tables: PluggedTables) -> list[TableRow]:
    return [_row(it, *tables.condition(it.name)) for it in tables.records]


def _row(record: Record, state: str, detail: str | None) -> TableRow:
    offer = OFFERS.get(record.kind)
    with looking():
        link = hub().floor.links.get(record.name)
        readers = dict(link.readers) if link and state == READY else {}
    silent = [tray.upper() for tray, status in sorted(readers.items()) if status != HEALTHY]
    return TableRow(
        name=record.name,
        state=state,
        sentence=_({**STATES, **(offer.states if offer else {})}[state]),
        detail=detail,
        is_ready=state == READY and not silent,
        silent_trays=silent,
        takes_firmware=offer is not None and state in offer.cures,
        needs_screen=offer is not None and offer.is_paired,
        gains=dict.fromkeys(TRAYS, DEFAULT_GAIN) | record.gains
        if offer and offer.has_gains
        else {},
    )


def candidate_rows(tables: PluggedTables) -> list[CandidateRow]:
    """Each with a name of its own to suggest."""
    with looking() as room:
        taken = {*room.stations, *(it.name for it in tables.records)}
    rows = []
    for kind, offer in OFFERS.items():
        for it in [] if offer.is_paired else tables.candidates(kind):
            taken.add(name := next_name(taken))
            rows.append(
                CandidateRow(
                    kind=kind, title=_(offer.title), identity=it.identity, label=it.label, name=name
                )
            )
    return rows
