"""The computer's smart card service, through pyscard."""

import sys
import time
from collections.abc import Collection
from typing import Any

from table_node.errors import NodeError
from table_node.messages import parse_uid

# PC/SC part 3's GET DATA. A type A UID comes in the order that the tag sent it, as from an RC522.
GET_UID = [0xFF, 0xCA, 0x00, 0x00, 0x00]
SUCCESS = [0x90, 0x00]


class NoPyscard(NodeError):
    def __init__(self) -> None:
        needs = " On Linux that needs gcc, python3-dev and libpcsclite-dev."
        super().__init__(
            "PC/SC readers need pyscard; in Rulecraft's folder, run: pip install '.[pcsc]'."
            + (needs if sys.platform == "linux" else "")
        )


class NoService(NodeError):
    """Also a passing state: Windows stops the service when its last reader is unplugged."""

    def __init__(self, detail: str) -> None:
        remedy = "install and start pcscd" if sys.platform == "linux" else "plug in a reader"
        super().__init__(f"The smart card service does not answer ({detail}); {remedy}.")


def pyscard() -> Any:
    try:
        from smartcard import scard
    except ImportError:
        raise NoPyscard from None
    return scard


class Service:
    """One connection, for one thread. After ``NoService``, close it and make another."""

    def __init__(self) -> None:
        self._scard = scard = pyscard()
        result, self._context = scard.SCardEstablishContext(scard.SCARD_SCOPE_USER)
        self._require(result)
        self._states: dict[str, int] = {}
        self._uids: dict[str, str | None] = {}

    def close(self) -> None:
        self._scard.SCardReleaseContext(self._context)

    def readers(self) -> list[str]:
        result, names = self._scard.SCardListReaders(self._context, [])
        if result == self._scard.SCARD_E_NO_READERS_AVAILABLE:
            return []
        self._require(result)
        return list(names)

    def occupied(self, names: Collection[str]) -> dict[str, bool]:
        """Whether something lies on each. It sends nothing to a reader or a card."""
        states = self._wait([(name, self._scard.SCARD_STATE_UNAWARE) for name in names], 0)
        return {name: bool(it & self._scard.SCARD_STATE_PRESENT) for name, it in states.items()}

    def look(self, names: Collection[str], patience_s: float) -> dict[str, str | None]:
        """Wait for a change, then give the UID on each of these readers that is plugged in.

        No other reader is touched: it may hold somebody's bank card or security key.
        """
        scard = self._scard
        asked = [
            (name, self._states.get(name, scard.SCARD_STATE_UNAWARE))
            for name in self.readers()
            if name in names
        ]
        states = self._wait(asked, patience_s)
        gone = scard.SCARD_STATE_UNKNOWN | scard.SCARD_STATE_UNAVAILABLE
        uids = {}
        for name, state in states.items():
            if state & gone:
                continue
            # Always ask: one tag can take another's place between two of the service's polls.
            known = self._uids.get(name) if state == self._states.get(name) else None
            uids[name] = (self._uid(name) or known) if state & scard.SCARD_STATE_PRESENT else None
        self._states, self._uids = states, uids
        return dict(uids)

    def _wait(self, asked: list[tuple[str, int]], patience_s: float) -> dict[str, int]:
        scard = self._scard
        if not asked:
            time.sleep(patience_s)
            return {}
        result, answers = scard.SCardGetStatusChange(self._context, round(patience_s * 1000), asked)
        # A reader that was unplugged just now will be missing from the next list.
        if result in (scard.SCARD_E_TIMEOUT, scard.SCARD_E_UNKNOWN_READER):
            return dict(asked)
        self._require(result)
        return {name: state & ~scard.SCARD_STATE_CHANGED for name, state, _ in answers}

    def _uid(self, name: str) -> str | None:
        """None if the tag has left already, has no UID, or is held by another program."""
        scard = self._scard
        result, card, protocol = scard.SCardConnect(
            self._context,
            name,
            scard.SCARD_SHARE_SHARED,
            scard.SCARD_PROTOCOL_T0 | scard.SCARD_PROTOCOL_T1,
        )
        if result != scard.SCARD_S_SUCCESS:
            return None
        try:
            result, answer = scard.SCardTransmit(card, protocol, GET_UID)
        finally:
            scard.SCardDisconnect(card, scard.SCARD_LEAVE_CARD)
        if result != scard.SCARD_S_SUCCESS or answer[-2:] != SUCCESS:
            return None
        try:
            return parse_uid(bytes(answer[:-2]).hex())
        except ValueError:
            return None

    def _require(self, result: int) -> None:
        if result != self._scard.SCARD_S_SUCCESS:
            raise NoService(self._scard.SCardGetErrorMessage(result).strip(". \r\n"))
