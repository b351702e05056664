"""Changes to the kit. Each returns its events, or refuses in one sentence."""

from collections.abc import Container, Iterable

from hub.core.kit.events import WRITTEN_OFF, BatchOpened, BatchUndone, TagsEnrolled, TagsWrittenOff
from hub.core.kit.state import Kit
from hub.core.kit.tags import Tag
from hub.errors import Invalid, NotFound, NotNow
from hub.messages import Message
from hub.words import _


def enrol(kit: Kit, tags: Iterable[Tag], replace: bool = False) -> TagsEnrolled:
    """Repeats are ignored. A tag known as something else is refused, unless ``replace``."""
    listed: dict[str, Tag] = {}
    for tag in tags:
        if (tag.kind == "chip") != (tag.color is not None):
            raise Invalid(
                "bad_tag_color",
                _("Tag %(uid)s: give a chip a color, and any other kind none.", uid=tag.uid),
            )
        if (tag.kind == "card") != (tag.card is not None):
            raise Invalid(
                "bad_tag_card",
                _("Tag %(uid)s: name the card on a card, and on any other kind none.", uid=tag.uid),
            )
        if (tag.kind == "item") != (tag.item is not None):
            raise Invalid(
                "bad_tag_item",
                _("Tag %(uid)s: name the item on an item, and on no other kind.", uid=tag.uid),
            )
        if (first := listed.setdefault(tag.uid, tag)) != tag:
            raise Invalid(
                "tag_listed_twice",
                _(
                    "Tag %(uid)s is listed as a %(first)s and a %(second)s; keep one.",
                    uid=tag.uid,
                    first=first,
                    second=tag,
                ),
            )
        known = kit.tags.get(tag.uid, tag)
        if known != tag and not replace:
            raise NotNow(
                "tag_enrolled_otherwise",
                _(
                    "Tag %(uid)s is enrolled as a %(known)s; "
                    "use another, or enrol it with replace.",
                    uid=tag.uid,
                    known=known,
                ),
            )
    return TagsEnrolled(tuple(tag for tag in listed.values() if kit.tags.get(tag.uid) != tag))


def open_batch(kit: Kit, source: Message) -> BatchOpened:
    return BatchOpened(len(kit.batches) + 1, source)


def undo(kit: Kit, batch_id: int, worn: Container[str]) -> BatchUndone:
    """Badges that players have ``worn`` since stay, and so does any tag changed since."""
    if batch_id not in kit.batches:
        raise NotFound(
            "no_such_batch",
            _("There is no batch %(id)s; check the list on the kit page.", id=batch_id),
        )
    before = kit.batches[batch_id].before
    uids = [uid for uid in kit.standing(batch_id) if uid not in worn]
    if not uids:
        raise NotNow(
            "nothing_to_undo",
            _("That batch has nothing to undo; a badge stays while a player wears it."),
        )
    return BatchUndone(
        batch_id,
        restored=tuple(tag for uid in uids if (tag := before[uid])),
        removed=tuple(uid for uid in uids if not before[uid]),
    )


def write_off(kit: Kit, worn: Container[str]) -> tuple[BatchOpened, TagsWrittenOff]:
    """Take what the count did not find out of the kit, except the badges that are ``worn``."""
    lost = tuple(tag.uid for tag in kit.missing if tag.uid not in worn)
    if not lost:
        raise NotNow(
            "nothing_to_write_off",
            _("Nothing can be written off; a badge stays while a player wears it."),
        )
    batch = open_batch(kit, WRITTEN_OFF())
    return batch, TagsWrittenOff(lost, batch.id)
