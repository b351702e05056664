"""The demo's moderator answers the bots, and gives way to a visitor."""

import pytest

from hub.games.rulecraft.bots.desk_requests import BROKE, LONELY
from hub.games.rulecraft.bots.moderator import ANSWERS, FREEZE_S, Moderator


class Watch:
    def __init__(self, hub):
        self.hub, self.moderator = hub, Moderator(hub, 1, lambda: hub.now)

    def after(self, seconds):
        self.hub.now += seconds
        self.moderator.glance(self.hub.get("game"))
        game = self.hub.get("game")
        return game["patch"], game["phase"]


@pytest.fixture
def watch(hub):
    return Watch(hub)


def test_it_answers_each_complaint_once_a_visitor_has_had_the_chance(hub, watch):
    for number, text in enumerate(ANSWERS):
        hub.post("complaints", {"text": text})
        assert watch.after(110) == (number, "running")
        assert watch.after(10) == (number + 1, "frozen")
        assert watch.after(FREEZE_S) == (number + 1, "running")
    hub.post("complaints", {"text": "Thieves are weak."})
    assert watch.after(600) == (len(ANSWERS), "running")
    assert {it["patch"] for it in hub.get("complaints")} == {None, 1, 2, 3, 4}


def test_it_retires_once_a_visitor_has_opened_a_draft(hub, watch):
    hub.post("complaints", {"text": BROKE})
    hub.post("drafts")
    watch.after(1)
    hub.post("drafts/1/discard")
    assert watch.after(600) == (0, "running")


def test_it_retires_once_a_visitor_has_published(hub, watch):
    hub.post("complaints", {"text": LONELY})
    hub.post("patches", {"title": "Mine", "changes": [{"template": "refill"}]})
    hub.post("game/resume")
    assert watch.after(600) == (1, "running")


@pytest.mark.parametrize(
    ("route", "body", "patch"),
    [
        ("game/pause", None, 1),
        ("patches", {"title": "Mine", "changes": [{"template": "refill"}]}, 2),
    ],
)
def test_it_does_not_end_a_visitors_freeze(hub, watch, route, body, patch):
    hub.post("complaints", {"text": BROKE})
    watch.after(120)
    hub.post(route, body)
    assert watch.after(FREEZE_S) == (patch, "frozen")


def test_it_waits_for_a_visitor_at_a_table(hub, watch, ana):
    hub.post("complaints", {"text": BROKE})
    hub.now += 120
    hub.table("virtual").tap("a", ana)
    assert watch.after(0) == (0, "running")


def test_it_answers_in_the_rooms_language(hub, watch):
    hub.post("game/settings", {"language": "de"})
    hub.post("complaints", {"text": "Wir wollen Gilden."})
    assert watch.after(120) == (1, "frozen")
    assert hub.get("rulesets/1")["title"] == "Gilden"
