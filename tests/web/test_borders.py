"""Templates and scripts keep the borders that import-linter holds for Python."""

import re
from pathlib import Path

import pytest

HUB = Path(__file__).parents[2] / "hub"
GAMES = [it for it in (HUB / "games").iterdir() if (it / "plugin.py").exists()]


def assets(folder):
    places = [it for kind in ("templates", "static") for it in folder.rglob(kind)]
    return {it.relative_to(place).as_posix() for place in places for it in place.rglob("*.*")}


@pytest.mark.parametrize("game", GAMES, ids=lambda it: it.name)
def test_nothing_outside_a_game_names_its_templates_or_scripts(game):
    own = assets(game)
    assert own
    others = [it for it in HUB.rglob("*.*") if it.suffix in (".py", ".html", ".js", ".css")]
    named = {
        (it.relative_to(HUB).as_posix(), name)
        for it in others
        if game not in it.parents
        for name in re.findall(
            r"""["'](?:/static/|\./)?([\w/-]+\.\w+)["']""", it.read_text("utf-8")
        )
        if name in own
    }
    assert named == set()
