"""What the hub refuses, and why: a code for programs, and one sentence for a person."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Self

if TYPE_CHECKING:
    from hub.messages import Message


class HubError(Exception):
    """The root of every error that is shown without a traceback.

    ``code`` names the cause in snake_case. The API gives it out, so it never changes.
    """

    message: "Message | None" = None

    def __init__(self, code: str, sentence: str) -> None:
        super().__init__(code, sentence)
        self.code, self.sentence = code, sentence

    @classmethod
    def of(cls, message: "Message") -> Self:
        """For a refusal that may be kept, and shown later to another reader."""
        error = cls(message.code, str(message))
        error.message = message
        return error

    def __str__(self) -> str:
        return self.sentence


class Invalid(HubError):
    """The input is wrong, and would be at any time."""


class NotFound(HubError):
    """The thing named does not exist."""


class NotNow(HubError):
    """The input is well formed, but the game's state forbids it."""


class CannotStart(HubError):
    """A port, folder or broker that the hub needs is not available."""


class StorageFailed(HubError):
    """The log could not be written, so nothing changed."""


def require_unchanged(seen: int | None, version: int, what_changed: Callable[[], str]) -> None:
    """Refuses an action that names a version other than the present one of what it would change."""
    if seen is not None and seen != version:
        raise NotNow("stale", what_changed())
