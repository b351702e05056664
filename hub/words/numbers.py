"""Numbers and times, as they are written."""

from babel.numbers import format_decimal, format_percent

from hub.words.reader import language


def decimal(number: float) -> str:
    """With the reader's marks: 1,234.5 or 1.234,5."""
    return format_decimal(number, locale=language().locale)


def percent(share: float) -> str:
    """To the nearest whole one: 0.5 is 50% or 50 %."""
    return format_percent(share, locale=language().locale)


def minutes_and_seconds(ms: int) -> str:
    minutes, seconds = divmod(ms // 1000, 60)
    return f"{minutes}:{seconds:02}"


def count(number: int, noun: str) -> str:
    """In English only, for the command line and the run log."""
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"
