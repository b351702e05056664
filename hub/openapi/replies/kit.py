"""Replies about tables and tags."""

from hub.core.kit.colors import Color
from hub.core.kit.tags import TagKind
from hub.core.tables.sides import Side
from hub.games.rulecraft.table.state import Stage
from hub.openapi.replies.common import Reply
from hub.openapi.replies.players import Badge
from table_node.messages import TrayLight


class Table(Reply):
    """`job` is what it is lent to. Faults are counted since the hub started."""

    name: str
    online: bool
    stage: Stage
    job: str | None
    seats: dict[Side, int | None]
    mates: dict[Side, list[int]]
    patch_shown: int | None
    lights: dict[Side, TrayLight]
    readers: dict[str, str]
    bad_messages: int
    last_fault: str | None
    unknown_tags: list[str]


class Blink(Reply):
    seconds: float


class Tag(Badge):
    kind: TagKind
    color: Color | None
    card: str | None
    player: int | None


class Enrolled(Reply):
    enrolled: int


class Kit(Reply):
    """`missing` is null until there has been a count."""

    enrolled: dict[str, int]
    missing: dict[str, int] | None
    missing_badges: list[int]
    cards: dict[str, int]
    missing_cards: dict[str, int]


class Check(Reply):
    check: str
    text: str


class Problem(Check):
    remedy: str
    link: str | None
    table: str | None


class Readiness(Reply):
    ready: bool
    problems: list[Problem]
    passed: list[Check]
