"""Checks the moderator password, and limits how fast anyone can guess it."""

import hashlib
import hmac
import threading
from collections import deque

from flask import request

from hub.web import limits
from hub.web.context import Context
from hub.words import N_

WRONG_PASSWORDS = limits.Limit(
    "wrong_passwords",
    N_("wrong passwords"),
    per_device=10,
    per_address=60,
    seconds=60,
    device=N_("this device"),
)
STALE_TOKENS = 100


class Guesses:
    """It has a lock of its own, so that guesses neither race nor queue for the room's."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._lock = threading.Lock()
        self._window = limits.Window(WRONG_PASSWORDS)
        self._stale: deque[bytes] = deque(maxlen=STALE_TOKENS)

    def is_password(self, typed: str) -> bool:
        with self._lock:
            return self._judge(typed.encode(), limits.device())

    def is_token(self, token: bytes) -> bool:
        """A program that repeats an old password learns nothing, so that counts only once."""
        digest = hashlib.sha256(token).digest()
        with self._lock:
            if digest in self._stale:
                return False
            if self._judge(token, limits.programs()):
                return True
            self._stale.append(digest)
            return False

    def _judge(self, given: bytes, device: str) -> bool:
        """During a wait the right password is refused too, or guessing could simply go on."""
        password = self._context.moderator_password.strip().encode()
        is_right = hmac.compare_digest(given.strip(), password)
        address, now = limits.address(), self._context.room.monotonic()
        if not is_right:
            self._window.spend(device, address, now)
        elif self._context.front.is_proxied or not _is_own_machine(address):
            self._window.check(device, address, now)
        return is_right


def _is_own_machine(address: str) -> bool:
    # SERVER_NAME is the socket's own address here, not a header that a caller could choose.
    return address in ("127.0.0.1", "::1", request.environ["SERVER_NAME"])
