"""Hiding the balance."""

from dataclasses import dataclass


@dataclass(frozen=True)
class BalanceHidden:
    """The teacher hides the balance view and forecasts until the debrief, or shows them again."""

    hidden: bool
