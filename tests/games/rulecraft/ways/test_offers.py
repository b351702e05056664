"""Each way is led through its own steps, and offered nothing that it does not use."""

import re

import pytest

from hub.web.navigation import Link
from tests.games.rulecraft.ways.test_question import answer
from tests.support.phones import Phone, words

HARDWARE = r"tables?|trays?|badges?|tags?|(?<!This )kit|broker"
UNUSED = {
    "phones": HARDWARE + r"|stickers?|at the desk|Hand over",
    "phones-and-chips": HARDWARE,
    "paper": HARDWARE + r"|scan|QR|by phone",
}
# The question names every way, and the others speak of a moderator's own phone or of a card game.
EXEMPT = ("/room", "/invite", "/wiki/settings", "/api/", "/static/", "/support")


def reachable(hub, *paths):
    """What is said on every page to which links and printouts' buttons lead."""
    said, waiting = {}, [*paths]
    while waiting:
        path = waiting.pop()
        if path in said or path.startswith(EXEMPT):
            continue
        reply = hub.client.get(path)
        assert reply.status_code == 200, path
        markup = " ".join(reply.json["parts"].values()) if reply.is_json else reply.text
        if reply.mimetype not in ("text/html", "application/json"):
            markup = ""
        labels = re.findall(r'(?:placeholder|aria-label|alt)="([^"]*)"', markup)
        said[path] = " ".join([words(markup.replace("<", " <")), *labels])
        waiting += re.findall(r'<(?:a [^>]*href|form class="panel" action)="(/[^"#?.]*)"', markup)
    return said


@pytest.mark.parametrize("way", UNUSED)
def test_no_page_speaks_of_what_the_room_does_not_use(new_hub, way):
    def mentions(*paths):
        said = reachable(new_hub, *paths)
        assert len(said) > 15
        pattern = rf".{{0,40}}\b(?:{UNUSED[way]})\b.{{0,20}}"
        return {
            it: found for it, text in said.items() if (found := re.findall(pattern, text, re.I))
        }

    new_hub.table()  # Last term's, which is now offline.
    new_hub.wait(10)
    answer(new_hub, way)
    assert mentions("/ready") == {}
    for name in ("Ana", "Bo"):
        new_hub.post("players", {"name": name, "class": "fighter"})
    new_hub.post("game/start")
    new_hub.post("duels", {"a": 1, "b": 2, "rounds": [{"a": {"red": 2}, "b": {"red": 1}}]})
    new_hub.post("drafts")  # Its page has the sentence of every template.
    assert mentions("/drafts/1") == {}
    new_hub.post("game/end")
    assert mentions("/console", "/people/1") == {}


@pytest.mark.parametrize("way", UNUSED)
def test_every_address_keeps_working(new_hub, way):
    answer(new_hub, way)
    for link in new_hub.app.extensions["hub"].menu:
        assert new_hub.client.get(link.path).status_code == 200
    assert Phone(new_hub).submit("join", name="Ana", **{"class": "thief"}).status_code == 303


def steps(hub):
    page = hub.client.get("/ready").text
    return {name: bool(done) for done, name in re.findall(r'step (done)?" data-key="(.+?)"', page)}


def test_phones_alone_have_three_steps_and_the_hub_ticks_those_that_it_can_see(new_hub):
    answer(new_hub, "phones")
    assert steps(new_hub) == {"projector": False, "join": False, "explain": False}
    new_hub.client.get("/projector")
    for name in ("Ana", "Bo"):
        Phone(new_hub).submit("join", name=name, **{"class": "thief"})
    assert steps(new_hub) == {"projector": True, "join": True, "explain": False}
    assert new_hub.get("readiness")["ready"]


def test_paper_is_ready_with_two_names(new_hub):
    answer(new_hub, "paper")
    assert [*steps(new_hub)] == ["list", "sheets", "bags", "projector", "explain"]
    for name in ("Ana", "Bo"):
        new_hub.post("players", {"name": name, "class": "thief"})
    assert new_hub.get("readiness")["ready"]


@pytest.mark.parametrize("way", [*UNUSED, "tables"])
def test_every_problem_is_under_one_step(new_hub, way):
    answer(new_hub, way)
    new_hub.floor.disk.trouble = "The disk is full."
    problems = [it["check"] for it in new_hub.get("readiness")["problems"]]
    assert "disk" in problems
    assert re.findall(r'data-check="(.+?)"', new_hub.client.get("/ready").text) == problems


def test_a_table_that_is_switched_on_in_a_room_without_them_is_explained(new_hub):
    answer(new_hub, "phones")
    new_hub.table()
    assert "A table is switched on" in new_hub.client.get("/ready").text


def test_the_menu_has_eight_entries_whatever_other_games_add(new_hub):
    added = [
        Link("Vote", "/vote"),
        Link("Quiz", "/quiz", 5, "star"),
        Link("Go", "/go", 399, "star"),
    ]
    new_hub.app.extensions["hub"].menu += added
    menu = new_hub.client.get("/console").text.partition('class="menu"')[2].partition("</nav>")[0]
    strip, _, more = menu.partition("<dialog")
    assert strip.count("<a ") + strip.count("<button") == 8
    assert re.findall(r'role="group" aria-label="(.+?)"', strip) == ["Before", "During", "After"]
    assert all(f'href="{it.path}"' in more for it in added)


@pytest.mark.parametrize("template", ["teams", "raid-boss"])
@pytest.mark.parametrize("way", ["tables", "phones"])
def test_a_rule_speaks_of_trays_only_where_there_are_some(new_hub, way, template):
    answer(new_hub, way)
    new_hub.post("game/start")
    new_hub.patch(template, resume=False)
    for path in ("/projector", "/rules"):
        assert ("tray" in words(new_hub.client.get(path).text)) == (way == "tables")
