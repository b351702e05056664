"""Keeping a forecast."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class ForecastKept:
    """A finished forecast of a draft, as it was shown."""

    draft: int
    revision: int
    report: dict[str, Any]
