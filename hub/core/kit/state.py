"""The kit as its events leave it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import assert_never

from hub.core.kit.events import (
    BatchOpened,
    BatchUndone,
    CountBegun,
    GameOpened,
    KitEvent,
    LanguageChosen,
    TagsCounted,
    TagsEnrolled,
    TagsWrittenOff,
    WayChosen,
)
from hub.core.kit.tags import MAX_BADGE_NUMBER, Tag, is_virtual
from hub.core.ways import USES, Means, Way
from hub.messages import Said


@dataclass
class Batch:
    """Changes that are undone together: what each tag was and became. None is not in the kit."""

    source: Said
    before: dict[str, Tag | None] = field(default_factory=dict)
    after: dict[str, Tag | None] = field(default_factory=dict)


class Kit:
    """``numbers`` has the number to write on each badge, by its UID.

    ``uncounted`` is what the latest counting pass has not seen, or None if there has been none.
    ``is_new`` holds in a hub's first game, until it is told which ``way`` the room plays.
    """

    def __init__(self) -> None:
        self.tags: dict[str, Tag] = {}
        self.numbers: dict[str, int] = {}
        self.batches: dict[int, Batch] = {}
        self.uncounted: set[str] | None = None
        self.game_id = ""
        self.way: Way | None = None
        self.language: str | None = None
        self.is_new = False
        self._old_numbers: dict[str, int] = {}

    def uses(self, means: Means) -> bool:
        return means in USES[self.way]

    @property
    def real_tags(self) -> list[Tag]:
        return [tag for uid, tag in self.tags.items() if not is_virtual(uid)]

    @property
    def piles(self) -> Counter[str]:
        return Counter(tag.pile for tag in self.real_tags)

    @property
    def missing(self) -> list[Tag]:
        return [tag for uid, tag in self.tags.items() if uid in (self.uncounted or ())]

    def without_cards(self, uids: Iterable[str]) -> list[str]:
        """For a game that takes no notice of another's cards."""
        return [uid for uid in uids if not (uid in self.tags and self.tags[uid].card)]

    def without_items(self, uids: Iterable[str]) -> list[str]:
        """For a game that has none."""
        return [uid for uid in uids if not (uid in self.tags and self.tags[uid].item)]

    def standing(self, batch_id: int) -> dict[str, Tag | None]:
        """What a batch made of each tag, where nothing has changed that since."""
        after = self.batches[batch_id].after
        return {uid: tag for uid, tag in after.items() if self.tags.get(uid) == tag}

    def apply(self, event: KitEvent) -> None:
        match event:
            case BatchOpened(batch_id, source):
                self.batches[batch_id] = Batch(source)
            case TagsEnrolled(tags, batch, numbers):
                self._change({tag.uid: tag for tag in tags}, batch, numbers)
            case TagsWrittenOff(uids, batch):
                self._change(dict.fromkeys(uids), batch, {})
            case BatchUndone(batch_id, restored, removed):
                self._change(dict.fromkeys(removed) | {it.uid: it for it in restored}, None, {})
                self.batches[batch_id] = Batch(self.batches[batch_id].source)
            case CountBegun():
                self.uncounted = {tag.uid for tag in self.real_tags}
            case TagsCounted(uids):
                if self.uncounted:
                    self.uncounted.difference_update(uids)
            case GameOpened(game_id, new_hub):
                self.game_id, self.is_new = game_id, new_hub
            case WayChosen(way):
                self.way, self.is_new = way, False
            case LanguageChosen(language):
                self.language = language
            case _:
                assert_never(event)

    def _change(
        self, changes: dict[str, Tag | None], batch_id: int | None, numbers: dict[str, int]
    ) -> None:
        for uid, tag in changes.items():
            if batch_id:
                self.batches[batch_id].before.setdefault(uid, self.tags.get(uid))
                self.batches[batch_id].after[uid] = tag
            if tag:
                self.tags[uid] = tag
            else:
                del self.tags[uid]
            if uid in self.numbers and not (tag and tag.kind == "badge"):
                self._old_numbers[uid] = self.numbers.pop(uid)
        self.numbers.update(numbers)
        if badges := [uid for uid, tag in changes.items() if tag and tag.kind == "badge"]:
            self._number(badges)

    def _number(self, badges: list[str]) -> None:
        """A badge that comes back has its old number written on it, so it gets that if it can."""
        taken = set(self.numbers.values())
        highest = {False: 0, True: MAX_BADGE_NUMBER}
        for uid, number in self.numbers.items():
            highest[is_virtual(uid)] = max(highest[is_virtual(uid)], number)
        for uid in sorted(badges, key=lambda uid: uid not in self._old_numbers):
            if uid not in self.numbers:
                old, virtual = self._old_numbers.get(uid), is_virtual(uid)
                number = self.numbers[uid] = (
                    old if old and old not in taken else highest[virtual] + 1
                )
                highest[virtual] = max(highest[virtual], number)
                taken.add(number)
