"""Facts that are kept to be read later: a code and its values, which become words when shown."""

from collections.abc import Callable
from dataclasses import dataclass, field

from hub.words import _, listed, ngettext

# A list is shown as "A, B and C", or as "A, B or C" if its name starts with ``any_``.
Value = int | float | str | list[str]

_PHRASES: dict[str, "Phrase"] = {}
# A value with one of these names is stored as a key, and a game gives the words for it.
LABELS: dict[str, Callable[[str], str]] = {}


@dataclass(frozen=True)
class Message:
    """``str`` gives its sentence, in the reader's language. A value may be another message."""

    code: str
    values: dict[str, "Value | Message"] = field(default_factory=dict)

    def __str__(self) -> str:
        values = {key: _shown(key, it) for key, it in self.values.items()}
        if not (phrase := _PHRASES.get(self.code)):  # Its game is no longer installed.
            return " ".join([self.code, *(f"{key}={it}" for key, it in values.items())])
        if phrase.many and isinstance(num := values.pop("num"), int):
            return ngettext(phrase.one, phrase.many, num, **values)
        return _(phrase.one, **values)


def _shown(key: str, value: Value | Message) -> Value | Message:
    if isinstance(value, list):
        return listed(value, "or" if key.startswith("any_") else "standard")
    return LABELS[key](value) if key in LABELS and isinstance(value, str) else value


# Logs of format 1 hold English prose where later ones hold a message. ``str`` shows either.
Said = Message | str


class Phrase:
    """The sentence for a code, as a module's constant. Calling it with values makes a message.

    The code and the names of the values are stored, so they never change. The words may.
    With ``many``, the value ``num`` chooses between the two.
    """

    def __init__(self, code: str, one: str, many: str | None = None) -> None:
        if _PHRASES.setdefault(code, self) is not self:
            raise ValueError(f"Two phrases have the code {code}.")
        self.code, self.one, self.many = code, one, many

    def __call__(self, **values: Value | Message) -> Message:
        return Message(self.code, values)
