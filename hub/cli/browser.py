"""Opens a page in the desktop's browser, and never in the terminal that the hub runs in."""

import os
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager


def is_at_desktop() -> bool:
    """Whether a person typed the command at this machine: no service, script or remote shell."""
    at_terminal = all(it is not None and it.isatty() for it in (sys.stdin, sys.stdout))
    return at_terminal and not os.getenv("SSH_CONNECTION")


@contextmanager
def browser_at(url: str) -> Iterator[None]:
    # A process of its own, because ``webbrowser`` waits for some browsers to quit. With no TERM
    # it offers no text browser, and in a new session Ctrl-C does not close the user's windows.
    opener = subprocess.Popen(
        [sys.executable, "-I", "-m", "webbrowser", url],
        env={name: value for name, value in os.environ.items() if name != "TERM"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    try:
        yield
    finally:
        has_desktop = os.getenv("DISPLAY") or os.getenv("WAYLAND_DISPLAY")
        if sys.platform == "linux" and not has_desktop and opener.poll() is None:
            os.killpg(opener.pid, signal.SIGKILL)  # BROWSER named one that nobody can see.
        opener.kill()
        opener.wait()
