"""Devices, which have no account: telling them apart, and how often each may act."""

import hashlib
import ipaddress
import math
import secrets
from collections import Counter, deque
from contextlib import suppress
from dataclasses import dataclass, replace

from flask import current_app, g, request, session

from hub.web.context import hub
from hub.web.refusals import Refusal
from hub.words import N_, _, ngettext

MAX_ACTS = 20_000
# Behind a proxy a whole campus may be one address, so it gets at least this many phones' share.
PHONES_AT_AN_ADDRESS = 100
# Set by hub/core/people/phones.py. It outlasts the session.
GUEST_COOKIE = "rulecraft-cards"


@dataclass(frozen=True)
class Limit:
    """An address gets enough for a class behind one router. It holds when cookies are cleared."""

    name: str
    what: str  # The acts that it counts, in the plural, marked with ``N_``.
    per_device: int
    per_address: int
    seconds: int
    device: str = N_("this phone")


class TooOften(Refusal):
    def __init__(self, most: int, what: str, source: str, wait: int) -> None:
        sentence = ngettext(
            "That is %(most)s %(what)s from %(source)s already; try again in %(num)s second.",
            "That is %(most)s %(what)s from %(source)s already; try again in %(num)s seconds.",
            wait,
            most=most,
            what=_(what),
            source=_(source),
        )
        super().__init__(429, "too_many_requests", sentence, retry_after=wait)


class Window:
    """Who acted in the last ``seconds``. It keeps ``MAX_ACTS`` at most, from any crowd."""

    def __init__(self, limit: Limit) -> None:
        self._limit = limit
        self._acts: deque[tuple[float, tuple[str, str]]] = deque()
        self._counts: Counter[str] = Counter()

    def check(self, device: str, address: str, now: float) -> None:
        limit = self._limit
        while self._acts and (
            self._acts[0][0] <= now - limit.seconds or len(self._acts) >= MAX_ACTS
        ):
            for who in self._acts.popleft()[1]:
                self._counts[who] -= 1
                if not self._counts[who]:
                    del self._counts[who]
        for who, most, source in (
            (device, limit.per_device, limit.device),
            (address, limit.per_address, N_("this network")),
        ):
            if self._counts[who] >= most:
                oldest = next(when for when, actors in self._acts if who in actors)
                wait = math.ceil(oldest + limit.seconds - now)
                raise TooOften(most, limit.what, source, wait)

    def spend(self, device: str, address: str, now: float) -> None:
        self.check(device, address, now)
        self._acts.append((now, (device, address)))
        self._counts.update((device, address))


def device_secret() -> str:
    """The session holds it until the guest cookie does, and for a client that keeps only that."""
    kept = request.cookies.get(GUEST_COOKIE)
    return kept or str(session.setdefault("device", secrets.token_hex(16)))


def device() -> str:
    """A digest, so that the log may keep it."""
    return hashlib.sha256(device_secret().encode()).hexdigest()


def address() -> str:
    """On the internet one subscriber has a whole IPv6 network, so that counts as one address."""
    given = request.remote_addr or ""
    if hub().front.is_proxied and ":" in given:
        with suppress(ValueError):
            ip = ipaddress.IPv6Address(given)
            return str(ip.ipv4_mapped or ipaddress.IPv6Network((int(ip), 64), strict=False))
    return given


def programs() -> str:
    """Programs keep no cookie, so those at one address are one device."""
    return f"programs at {address()}"


def spend(limit: Limit) -> None:
    """Count this request, or refuse it. Call under the room's lock, which guards the counts."""
    _window(limit).spend(*_caller(), hub().room.monotonic())


def check(limit: Limit) -> None:
    """Refuse this request if the limit is used up, but do not count it."""
    _window(limit).check(*_caller(), hub().room.monotonic())


def _caller() -> tuple[str, str]:
    """As a device and an address. Nobody else's acts count against one whom the gate knows."""
    if member := g.get("member"):
        return member, f"address of {member}"
    return programs() if hub().front.url and not request.cookies else device(), address()


def _window(limit: Limit) -> Window:
    if hub().front.is_proxied:
        shared = max(limit.per_address, limit.per_device * PHONES_AT_AN_ADDRESS)
        limit = replace(limit, per_address=shared)
    window: Window = current_app.extensions.setdefault(f"limit:{limit.name}", Window(limit))
    return window
