"""The badges that people can be given."""

from hub.core.kit.state import Kit
from hub.core.kit.tags import is_virtual
from hub.core.room import Room


def numbered_badges(kit: Kit) -> dict[int, str]:
    """Each badge's UID by its number. A tag keeps its number when it stops being a badge."""
    return {kit.numbers[uid]: uid for uid, tag in kit.tags.items() if tag.kind == "badge"}


def spare_badges(room: Room) -> list[int]:
    """Those that can be handed to someone, which a virtual one cannot."""
    badges = numbered_badges(room.kit)
    return sorted(
        number
        for number, uid in badges.items()
        if uid not in room.people.badges and not is_virtual(uid)
    )
