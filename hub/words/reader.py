"""Whose language this thread is writing in."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cached_property
from gettext import NullTranslations

from babel import Locale


@dataclass(frozen=True, eq=False)
class Language:
    locale: Locale
    catalogue: NullTranslations

    @cached_property
    def code(self) -> str:
        """Its folder's name, such as ``zh_Hans``."""
        return "en" if self.locale.language == "en" else str(self.locale)

    @property
    def tag(self) -> str:
        """As HTML and HTTP write it."""
        return self.code.replace("_", "-")


ENGLISH = Language(Locale("en", "GB"), NullTranslations())
_language = ContextVar("language", default=ENGLISH)


def language() -> Language:
    """That of the reader for whom this thread is now writing."""
    return _language.get()


@contextmanager
def speaking(chosen: Language) -> Iterator[None]:
    token = _language.set(chosen)
    try:
        yield
    finally:
        _language.reset(token)
