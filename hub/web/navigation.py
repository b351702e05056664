"""An entry of the moderators' menu, which base.html draws on every page."""

from dataclasses import dataclass

from flask import request


@dataclass(frozen=True)
class Link:
    """The menu is in order of ``place``. One with an ``icon`` is a tab, and a phone has room for
    six; the rest are under More. ``below`` starts the paths of the pages that count as this one.
    """

    label: str
    path: str
    place: int = 500
    icon: str | None = None
    below: str | None = None

    @property
    def is_current(self) -> bool:
        return request.path == self.path or bool(self.below and request.path.startswith(self.below))
