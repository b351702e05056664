"""A zip to send to whoever helps with a fault. It is an allow-list, and is then searched too."""

import io
import json
import re
import zipfile
from collections.abc import Callable, Iterator
from typing import Any

from flask import Response, current_app, session
from pydantic_core import to_json

from hub.core.log import run_log
from hub.core.people import codes
from hub.core.room import Room
from hub.core.support import reports
from hub.web.api.routes import Pages
from hub.web.context import hub, looking

HIDDEN = "[hidden]"
CODE = f"[{codes.LETTERS}]{{4}}-[{codes.LETTERS}]{{4}}"
# A sentence that lists names sets each between these marks.
LISTED_NAME = re.compile("\u2068.*\u2069")

blueprint = Pages("support", __name__, url_prefix="/console")


@blueprint.get("/support.zip")
def download() -> Response:
    with looking() as room:
        private = {*_secrets(), *_names(room)}
        tables = [reports.table(room, name) for name in room.tables]
        of_games = [plugin.report(room) for plugin in room.games.all]
        settings = reports.settings(room)
    hide, log_file = _hiding(private), hub().run_log_file
    for table in tables:  # These are in a node's own words.
        table.readers = {hide(tray): hide(it) for tray, it in table.readers.items()}
        table.software = table.software and hide(table.software)
        table.firmware = table.firmware and hide(table.firmware)
        table.last_fault = table.last_fault and hide(table.last_fault)
    own = {
        "versions": reports.versions(),
        "tables": tables,
        "settings": settings,
        "storage": reports.storage(hub().room) or {},
    }
    by_file = json.loads(to_json(own))
    for name, entries in (file for report in of_games for file in report.items()):
        by_file.setdefault(name, {}).update(_hidden(json.loads(to_json(entries)), hide))
    zipped = io.BytesIO()
    with zipfile.ZipFile(zipped, "w") as bundle:
        files = {f"{name}.json": json.dumps(it, indent=2) for name, it in by_file.items()}
        files["hub.log"] = hide(run_log.read(log_file)) if log_file else ""
        for name, text in files.items():
            # A ZipInfo has a fixed date. A zip cannot hold the 1970 of a Pi without a clock.
            bundle.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED)
    headers = {"Content-Disposition": "attachment; filename=rulecraft-support.zip"}
    return Response(zipped.getvalue(), mimetype="application/zip", headers=headers)


def _secrets() -> Iterator[str]:
    context = hub()
    yield from (context.moderator_password, *context.passwords, *context.sign_in_tokens)
    yield from (context.node_broker.password or "", current_app.config["CODE_KEY"])


def _names(room: Room) -> Iterator[str]:
    yield session.get("name", "")
    yield from (person.name for person in room.people.here.values())
    yield from room.people.expected.values()
    yield from room.students.names.values()
    yield from (name for past in room.people.pasts.values() for name in past.names)
    yield from (name for plugin in room.games.all for name in plugin.names(room))


def _hidden(value: Any, hide: Callable[[str], str]) -> Any:
    if isinstance(value, dict):
        return {key: _hidden(it, hide) for key, it in value.items()}
    if isinstance(value, list):
        return [_hidden(it, hide) for it in value]
    return hide(LISTED_NAME.sub(HIDDEN, value)) if isinstance(value, str) else value


def _hiding(private: set[str]) -> Callable[[str], str]:
    """Nothing should put these in a report, so this is for the line that one day does."""
    longest_first = sorted(filter(None, map(str.strip, private)), key=len, reverse=True)
    anything = "|".join([f"(?i:{'|'.join(map(re.escape, longest_first))})", CODE])
    pattern = re.compile(f"(?<![A-Za-z0-9])(?:{anything})(?![A-Za-z0-9])")
    return lambda text: pattern.sub(HIDDEN, text)
