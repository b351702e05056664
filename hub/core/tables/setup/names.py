"""The name of a new table."""

import re
from collections.abc import Collection
from itertools import count

from hub.errors import Invalid
from hub.words import _
from table_node.messages import TABLE_NAME


def next_name(taken: Collection[str], after: str = "") -> str:
    last = re.fullmatch(r"([a-z0-9-]{0,26}?)([0-9]{1,5})", after)
    stem, digits = last.groups() if last else ("t", "0")
    names = (f"{stem}{number:0{len(digits)}}" for number in count(int(digits) + 1))
    return next(name for name in names if name not in taken)


def checked_name(typed: str) -> str:
    name = typed.strip().lower()
    if not TABLE_NAME.fullmatch(name):
        raise Invalid(
            "bad_table_name",
            _("That cannot name a table; use 1 to 32 letters (a to z), digits or dashes."),
        )
    if name == "virtual":
        raise Invalid("table_name_reserved", _("The virtual table has that name; choose another."))
    return name
