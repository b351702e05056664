"""The files that pages load."""

import mimetypes
import re
from pathlib import Path

import pytest

from tests.support.bench import Bench

HUB = Path(__file__).parents[2] / "hub"


@pytest.fixture
def misled_hub(tmp_path, monkeypatch):
    """As on a Windows whose registry some editor has changed."""
    mimetypes.init()
    for suffix in (".js", ".css", ".svg"):
        monkeypatch.setitem(mimetypes.types_map, suffix, "text/plain")
    bench = Bench(tmp_path / "rulecraft.db")
    yield bench
    bench.log.close()


def test_media_types_do_not_come_from_the_system(misled_hub):
    wanted = {
        "/static/live.js": "text/javascript",
        "/static/theme.css": "text/css",
        "/static/favicon.svg": "image/svg+xml",
        "/bootstrap/static/css/bootstrap.min.css": "text/css",
    }
    client = misled_hub.app.test_client()
    assert {path: client.head(path).mimetype for path in wanted} == wanted


def test_a_template_is_named_after_its_feature():
    """Or after its game, as another package's would be. Only the shell's have no folder."""
    astray = [
        file
        for folder in HUB.rglob("templates")
        for file in folder.rglob("*.html")
        if folder != HUB / "web/templates"
        and file.relative_to(folder).parts[0] not in folder.relative_to(HUB).parts
    ]
    assert astray == []


def test_every_template_that_is_named_exists():
    there = {
        it.relative_to(top).as_posix() for top in HUB.rglob("templates") for it in top.rglob("*")
    }
    sources = (*HUB.rglob("*.py"), *HUB.rglob("*.html"))
    named = {
        it
        for file in sources
        for it in re.findall(r'"(\w+/[\w/-]+\.html)"', file.read_text("utf-8"))
    }
    assert "duels/macros.html" in named
    assert named <= there
