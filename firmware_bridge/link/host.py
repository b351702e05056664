"""Keeps a session going over a serial port that may come and go."""

import logging
import threading
import time

import serial

from firmware_bridge.link import usb
from firmware_bridge.link.session import Session
from firmware_bridge.ports import Listener

log = logging.getLogger(__name__)

REOPEN_EVERY_S = 0.5
LEAVE_WITHIN_S = 0.5


class Host:
    """The listener is called from a thread of the host's own, between ``start`` and ``stop``."""

    def __init__(self, port: str, listener: Listener) -> None:
        self.session = Session(listener, time.monotonic)
        self._port = port
        self._stopping = threading.Event()
        self._thread: threading.Thread | None = None

    def start(self) -> None:
        self._stopping.clear()
        self.session.listening = True
        self.session.lost(None)
        self._thread = threading.Thread(target=self._run, name="bridge", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        if self._thread:
            self._thread.join(2)

    def _run(self) -> None:
        while not self._stopping.is_set():
            try:
                with usb.open_port(usb.find(self._port)) as port:
                    self._serve(port)
            except usb.BridgeError as error:
                self.session.lost(str(error), error.code)
            except Exception:  # A port that vanishes raises termios.error as well as OSError.
                log.debug("The bridge's link broke.", exc_info=True)
                self.session.lost("The link to the Pico broke; check its USB cable.")
            self._stopping.wait(REOPEN_EVERY_S)

    def _serve(self, port: serial.Serial) -> None:
        self.session.opened()
        while not self._stopping.is_set():
            self._exchange(port)
        deadline = time.monotonic() + LEAVE_WITHIN_S
        while not self.session.is_settled and time.monotonic() < deadline:
            self.session.leave()
            self._exchange(port)

    def _exchange(self, port: serial.Serial) -> None:
        data = port.read(1)  # Waits for a byte, or for the port's short timeout.
        if reply := self.session.exchange(data + port.read(port.in_waiting)):
            port.write(reply)
