"""/log: who did what, newest first."""

from collections.abc import Iterator
from itertools import islice

from flask import render_template, request

from hub.core.log.log import Entry
from hub.games.rulecraft.activity.actors import Actor
from hub.games.rulecraft.activity.sentences import sentence
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.triggers.events import Triggered
from hub.web.api.routes import Pages
from hub.web.context import looking

PAGE_LENGTH = 50
READ_AT_ONCE = 200
LAST_ID = 2**62

blueprint = Pages("log", __name__)


@blueprint.get("/log")
def page() -> str:
    moderators_only = request.args.get("by") == "moderators"
    before = min(max(request.args.get("before", 0, type=int), 0), LAST_ID)
    wanted = (
        (number, entry)
        for number, entry in _entries(before)
        if entry.event is not None
        and not (isinstance(entry.event, Triggered) and not entry.event.caused.firings)
        and (not moderators_only or Actor.parse(entry.actor).code in ("moderator", "student"))
    )
    found = [*islice(wanted, PAGE_LENGTH + 1)]
    with looking() as room:
        lines = [
            {
                "id": number,
                "clock_ms": it.clock_ms,
                "says": sentence(room[Game], it, room.students.names),
            }
            for number, it in found[:PAGE_LENGTH]
        ]
    return render_template(
        "activity/page.html",
        lines=lines,
        by="moderators" if moderators_only else None,
        before=before,
        more=len(found) > PAGE_LENGTH,
    )


def _entries(before: int) -> Iterator[tuple[int, Entry]]:
    """A little at a time, so that a long search never keeps the tables waiting."""
    while True:
        with looking() as room:
            entries = room.history(READ_AT_ONCE, before)
        if not entries:
            return
        yield from entries.items()
        before = min(entries)
