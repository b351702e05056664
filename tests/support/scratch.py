"""What a run writes for its own speed: compiled modules, and tests' folders in memory."""

import os
from contextlib import suppress
from importlib import import_module

import pytest

MEMORY = "/dev/shm"
ROOM_BYTES = 2**30


def compile_a_share(config):
    """Left to collect side by side, the workers would each compile every test file."""
    if not hasattr(config, "workerinput") or config.args_source != config.ArgsSource.TESTPATHS:
        return
    place, workers = int(config.workerinput["workerid"][2:]), config.workerinput["workercount"]
    for file in sorted(config.rootpath.glob("tests/**/test_*.py"))[place::workers]:
        with suppress(Exception, pytest.skip.Exception):  # Collecting it will say what is wrong.
            import_module(".".join(file.relative_to(config.rootpath).with_suffix("").parts))


def keep_folders_in_memory():
    """Where there is room, and programs may run there. Then no commit waits for a disk."""
    if os.access(MEMORY, os.W_OK):
        disk = os.statvfs(MEMORY)
        if disk.f_bavail * disk.f_frsize > ROOM_BYTES and not disk.f_flag & os.ST_NOEXEC:
            os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", MEMORY)
