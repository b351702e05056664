"""Random rulesets and random play, held to the reference. A failure's seed is in its name."""

from random import Random

import pytest

from tests.games.rulecraft.triggers.twins import Twins, load_the_dice


def seeds(quick, slow):
    more = [pytest.param(it, marks=pytest.mark.slow) for it in range(quick, slow)]
    return pytest.mark.parametrize("seed", [*range(quick), *more])


@pytest.fixture(autouse=True)
def _loaded_dice(monkeypatch):
    load_the_dice(monkeypatch)


@seeds(8, 150)
def test_the_hub_agrees_with_the_reference_and_with_its_own_replay(new_hub, seed):
    twins = Twins(new_hub, Random(seed))
    for _ in range(40):
        twins.step()
    live = new_hub.everything(), new_hub.get("owed")
    new_hub.restart()
    assert (new_hub.everything(), new_hub.get("owed")) == live
    for _ in range(5):
        twins.step()
