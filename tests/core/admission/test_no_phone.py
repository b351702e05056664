"""What the ready list says when no phone gets through."""

from hub import ports
from tests.core.admission.visitors import PUBLIC_URL, Visitor
from tests.support.bench import Bench
from tests.support.phones import words


def remedy(hub):
    problems = hub.get("readiness")["problems"]
    return next((it["remedy"] for it in problems if it["check"] == "phones"), None)


def test_in_a_room_it_offers_each_other_address_a_hotspot_and_a_server(monkeypatch):
    monkeypatch.setattr(ports, "room_addresses", lambda host: ["10.8.0.2", "192.168.8.2"])
    hub = Bench()
    first, _, advice = words(hub.client.get("/ready").text).partition("Nothing opens on the phone?")
    assert "10.8.0.2" in first
    assert "10.8.0.2" not in advice
    assert all(it in advice for it in ("192.168.8.2", "firewall", "hotspot", "--public-url"))
    assert all(it in remedy(hub) for it in ("another address", "firewall", "hotspot", "server"))


def test_on_a_server_only_a_phone_with_the_code_counts(hub):
    page = hub.client.get("/ready").text
    assert (f"{PUBLIC_URL}/healthz" in page, "hotspot" in page) == (True, False)
    assert not Visitor(hub).is_in
    assert "mobile data" in remedy(hub)
    Visitor(hub, "127.0.0.1").scan()
    assert remedy(hub) is None
