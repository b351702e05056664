"""Every error in JSON has a code that a program can rely on, beside its sentence."""

import json
import urllib.error
import urllib.request

import pytest

from tests.support.processes import HubProcess
from tests.support.programs import PATIENCE_S


def refusal(reply):
    assert reply.json["error"].endswith(".")
    return reply.status_code, reply.json["code"]


@pytest.mark.parametrize(
    ("method", "route", "expected"),
    [
        ("POST", "alerts/9/dismiss", (404, "no_such_alert")),
        ("POST", "tables/t9/blink", (404, "no_such_table")),
        ("POST", "players", (422, "bad_request_body")),
        ("GET", "nothing", (404, "not_found")),
        ("PUT", "alerts", (405, "method_not_allowed")),
    ],
)
def test_a_refusals_code_reaches_the_api(hub, method, route, expected):
    assert refusal(hub.client.open(f"/api/v1/{route}", method=method)) == expected


def test_the_guards_have_codes(hub):
    stranger = hub.app.test_client()
    assert refusal(stranger.get("/api/v1/alerts")) == (401, "not_moderator")
    assert refusal(stranger.post("/sign-in")) == (400, "bad_csrf_token")
    too_large = hub.client.post("/api/v1/players", data=b" " * 2_000_001)
    assert refusal(too_large) == (413, "request_too_large")


def test_a_bug_has_a_code_and_gives_nothing_away(hub, monkeypatch):
    monkeypatch.setitem(hub.app.config, "PROPAGATE_EXCEPTIONS", False)
    monkeypatch.setattr(hub.floor, "blink", lambda name: {}["secret"])
    reply = hub.client.post("/api/v1/tables/t1/blink")
    assert refusal(reply) == (500, "internal_error")
    assert "secret" not in reply.text


def test_a_lost_broker_is_told_in_json_even_to_a_browser(hub, monkeypatch):
    monkeypatch.setattr(hub.app.extensions["hub"], "broker_is_up", lambda: False)
    reply = hub.client.get("/healthz", headers={"Accept": "text/html"})
    assert refusal(reply) == (503, "broker_down")


def test_a_streams_refusal_has_a_code(tmp_path):
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with HubProcess(tmp_path) as hub:
        with pytest.raises(urllib.error.HTTPError) as refused:
            opener.open(f"{hub.url}/stream/console", timeout=PATIENCE_S)
        with refused.value as reply:
            assert (reply.status, json.load(reply)["code"]) == (401, "not_moderator")
