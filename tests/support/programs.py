"""System programs, ports and waiting, for tests that use real processes."""

import importlib.util
import os
import shutil
import socket
import sys
import time
from collections import deque
from pathlib import Path

import pytest

# Only a hang outlasts this. A starved machine makes a run slow, and does not fail it.
PATIENCE_S = int(os.getenv("PATIENCE_S", "100"))
ROOT = Path(__file__).parents[2]
# Below those that a system hands out for port 0 and for outgoing connections.
PORTS = range(20_000, 32_768)
_claims = deque()


def system_program(*names):
    """The path of the first of ``names`` found. Without one, skip; but fail in CI."""
    search = os.pathsep.join([os.environ.get("PATH", ""), "/usr/sbin", "/usr/local/sbin"])
    for name in names:
        if path := shutil.which(name, path=search):
            return path
    return _missing(f"{names[0]} is not installed")


def python_package(name, install=None):
    """Likewise for a package that the test extra cannot hold: it needs a Pi, or a compiler."""
    if not importlib.util.find_spec(name):
        _missing(f"{name} is not installed (pip install {install or f'--no-deps {name}'})")


def _missing(reason):
    if os.environ.get("CI", "").lower() == "true":
        pytest.fail(f"{reason}, and CI must run every test")
    pytest.skip(reason)


def our_command(name):
    """The installed ``rulecraft`` or ``rulecraft-node`` beside the running Python."""
    return shutil.which(name, path=str(Path(sys.executable).parent))


def tuned_hub(folder, *lines):
    """A ``rulecraft`` command that runs these lines of Python first."""
    start = [f"#!{sys.executable}", "import sys", f"sys.path.append({str(ROOT)!r})"]
    program = folder / "rulecraft"
    program.write_text("\n".join([*start, *lines, "from hub import cli", "cli.main()", ""]))
    program.chmod(0o700)
    return program


def free_port():
    """One that stays free while its server starts, or is down.

    Holding the UDP port of the same number keeps other test processes off it.
    """
    if len(_claims) > 50:
        _claims.popleft().close()
    for port in PORTS:
        claim = socket.socket(type=socket.SOCK_DGRAM)
        try:
            claim.bind(("127.0.0.1", port))
            socket.create_server(("127.0.0.1", port)).close()
        except OSError:
            claim.close()
        else:
            _claims.append(claim)
            return port
    pytest.fail("no port is free")


def wait_for(condition, what="the condition", timeout=PATIENCE_S):
    """Poll until ``condition`` returns something true, and return that."""
    began = time.monotonic()
    while not (result := condition()):
        if (waited := time.monotonic() - began) > timeout:
            pytest.fail(f"gave up waiting for {what}")
        time.sleep(min(0.02 + waited / 10, 0.1))  # Asking takes CPU from what is awaited.
    return result


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
