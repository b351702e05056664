"""What the hub knows of each table since it started. None of it is stored."""

from dataclasses import dataclass, field
from typing import Any

from hub.core.tables.name_claims import NameClaim
from hub.core.tables.versions import TableVersions
from hub.messages import Message
from table_node.messages import Lights


@dataclass
class Link:
    """A table's health, and the lights sent to it. ``known`` is the conditions that it knows."""

    known: Any
    heard_at: float | None = None
    online: bool = False
    readers: dict[str, str] = field(default_factory=dict)
    versions: TableVersions | None = None  # Until its first tick.
    disk_ok: bool = True
    claim: NameClaim = field(default_factory=NameClaim)
    name_shared: bool = False
    bad_messages: int = 0
    last_fault: Message | None = None
    lights: Lights | None = None
    patch_rev: int = 0  # The first lights that named the latest patch.
    patch_shown: int | None = None  # The latest that the node has confirmed.
    blinks_until: float | None = None
