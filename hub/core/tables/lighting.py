"""Which lights each table shows, and sending them when they change."""

import random
from collections.abc import Callable

from hub.core.room import Room
from hub.core.tables import loans
from hub.core.tables.links import Link
from hub.core.tables.sides import SIDES
from table_node.messages import Lights, Message, TrayLight

# Each start of the hub numbers its lights from a new million, so no old rev looks current.
REVS_PER_START = 1_000_000
# Nor must another hub's, or a table that it lit would go on playing its game.
FIRST_REV = random.randrange(REVS_PER_START // 2)
HERE = TrayLight(cue="here", color="#00ffff", motion="blink")

Send = Callable[[str, str, Message], None]


def showing(room: Room, name: str, link: Link) -> dict[str, TrayLight]:
    station = room.stations[name]
    job = station.job
    if link.blinks_until is not None:
        return dict.fromkeys(SIDES, HERE)
    loan = loans.loan_of(room, name)
    if job:
        return {side: job.light(loan, side) for side in SIDES}
    return station.home.lights(loan)


def due(room: Room, name: str, link: Link, rev_shown: int | None = None) -> Lights | None:
    """A table's lights if they have changed, or if it shows an old ``rev``. It changes nothing."""
    last, game, patch = link.lights, room.kit.game_id, room.games.host.patch(room)
    trays = showing(room, name, link)
    if last and (last.game, last.patch, last.trays) == (game, patch, trays):
        return None if rev_shown in (None, last.rev) else last
    rev = 1 + (last.rev if last else room.starts * REVS_PER_START + FIRST_REV)
    return Lights(rev=rev, game=game, patch=patch, trays=trays)


def note_sent(room: Room, link: Link, lights: Lights) -> None:
    last, link.lights = link.lights, lights
    if not last or (last.game, last.patch) != (lights.game, lights.patch):
        link.patch_rev = lights.rev
    if lights is not last:
        room.version += 1


def confirm_patch(room: Room, link: Link, rev: int | None) -> None:
    sent = link.lights
    if sent and link.patch_shown != sent.patch and link.patch_rev <= (rev or 0) <= sent.rev:
        link.patch_shown = sent.patch
        room.version += 1
