"""One of our commands, and how a forked process turns into it."""

import os
import runpy
import signal
import sys
import warnings
from dataclasses import dataclass
from pathlib import Path

SCRIPTS = {"rulecraft", "rulecraft-node"}
MODULES = {
    "hub.core.tables.mqtt.broker_process",
    "hub.games.rulecraft.forecast.worker",
    "tests.support.modelled_pi",
}


@dataclass
class Job:
    """``argv[0]`` is a script's path or one of ``MODULES``."""

    argv: list[str]
    folder: str
    environment: dict[str, str]
    new_session: bool
    new_group: bool

    def take_over(self, streams, keep=2):
        """Leave this process as ``exec`` would, with these as descriptors 0, 1 and 2."""
        if self.new_session:
            os.setsid()
        elif self.new_group:
            os.setpgid(0, 0)
        for number, stream in enumerate(streams):
            os.dup2(stream, number)
        os.closerange(3, keep)
        os.closerange(keep + 1, os.sysconf("SC_OPEN_MAX"))
        signal.signal(signal.SIGINT, signal.default_int_handler)
        for number in (signal.SIGTERM, signal.SIGCHLD):
            signal.signal(number, signal.SIG_DFL)
        os.chdir(self.folder)
        os.environ.clear()
        os.environ.update(self.environment)
        sys.argv = self.argv
        sys.stdin, sys.stdout, sys.stderr = map(_reopened, (sys.stdin, sys.stdout, sys.stderr))

    def run(self):
        if self.argv[0] not in MODULES:
            runpy.run_path(self.argv[0], run_name="__main__")
            return
        warnings.filterwarnings("ignore", category=RuntimeWarning, module="runpy")  # "Loaded."
        runpy.run_module(self.argv[0], run_name="__main__")


def argv_of(command):
    """What ``sys.argv`` would be, or None if this is not one of our commands."""
    program, *rest = map(os.fspath, command)
    if program == sys.executable:
        match rest[1:] if rest[:1] == ["-P"] else rest:
            case ["-m", module, *arguments] if module in MODULES:
                return [module, *arguments]
    elif (script := Path(program)).name in SCRIPTS and script.is_absolute():
        with script.open("rb") as file:
            if file.readline().startswith(os.fsencode(f"#!{Path(sys.executable).parent}/python")):
                return [program, *rest]
    return None


def _reopened(old):
    """Python chooses a stream's buffering by what it is joined to."""
    number = old.fileno()
    by_line = number == 2 or os.isatty(number)
    how = {"encoding": old.encoding, "errors": old.errors, "closefd": False}
    return os.fdopen(number, old.mode, 1 if by_line else -1, **how)
