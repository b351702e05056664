"""Patches in the making. Each edit is its own event, so several moderators can share a draft."""

from dataclasses import dataclass, field
from typing import assert_never

from hub.games.rulecraft.rules.blocks import Rule


@dataclass(frozen=True)
class DraftOpened:
    id: int
    title: str


@dataclass(frozen=True)
class DraftEdited:
    """``put`` adds or replaces changes, by key. ``drop`` takes changes out of the draft."""

    id: int
    title: str | None = None
    put: dict[str, Rule | None] = field(default_factory=dict)
    drop: tuple[str, ...] = ()


@dataclass(frozen=True)
class DraftDiscarded:
    id: int


@dataclass(frozen=True)
class DraftRestored:
    id: int


@dataclass(frozen=True)
class DraftHandedIn:
    """``by`` names the student who finished it. None takes it back."""

    id: int
    by: str | None


DraftEvent = DraftOpened | DraftEdited | DraftDiscarded | DraftRestored | DraftHandedIn


@dataclass
class Draft:
    """``revision`` counts edits to its changes. ``patch`` is its number once published.

    It stays ``handed_in_by`` a student only until its changes are next edited.
    """

    id: int
    title: str
    changes: dict[str, Rule | None] = field(default_factory=dict)
    revision: int = 0
    discarded: bool = False
    patch: int | None = None
    handed_in_by: str | None = None

    @property
    def is_open(self) -> bool:
        return not self.discarded and self.patch is None


def apply(drafts: dict[int, Draft], event: DraftEvent) -> None:
    match event:
        case DraftOpened(draft_id, title):
            drafts[draft_id] = Draft(draft_id, title)
        case DraftEdited(draft_id, new_title, put, drop):
            draft = drafts[draft_id]
            draft.title = new_title or draft.title
            draft.changes = {k: rule for k, rule in draft.changes.items() if k not in drop} | put
            draft.revision += bool(put or drop)
            if put or drop:
                draft.handed_in_by = None
        case DraftHandedIn(draft_id, by):
            drafts[draft_id].handed_in_by = by
        case DraftDiscarded(draft_id) | DraftRestored(draft_id):
            drafts[draft_id].discarded = isinstance(event, DraftDiscarded)
        case _:
            assert_never(event)
