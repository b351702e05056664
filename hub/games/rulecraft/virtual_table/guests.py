"""The players whom the demo keeps for its visitor. Like any name, theirs are stored as words."""

from hub.words import N_, _

GUESTS = {"fighter": N_("Guest Fighter"), "wizard": N_("Guest Wizard"), "thief": N_("Guest Thief")}


def guest_names() -> set[str]:
    """In English, and in the language now spoken."""
    return {*GUESTS.values(), *map(_, GUESTS.values())}
