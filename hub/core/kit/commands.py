"""Changes to the kit. Each returns its events, or refuses in one sentence."""

from collections.abc import Container, Iterable

from hub.core.kit.events import BatchOpened, BatchUndone, TagsEnrolled, TagsWrittenOff
from hub.core.kit.state import Kit
from hub.core.kit.tags import Tag
from hub.errors import Invalid, NotFound, NotNow


def enrol(kit: Kit, tags: Iterable[Tag], replace: bool = False) -> TagsEnrolled:
    """Repeats are ignored. A tag known as something else is refused, unless ``replace``."""
    listed: dict[str, Tag] = {}
    for tag in tags:
        if (tag.kind == "chip") != (tag.color is not None):
            raise Invalid(f"Tag {tag.uid}: give a chip a color, and any other kind none.")
        if (tag.kind == "card") != (tag.card is not None):
            raise Invalid(f"Tag {tag.uid}: name the card on a card, and on any other kind none.")
        if listed.setdefault(tag.uid, tag) != tag:
            raise Invalid(f"Tag {tag.uid} is listed as a {listed[tag.uid]} and a {tag}; keep one.")
        known = kit.tags.get(tag.uid, tag)
        if known != tag and not replace:
            raise NotNow(
                f"Tag {tag.uid} is enrolled as a {known}; use another, or enrol it with replace."
            )
    return TagsEnrolled(tuple(tag for tag in listed.values() if kit.tags.get(tag.uid) != tag))


def open_batch(kit: Kit, source: str) -> BatchOpened:
    return BatchOpened(len(kit.batches) + 1, source)


def undo(kit: Kit, batch_id: int, worn: Container[str]) -> BatchUndone:
    """Badges that players have ``worn`` since stay, and so does any tag changed since."""
    if batch_id not in kit.batches:
        raise NotFound(f"There is no batch {batch_id}; check the list on the kit page.")
    before = kit.batches[batch_id].before
    uids = [uid for uid in kit.standing(batch_id) if uid not in worn]
    if not uids:
        raise NotNow("That batch has nothing to undo; a badge stays while a player wears it.")
    return BatchUndone(
        batch_id,
        restored=tuple(tag for uid in uids if (tag := before[uid])),
        removed=tuple(uid for uid in uids if not before[uid]),
    )


def write_off(kit: Kit, worn: Container[str]) -> tuple[BatchOpened, TagsWrittenOff]:
    """Take what the count did not find out of the kit, except the badges that are ``worn``."""
    lost = tuple(tag.uid for tag in kit.missing if tag.uid not in worn)
    if not lost:
        raise NotNow("Nothing can be written off; a badge stays while a player wears it.")
    batch = open_batch(kit, "written off")
    return batch, TagsWrittenOff(lost, batch.id)
