"""A zip to send to whoever helps with a fault. It is an allow-list, and is then searched too."""

import io
import json
import platform
import re
import shutil
import sqlite3
import zipfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from importlib import metadata
from typing import Any

from flask import Blueprint, Response, current_app, session
from flask.typing import ResponseReturnValue
from pydantic_core import to_json

from hub.core.log import run_log, schema
from hub.core.people import codes
from hub.core.room import Room
from hub.untyped import Untyped
from hub.web.context import hub, looking

HIDDEN = "[hidden]"
CODE = f"[{codes.LETTERS}]{{4}}-[{codes.LETTERS}]{{4}}"
# A sentence that lists names sets each between these marks.
LISTED_NAME = re.compile("\u2068.*\u2069")

blueprint = Blueprint("support", __name__, url_prefix="/console")


@blueprint.get("/support.zip")
def download() -> ResponseReturnValue:
    with looking() as room:
        private = {*_secrets(), *_names(room)}
        tables = [_table(room, name) for name in room.tables]
        of_games = [plugin.report(room) for plugin in room.games.all]
        settings = _settings(room)
    hide, log_file = _hiding(private), hub().run_log_file
    for table in tables:  # These are in a node's own words.
        table["readers"] = {hide(tray): hide(it) for tray, it in table["readers"].items()}
        table["last_fault"] = table["last_fault"] and hide(table["last_fault"])
    reports: dict[str, Any] = {
        "versions": _versions(),
        "tables": tables,
        "settings": settings,
        "storage": _storage(hub().room),
    }
    for name, entries in (file for report in of_games for file in report.items()):
        reports.setdefault(name, {}).update(_hidden(json.loads(to_json(entries)), hide))
    zipped = io.BytesIO()
    with zipfile.ZipFile(zipped, "w") as bundle:
        files = {f"{name}.json": json.dumps(it, indent=2) for name, it in reports.items()}
        files["hub.log"] = hide(run_log.read(log_file)) if log_file else ""
        for name, text in files.items():
            # A ZipInfo has a fixed date. A zip cannot hold the 1970 of a Pi without a clock.
            bundle.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED)
    headers = {
        "Content-Disposition": "attachment; filename=rulecraft-support.zip",
        "Cache-Control": "no-store",
    }
    return Response(zipped.getvalue(), mimetype="application/zip", headers=headers)


def _table(room: Room, name: str) -> Untyped:
    station, link = room.stations[name], hub().floor.links[name]
    return {
        "name": name,
        "online": link.online,
        "stage": station.home.stage,
        "job": station.job and station.job.label,
        "patch_shown": link.patch_shown,
        "bad_messages": link.bad_messages,
        "readers": dict(link.readers),
        "last_fault": link.last_fault,
        "silent_s": None if link.heard_at is None else round(room.monotonic() - link.heard_at, 1),
        "disk_ok": link.disk_ok,
        "name_shared": link.name_shared,
        "unknown_tags": sum(uid not in room.kit.tags for uid in station.home.unknown_tags),
    }


def _settings(room: Room) -> Untyped:
    context = hub()
    other = context.other_broker
    return {
        "host": context.web_binds,
        "broker": {
            "own": other is None,
            "address": str(other or context.node_broker),
            "tls": bool(other and other.tls),
        },
        "starts": room.starts,
    }


def _storage(room: Room) -> Untyped:
    if not (backups := room.log.backups):
        return {}
    return {
        "database_bytes": backups.original.stat().st_size,
        "free_bytes": shutil.disk_usage(backups.original.parent).free,
        "trouble": hub().floor.disk.trouble,
        "backups": [it.path.name for it in backups.listed()],
    }


def _versions() -> Untyped:
    packages = {}
    for requirement in metadata.requires("rulecraft") or ():
        name = re.split(r"[^\w.-]", requirement)[0]
        if "extra ==" not in requirement:
            with suppress(metadata.PackageNotFoundError):
                packages[name] = metadata.version(name)
    return {
        "rulecraft": metadata.version("rulecraft"),
        "format": schema.current_format(),
        "python": platform.python_version(),
        "sqlite": sqlite3.sqlite_version,
        "system": platform.platform(),
        "packages": packages,
    }


def _secrets() -> Iterator[str]:
    context = hub()
    yield from (context.moderator_password, *context.passwords, *context.sign_in_tokens)
    yield from (context.node_broker.password or "", current_app.config["CODE_KEY"])


def _names(room: Room) -> Iterator[str]:
    yield session.get("name", "")
    yield from (person.name for person in room.people.here.values())
    yield from room.people.expected.values()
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
