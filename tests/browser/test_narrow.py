"""No page is wider than the narrowest phone, even with the longest names."""

import pytest

from tests.support.bench import new_uid
from tests.support.pages import too_wide
from tests.tour.scenes import ANY_TIME, CLASSES, COMPLAINTS, LONG_NAMES, SET_UP

CUT_SHORT = "all => all.filter(it => it.scrollWidth > it.clientWidth).map(it => it.textContent)"
PAGES = [
    *ANY_TIME,
    *(it for it in SET_UP if not it.startswith("/print/")),
    *("/duels/1", "/duels/1/amend", "/desk#1", "/people#1", "/drafts/1", "/virtual-table"),
    *("/virtual-table/cards", "/play", "/rules", "/feedback", "/poll", "/table", "/wiki/1"),
]


@pytest.mark.long
def test_no_page_scrolls_sideways_at_320_px(hub, visit):
    for name, klass in zip(LONG_NAMES, CLASSES * 2, strict=True):
        hub.post("players", {"name": name, "class": klass, "badge": new_uid()})
    hub.post("game/start")
    for loser in range(2, 7):
        hub.post("duels", {"a": 1, "b": loser, "rounds": [{"a": {"red": 5}, "b": {"blue": 1}}]})
    for text in COMPLAINTS:
        hub.post("complaints", {"text": text})
    changes = [{"template": it} for it in ("refill", "trading", "teams", "class-change")]
    hub.post("drafts", {"title": LONG_NAMES[-1]})
    hub.post("drafts/1/changes", {"template": "house-rule", "text": LONG_NAMES[-1]})
    hub.post("patches", {"title": LONG_NAMES[-1], "changes": changes})
    hub.post("wiki/games")
    page = visit("/log", viewport={"width": 320, "height": 568})

    def faults(paths):
        return [(path, it) for path in paths if page.goto(path) for it in too_wide(page)]

    assert faults(PAGES) == []
    hub.post("game/end")
    assert faults(["/", "/console", "/debrief", "/games"]) == []
    for language in ("de", "fr"):  # The longest.
        page.goto(f"/language?choose={language}")
        assert faults(["/virtual-table", "/debrief", "/balance"]) == []
        assert page.locator(".stage-tabs span, .rates bdi").evaluate_all(CUT_SHORT) == []
