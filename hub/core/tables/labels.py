"""Words for what a table's node says in codes. Templates have each as a filter."""

from hub.core.kit.tags import VIRTUAL_TABLE
from hub.messages import LABELS
from hub.words import N_, _, pgettext

_HEALTH = {
    # Translators: this and the next three say what is wrong with a reader.
    "resetting": N_("resetting"),
    "dead": N_("dead"),
    "overheated": N_("overheated"),
    "unplugged": N_("unplugged"),
}


def table_label(name: str) -> str:
    """The virtual table's name is our own word. Any other was typed."""
    # Translators: follows the word "Table", and also stands alone.
    return pgettext("a table's name", "virtual") if name == VIRTUAL_TABLE else name


def health_label(status: str) -> str:
    """A word that only another firmware knows is shown as it was sent."""
    return _(_HEALTH[status]) if status in _HEALTH else status


LABELS["table"] = table_label
