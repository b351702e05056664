import gc
import logging
import os
import secrets
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from functools import cache

import ifaddr
import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("tests.support")
# Containers often set this, and then every worker and every command compiles everything again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
# No test may reach this computer's own pcscd. The library reads this once in a process.
os.environ["PCSCLITE_CSOCK_NAME"] = f"{tempfile.gettempdir()}/pcscd-{secrets.token_hex(8)}"

from tests.support.bench import Bench  # noqa: E402
from tests.support.compiled_once import compile_once  # noqa: E402
from tests.support.scratch import compile_a_share, keep_folders_in_memory  # noqa: E402
from tests.support.seeded import seed_card_games  # noqa: E402
from tests.support.short_locks import require_short_locks  # noqa: E402
from tests.support.warm.popen import ColdPopen, ServedPopen  # noqa: E402
from tests.support.warm.server import fork_server  # noqa: E402

ON_REQUEST = ("long", "slow")

compile_once()
ifaddr.get_adapters = cache(ifaddr.get_adapters)  # Most pages ask, and it takes a millisecond.
require_short_locks()
settings.register_profile(
    "untimed",
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
    derandomize="CI" in os.environ,
)
settings.load_profile("untimed")


def pytest_addoption(parser):
    for mark in ON_REQUEST:
        parser.addoption(f"--{mark}", action="store_true", help=f"also run the tests marked {mark}")
    parser.addoption("--cold", action="store_true", help="start every command in a new Python")


def pytest_configure(config):
    if sys.platform != "linux" or hasattr(config, "workerinput"):
        return
    if not config.getoption("--slow"):  # Wine's folders are too large.
        keep_folders_in_memory()
    if not config.getoption("--cold"):
        stack = ExitStack()
        stack.enter_context(fork_server())
        config.add_cleanup(stack.close)


@pytest.hookimpl(wrapper=True)
def pytest_collection(session):
    """Modules and tests last the whole run, so the collector need never look at them."""
    gc.disable()
    try:
        compile_a_share(session.config)
        return (yield)
    finally:
        gc.freeze()
        gc.set_threshold(20_000)
        gc.enable()


def pytest_collection_modifyitems(config, items):
    for mark in ON_REQUEST:
        if not config.getoption(f"--{mark}"):
            config.hook.pytest_deselected(items=[it for it in items if it.get_closest_marker(mark)])
            items[:] = [it for it in items if not it.get_closest_marker(mark)]


def pytest_runtest_setup(item):
    """Before any fixture, so that no test depends on which tests ran earlier."""
    seed_card_games()
    logging.getLogger("hub").setLevel(logging.NOTSET)  # A hub that ran in this process set it.
    subprocess.Popen = ColdPopen if item.get_closest_marker("cold") else ServedPopen


@pytest.fixture
def new_hub(tmp_path):
    """A hub before the start."""
    bench = Bench(tmp_path / "rulecraft.db")
    yield bench
    bench.log.close()


@pytest.fixture
def hub(new_hub):
    new_hub.post("game/start")
    return new_hub


@pytest.fixture(params=["slot", "flat"])
def table(request, hub):
    return hub.table(flat=request.param == "flat")


@pytest.fixture
def ana(hub):
    return hub.player("fighter", name="Ana")


@pytest.fixture
def bo(hub):
    return hub.player("thief", name="Bo")


@pytest.fixture
def wizard(hub):
    return hub.player("wizard", name="Wen")


@pytest.fixture
def thief(hub):
    return hub.player("thief", name="Tam")
