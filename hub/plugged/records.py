"""The file that lists the plugged-in tables. They belong to this machine, so no backup has it."""

import os
from collections.abc import Iterable
from pathlib import Path

from pydantic import TypeAdapter

from hub.errors import CannotStart, StorageFailed
from hub.words import _
from table_node.messages import TABLE_NAME
from table_node.plugged.kind import Record


def read(file: Path) -> list[Record]:
    try:
        text = file.read_bytes()
        records = TypeAdapter(list[Record]).validate_json(text)
        if len({it.name for it in records if TABLE_NAME.fullmatch(it.name)}) != len(records):
            raise ValueError("names")
    except FileNotFoundError:
        return []
    except (OSError, ValueError):
        raise CannotStart(
            "plugged_tables_damaged",
            f"{file} cannot be read; delete it, and add the USB tables again.",
        ) from None
    return records


def write(file: Path, records: Iterable[Record]) -> None:
    draft = file.with_suffix(".new")
    try:
        with draft.open("wb") as out:
            out.write(TypeAdapter(list[Record]).dump_json(list(records), indent=2))
            out.flush()
            os.fsync(out.fileno())
        draft.replace(file)
    except OSError:
        sentence = _("The hub cannot write to its disk, so nothing changed; free some space.")
        raise StorageFailed("plugged_tables_unsaved", sentence) from None
