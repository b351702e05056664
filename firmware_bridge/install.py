"""Copies the firmware onto a Pico with mpremote, and waits for it to answer."""

import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from firmware_bridge.link import usb
from firmware_bridge.link.host import Host
from firmware_bridge.link.session import Session
from firmware_bridge.pico import VERSION
from firmware_bridge.versions import differs

PACKAGE = Path(__file__).parent
MAIN = PACKAGE / "pico" / "main.py"
_SHIPPED = ["__init__.py", "pins.py", "link/__init__.py", "link/frames.py", "readers/*.py"]
COPY_WITHIN_S = 180
ANSWER_WITHIN_S = 15

# Runs on the board. main.py goes first and returns last, so half a copy never starts.
_PREPARE = """
import os, sys
if sys.platform != 'rp2':
    raise ValueError('not a Pico')
def names(folder):
    return [entry[0] for entry in os.ilistdir(folder) if entry[0][0] != '.']
def remove(path):
    if os.stat(path)[0] & 0x4000:
        for name in names(path):
            remove(path + '/' + name)
        os.rmdir(path)
    else:
        os.remove(path)
here = names('.')
if 'main.py' in here:
    with open('main.py', 'rb') as main:
        is_ours = b'firmware_bridge.pico' in main.read(512)
    if is_ours:
        os.remove('main.py')
    else:
        name = 'main.py.old'
        while name in here:
            name += '.old'
        os.rename('main.py', name)
        print('kept as', name)
if 'firmware_bridge' in here:
    remove('firmware_bridge')
for folder in FOLDERS:
    os.mkdir(folder)
"""


def firmware_files() -> dict[str, list[Path]]:
    """What goes into each folder of the board, parents first. ``MAIN`` goes to its root."""
    folders: dict[str, list[Path]] = {}
    for pattern in [*_SHIPPED, "pico/*.py"]:
        for file in sorted(set(PACKAGE.glob(pattern)) - {MAIN}):
            folders.setdefault(file.parent.relative_to(PACKAGE.parent).as_posix(), []).append(file)
    return folders


def install(port: str) -> list[str]:
    """Return what there is to tell, a sentence a line. Raises ``BridgeError``."""
    device = usb.find(port)
    usb.open_port(device).close()  # mpremote would not say why it cannot.
    output = _copy(device)
    report = [
        f"The board's own main.py is {line.strip()}."
        for line in output.splitlines()
        if line.startswith("kept as ")
    ]
    firmware, kinds = _first_answer(device)
    report.append(f"Firmware {firmware} is running on {device}.")
    for tray in "ab":
        found = kinds[tray].upper() if tray in kinds else "no reader answers; check its wiring"
        report.append(f"Tray {tray}: {found}.")
    return report


def update(port: str) -> list[str]:
    """Like ``install``, but leaves a board that has this firmware, or one of somebody's own."""
    device = usb.find(port)
    with _listening(device) as session:
        while not ((firmware := session.firmware) or session.trouble):  # Within about 3 s.
            time.sleep(0.05)
    if firmware and not differs(firmware, VERSION):
        return [f"Firmware {firmware} stays on {device}."]
    return install(device)


def _copy(device: str) -> str:
    folders = firmware_files()
    steps = ["connect", f"port:{device}", "exec", f"FOLDERS = {list(folders)}{_PREPARE}"]
    for folder, files in folders.items():
        steps += ["+", "cp", *map(str, files), f":{folder}/"]
    steps += ["+", "cp", str(MAIN), ":main.py"]
    try:
        done = subprocess.run(
            [sys.executable, "-m", "mpremote", *steps],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            errors="replace",
            timeout=COPY_WITHIN_S,
        )
    except subprocess.TimeoutExpired:
        raise usb.BridgeError(f"{device} stopped answering; replug it and try again.") from None
    if "ValueError: not a Pico" in done.stdout:
        raise usb.BridgeError(f"The board on {device} is not a Pico; name the Pico's port.")
    if done.returncode:
        cause = done.stdout.strip().rpartition("\n")[2]
        raise usb.BridgeError(
            f"Could not copy the firmware to {device} ({cause}); "
            "check that the board has MicroPython, replug it and try again."
        )
    return done.stdout


class _Deaf:
    def tags(self, tray: str, flat: bool, uids: list[bytes]) -> None: ...

    def health(self, tray: str, status: str) -> None: ...


@contextmanager
def _listening(device: str) -> Iterator[Session]:
    host = Host(device, _Deaf())
    host.start()
    try:
        yield host.session
    finally:
        host.stop()


def _first_answer(device: str) -> tuple[str, dict[str, str]]:
    # mpremote leaves the board at its prompt, and a host starts the firmware from there.
    with _listening(device) as session:
        deadline = time.monotonic() + ANSWER_WITHIN_S
        while time.monotonic() < deadline:
            if firmware := session.firmware:
                return firmware, session.kinds
            time.sleep(0.05)
    raise usb.BridgeError(
        f"The firmware is on {device} but does not start; "
        "put the newest MicroPython on the board and try again."
    )
