"""Replies about rules, patches and drafts."""

from hub.games.rulecraft.rules.blocks import Rule
from hub.games.rulecraft.rules.wording import Note
from hub.openapi.replies.common import Reply


class Answered(Reply):
    id: int
    text: str


class PatchHeading(Reply):
    patch: int
    title: str
    clock_ms: int


class Patch(PatchHeading):
    """`answers` are the complaints that it answers."""

    changes: list[Note]
    answers: list[Answered]


class RuleInForce(Reply):
    key: str
    sentence: str
    rule: Rule
    ms_left: int | None


class Rules(Patch):
    """The latest patch, and all that is in force. `rules` is `basics`, then each block's words."""

    basics: list[str]
    blocks: list[RuleInForce]
    rules: list[str]


class Template(Reply):
    """`value` is the default, or null where there is no number."""

    id: str
    group: str
    sentence: str
    value: int | None
    minimum: int


class DraftNote(Reply):
    """`rule` is null for a repeal, and absent once the draft is published."""

    key: str
    old: str | None
    new: str | None
    rule: Rule | None = None


class Draft(Reply):
    """`problem` is why it cannot be published now. `patch` is what it was published as."""

    id: int
    title: str
    revision: int
    changes: list[DraftNote]
    problem: str | None
    complaints: list[int]
    discarded: bool
    patch: int | None
