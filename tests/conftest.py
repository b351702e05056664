import os

import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("tests.support")

from tests.support.bench import Bench  # noqa: E402
from tests.support.cheap_refusals import require_cheap_refusals  # noqa: E402
from tests.support.compiled_once import share_url_builders  # noqa: E402
from tests.support.seeded import seed_card_games  # noqa: E402

share_url_builders()
require_cheap_refusals()
settings.register_profile(
    "untimed",
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
    derandomize="CI" in os.environ,
)
settings.load_profile("untimed")


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="also run the tests marked slow")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--slow"):
        config.hook.pytest_deselected(items=[it for it in items if it.get_closest_marker("slow")])
        items[:] = [it for it in items if not it.get_closest_marker("slow")]


def pytest_runtest_setup():
    """Before any fixture, so that no test's cards depend on which tests ran earlier."""
    seed_card_games()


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
