"""Checks the embedded broker's passwords, and limits how fast anyone can guess them."""

import hmac
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

FREE_GUESSES = 10
GUESS_EVERY_S = 1.0
LONGEST_WAIT_S = 3.0  # Within the 4 s for which a node waits.


@dataclass(frozen=True)
class Verdict:
    """``busy`` says nothing of the password. Give any answer only after ``wait_s``."""

    answer: Literal["right", "wrong", "busy"]
    wait_s: float = 0


class SignIns:
    """An address that has used up its guesses waits its turn, so no lock-out outlasts them.

    The right password waits too, or a guesser would take any delay for a no. Only the hub's own
    machine, and an address that has signed in before, are spared that. Behind a proxy anybody may
    come from that machine, so there only the hub itself is, whose password nobody could guess.
    """

    def __init__(
        self, passwords: dict[str, str], now: Callable[[], float], is_proxied: bool = False
    ) -> None:
        self._is_proxied = is_proxied
        self._passwords = passwords
        self._now = now
        self._proven: set[str] = set()
        self._forgiven_at: dict[str, float] = {}  # When an address has all its guesses back.

    def judge(self, user: str, password: str, address: str, is_own_machine: bool) -> Verdict:
        expected = self._passwords.get(user)
        is_right = expected is not None and hmac.compare_digest(
            expected.encode(), password.encode()
        )
        is_spared = is_own_machine or address in self._proven
        if is_right and (user == "hub" if self._is_proxied and is_own_machine else is_spared):
            return Verdict("right")
        now = self._now()
        self._forgiven_at = {who: at for who, at in self._forgiven_at.items() if at > now}
        forgiven_at = self._forgiven_at.get(address, now) + GUESS_EVERY_S
        wait_s = max(0, forgiven_at - now - FREE_GUESSES * GUESS_EVERY_S)
        if wait_s > LONGEST_WAIT_S:
            return Verdict("busy")
        if is_right:
            self._proven.add(address)
            return Verdict("right", wait_s)
        self._forgiven_at[address] = forgiven_at
        return Verdict("wrong", wait_s)
