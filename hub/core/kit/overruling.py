"""A backup comes before tags are changed into something else."""

from collections.abc import Callable, Iterable

from hub.core.kit.tags import Tag
from hub.core.log.backups import OVERRULING
from hub.core.room import Room


def back_up_before(room: Room, to_enrol: Callable[[], Iterable[Tag]]) -> None:
    """Call it outside the room's lock, so that no table waits. ``to_enrol`` may refuse."""
    with room.looking():
        overrules = any(tag.uid in room.kit.tags for tag in to_enrol())
    if overrules:
        room.log.back_up(OVERRULING)
