"""A name that the hub makes up is kept as a typed one is, so it is in the room's language."""

from hub import locale
from hub.core.kit.state import Kit
from hub.words import _, speaking


def named_after(kit: Kit, badge: str) -> str:
    with speaking(locale.serving(kit.language)):
        return _("Badge %(number)s", number=kit.numbers[badge])
