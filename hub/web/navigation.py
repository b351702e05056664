"""The moderators' menu, which base.html draws on every page."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from flask import request

from hub.core.ways import Means
from hub.words import N_

# With More they make eight entries, which is all that a small phone has room for.
MAX_TABS = 7
# By the hundreds of a link's place.
STAGES = {1: N_("Before"), 2: N_("During"), 3: N_("After")}
ANY_TIME = N_("Any time")


@dataclass(frozen=True)
class Link:
    """The menu is in order of ``place``: 100s before a game, 200s during it and 300s after.

    Of those, one with an ``icon`` is a tab; the rest are under More. ``below`` starts the paths of
    the pages that count as this one. A room that does not use what it ``needs`` is not offered it.
    ``short`` gives a tab's word for a phone, in the languages whose label is too long.
    """

    label: str
    path: str
    place: int = 500
    icon: str | None = None
    below: str | None = None
    needs: Means | None = None
    short: Callable[[], str] | None = None

    @property
    def stage(self) -> str:
        return STAGES.get(self.place // 100, ANY_TIME)

    @property
    def is_current(self) -> bool:
        return request.path == self.path or bool(self.below and request.path.startswith(self.below))


def arranged(links: Sequence[Link]) -> tuple[dict[str, list[Link]], dict[str, list[Link]]]:
    """The tabs, and what is under More, each by stage."""
    tabs = [it for it in links if it.icon and it.stage != ANY_TIME][:MAX_TABS]
    return _by_stage(tabs), _by_stage([it for it in links if it not in tabs])


def _by_stage(links: Sequence[Link]) -> dict[str, list[Link]]:
    stages = (*STAGES.values(), ANY_TIME)
    groups = {stage: [it for it in links if it.stage == stage] for stage in stages}
    return {stage: group for stage, group in groups.items() if group}
