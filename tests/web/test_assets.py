"""The files that pages load."""

import mimetypes

import pytest

from tests.support.bench import Bench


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
