"""What the support bundle says of the hub itself. A field that is not here is not sent."""

import platform
import re
import shutil
import sqlite3
from contextlib import suppress
from importlib import metadata

from hub.core.log import schema
from hub.core.room import Room
from hub.view import View
from hub.web.context import hub


class TableReport(View):
    name: str
    online: bool
    stage: str
    job: str | None
    patch_shown: int | None
    bad_messages: int
    readers: dict[str, str]
    software: str | None
    firmware: str | None
    last_fault: str | None
    silent_s: float | None
    disk_ok: bool
    name_shared: bool
    unknown_tags: int


def table(room: Room, name: str) -> TableReport:
    station, link = room.stations[name], hub().floor.links[name]
    return TableReport(
        name=name,
        online=link.online,
        stage=station.home.stage,
        job=station.job.label if station.job else None,
        patch_shown=link.patch_shown,
        bad_messages=link.bad_messages,
        readers=dict(link.readers),
        software=link.versions.software if link.versions else None,
        firmware=link.versions.firmware if link.versions else None,
        last_fault=str(link.last_fault) if link.last_fault else None,
        silent_s=None if link.heard_at is None else round(room.monotonic() - link.heard_at, 1),
        disk_ok=link.disk_ok,
        name_shared=link.name_shared,
        unknown_tags=sum(uid not in room.kit.tags for uid in station.home.unknown_tags),
    )


class Broker(View):
    own: bool
    address: str
    tls: bool


class Settings(View):
    host: str
    public_url: str | None
    trusted_proxies: list[str]
    broker: Broker
    starts: int


def settings(room: Room) -> Settings:
    context = hub()
    other = context.other_broker
    broker = Broker(
        own=other is None, address=str(other or context.node_broker), tls=bool(other and other.tls)
    )
    return Settings(
        host=context.web_binds,
        public_url=context.front.url,
        trusted_proxies=[*context.front.proxies],
        broker=broker,
        starts=room.starts,
    )


class Storage(View):
    database_bytes: int
    free_bytes: int
    trouble: str | None
    backups: list[str]


def storage(room: Room) -> Storage | None:
    """None for a log that is only in memory."""
    if not (backups := room.log.backups):
        return None
    trouble = hub().floor.disk.trouble
    return Storage(
        database_bytes=backups.original.stat().st_size,
        free_bytes=shutil.disk_usage(backups.original.parent).free,
        trouble=str(trouble) if trouble else None,
        backups=[it.path.name for it in backups.listed()],
    )


class Versions(View):
    rulecraft: str
    format: int
    python: str
    sqlite: str
    system: str
    packages: dict[str, str]


def versions() -> Versions:
    packages = {}
    for requirement in metadata.requires("rulecraft") or ():
        name = re.split(r"[^\w.-]", requirement)[0]
        if "extra ==" not in requirement:
            with suppress(metadata.PackageNotFoundError):
                packages[name] = metadata.version(name)
    return Versions(
        rulecraft=metadata.version("rulecraft"),
        format=schema.current_format(),
        python=platform.python_version(),
        sqlite=sqlite3.sqlite_version,
        system=platform.platform(),
        packages=packages,
    )
