"""Setting the room's language."""

from hub import locale
from hub.core.kit.events import LanguageChosen
from hub.core.room import Room
from hub.errors import Invalid
from hub.words import ENGLISH, _, language, listed


def choose(room: Room, tag: str) -> None:
    if not locale.nearest(tag):
        sentence = _(
            "This hub does not speak %(language)s; choose %(languages)s.",
            language=repr(tag[:40]),
            languages=listed((it.replace("_", "-") for it in locale.codes()), "or"),
        )
        raise Invalid("unknown_language", sentence)
    if tag != room.kit.language:
        room.record(LanguageChosen(tag))


def follow_the_teacher(room: Room) -> None:
    """A room that has no language yet takes that of whoever first signs in, or sets it up."""
    if room.kit.language is None and language().code != ENGLISH.code:
        choose(room, language().tag)
