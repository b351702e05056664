"""What the readers' code is handed. Imported only for type checks: MicroPython has no typing."""

from typing import Protocol

Frame = bytes | bytearray


class Clock(Protocol):
    def now_ms(self) -> int:
        """Monotonic, and it never wraps."""

    def sleep_us(self, us: int) -> None: ...


class Rc522Bus(Protocol):
    def transfer(self, data: Frame, /) -> Frame:
        """One SPI frame, which may read many registers or write many bytes to one.

        The next transfer may overwrite the answer.
        """

    def read(self, register: int) -> int: ...

    def write(self, register: int, value: int) -> None: ...

    def set_reset(self, high: bool) -> None: ...


class Pn5180Bus(Protocol):
    def transfer(self, data: Frame, /) -> Frame:
        """One SPI frame, with the chip selected throughout. The next may overwrite the answer."""

    def busy(self) -> bool: ...

    def set_reset(self, high: bool) -> None: ...


class TrayReader(Protocol):
    """A reader chip under a tray. Each method may raise ``ReaderFault``."""

    flat: bool
    rest_ms: int  # How long it may be left alone between polls.

    def reset(self) -> None:
        """Reset and set up the chip. Tags that it knew of must not be reported afresh."""

    def check(self) -> None:
        """Make sure, cheaply, that the chip is still there and still set up."""

    def poll(self) -> list[bytes] | None:
        """The UIDs that have just passed, or all that lie on a flat tray. None is no news."""


class Listener(Protocol):
    def tags(self, tray: str, flat: bool, uids: list[bytes]) -> None: ...

    def health(self, tray: str, status: str) -> None: ...
