"""A real pcscd with virtual readers (vsmartcard's vpcd), and the tags that are tapped on them.

vpcd listens on every address and pcscd's socket has a fixed path, so they get a network and
mounts of their own.
"""

import os
import shutil
import socket
import threading
from contextlib import contextmanager, suppress
from pathlib import Path

from tests.support.machines import first_machine
from tests.support.programs import PATIENCE_S, python_package, system_program, wait_for

# Each driver also makes a second slot, "00 01", on the next port.
LEFT, RIGHT = "Left 00 00", "Right 00 00"
PORTS = {LEFT: 4000, RIGHT: 4010}
# What PC/SC part 3 has a reader make up for a MIFARE Ultralight or an NTAG.
ATR = bytes.fromhex("3B8F8001804F0CA0000003060300030000000068")
GET_ATR, GET_UID = b"\x04", bytes.fromhex("FFCA000000")
# With no USB drivers, it leaves any real reader alone.
START = """
mount --bind "$1/run" /run
[ ! -d /usr/lib/pcsc/drivers ] || mount -t tmpfs none /usr/lib/pcsc/drivers
exec "$2" --foreground --config "$1/readers"
"""


@contextmanager
def virtual_readers(folder):
    python_package("smartcard", install="pyscard")
    program = Path(system_program("pcscd"))
    system_program("vpcd-config", str(program.parents[1] / "bin/vpcd-config"))
    link = Path(os.environ["PCSCLITE_CSOCK_NAME"])
    with first_machine() as machine:
        daemon = Pcscd(machine, folder, program)
        link.symlink_to(daemon.socket)
        try:
            daemon.plug(LEFT, RIGHT)
            yield daemon
        finally:
            link.unlink()
            daemon.stop()


class Pcscd:
    def __init__(self, machine, folder, program):
        self._machine, self._folder, self._program = machine, folder, program
        self._process = None
        self.socket = folder / "run/pcscd/pcscd.comm"
        (folder / "readers").mkdir(parents=True)

    def plug(self, *names):
        """Have just these readers. vpcd cannot leave a running pcscd, so this restarts it."""
        self.stop()
        self.socket.parent.mkdir(parents=True)
        driver = self._program.parents[1] / "lib/pcsc/drivers/serial/libifdvpcd.so"
        lines = []
        for name in names:
            # One copy of the driver serves one reader.
            copy = shutil.copy(driver, self._folder / f"{PORTS[name]}.so")
            lines += [f'FRIENDLYNAME "{name.removesuffix(" 00 00")}"']
            lines += [f"DEVICENAME /dev/null:{PORTS[name]}", f"LIBPATH {copy}"]
            lines += [f"CHANNELID {PORTS[name]}", ""]
        (self._folder / "readers/vpcd").write_text("\n".join(lines))
        self._process = self._machine.start(
            system_program("unshare"),
            "--mount",
            "sh",
            "-ec",
            START,
            "sh",
            self._folder,
            self._program,
        )
        wait_for(lambda: self._process.poll() is not None or self.socket.exists(), "pcscd")
        assert self._process.poll() is None

    def stop(self):
        if self._process:
            self._process.kill()
            self._process.wait(PATIENCE_S)
        shutil.rmtree(self._folder / "run", ignore_errors=True)

    def lay(self, name, uid):
        """A tag lies on that reader for the ``with`` block. With no ``uid`` it is a bank card."""

        def connected():
            line = self._machine.socket()
            if line.connect_ex(("127.0.0.1", PORTS[name])) == 0:
                return line
            return line.close()

        return Tag(wait_for(connected, f"{name} to listen"), uid)


class Tag:
    """Speaks vpcd's protocol: two bytes of length, then a control byte or a command."""

    def __init__(self, line, uid):
        self.commands = []
        self._line, self._uid = line, uid
        self._thread = threading.Thread(target=self._answer, daemon=True)

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *_):
        with suppress(OSError):
            self._line.shutdown(socket.SHUT_RDWR)
        self._thread.join(PATIENCE_S)
        self._line.close()

    def _answer(self):
        with suppress(OSError), self._line.makefile("rb") as heard:
            while size := heard.read(2):
                # vpcd sends the length apart, and Nagle holds the rest until that is acknowledged.
                self._line.setsockopt(socket.IPPROTO_TCP, socket.TCP_QUICKACK, 1)
                message = heard.read(int.from_bytes(size))
                if message == GET_ATR:
                    self._send(ATR)
                elif len(message) > 1:
                    self._send(self._reply(message))
                    self.commands.append(message)

    def _reply(self, command):
        if command == GET_UID and self._uid:
            return bytes.fromhex(self._uid.replace(":", "")) + b"\x90\x00"
        return b"\x6a\x81"

    def _send(self, data):
        self._line.sendall(len(data).to_bytes(2) + data)
