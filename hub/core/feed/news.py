"""What a game gives the feed. Payloads are public: add fields, and rename none."""

from collections.abc import Iterable
from typing import ClassVar, Protocol

from hub.view import View


class Item(View):
    """A subclass's fields are the payload, and its ``kind`` is the topic's last level."""

    kind: ClassVar[str]


class Reporter(Protocol):
    def catch_up(self) -> Iterable[Item]:
        """What has happened since it was made, or last asked.

        It is asked after each commit, under the room's lock, so it must be quick.
        """
