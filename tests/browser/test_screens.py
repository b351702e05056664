import pytest
from playwright.sync_api import expect

from tests.support.accessibility import assert_accessible
from tests.support.programs import wait_for
from tests.support.triggers import add, counter, trigger

SCREENS = [(1920, 1080), (1366, 768), (1280, 720), (1024, 768)]
SMALL_PROJECTOR = {"width": 1280, "height": 720}
LONG_NAMES = [
    "王小明" * 20,
    "عبد الرحمن بن محمد بن خلدون الحضرمي الإشبيلي",
    "Wolfeschlegelsteinhausenbergerdorff-Featherstonehaugh Junior",
]
NEW_CLASSES = [{"template": "new-class", "name": name} for name in ("paladin", "necromancer")]
# Text that is too small, and anything that leaves the screen or its panel. Only a list that
# turns pages may run on, and then only sideways.
FAULTS = """() => {
  const faults = [], root = document.documentElement;
  if (root.scrollWidth > innerWidth || root.scrollHeight > innerHeight) faults.push("it scrolls");
  for (const it of document.querySelectorAll("header *, main *")) {
    if (!it.checkVisibility() || it.closest(".visually-hidden, svg")) continue;
    const name = it.outerHTML.slice(0, 90), box = it.getBoundingClientRect();
    const hasText = [...it.childNodes].some((node) => node.nodeValue?.trim());
    const size = parseFloat(getComputedStyle(it).fontSize);
    if (hasText && size < innerHeight / 30 - 0.01) faults.push(`small: ${name}`);
    const outside = box.right > innerWidth + 1 || box.bottom > innerHeight + 1;
    if (outside && !it.closest("[data-pages] *, .level-ups *")) faults.push(`outside: ${name}`);
    if (it.matches(".panel, .code, [data-pages]") && it.scrollHeight > it.clientHeight + size / 4)
      faults.push(`too tall: ${name}`);
    if (it.matches(".panel, .code") && it.scrollWidth > it.clientWidth + 1)
      faults.push(`too wide: ${name}`);
  }
  return faults;
}"""
COUNT_NOTES = """
  window.notes = 0;
  const start = OscillatorNode.prototype.start;
  OscillatorNode.prototype.start = function (at) { window.notes++; start.call(this, at); };
"""
IN_VIEW = """(list) => {
  const box = list.getBoundingClientRect();
  const shows = (it) => it.left >= box.left - 1 && it.right <= box.right + 1;
  return [...list.children].filter((it) => [...it.getClientRects()].some(shows))
    .map((it) => it.textContent);
}"""


def assert_fits_every_screen(page):
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate(FAULTS) == [], (width, height)
    page.set_viewport_size({"width": 390, "height": 844})
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    page.set_viewport_size({"width": 1280, "height": 720})
    assert_accessible(page)


@pytest.mark.long
def test_fifty_players_are_legible_from_the_lobby_to_the_bell(hub, visit):
    page = visit("/projector", moderator=False, reduced_motion="reduce")
    for number, name in enumerate([*LONG_NAMES, *(f"Player {n}" for n in range(47))]):
        hub.post("players", {"name": name, "class": ("fighter", "wizard", "thief")[number % 3]})
    expect(page.get_by_role("heading", name="50 players joined")).to_be_visible()
    expect(page.locator("#join .qr")).to_be_visible()
    assert page.evaluate("document.getAnimations().length") == 0
    assert_fits_every_screen(page)

    hub.post("game/start")
    templates = ("teams", "rainbow", "bounty", "underdog", "max-bid", "refill", "trading")
    changes = [*NEW_CLASSES, *({"template": it} for it in templates)]
    changes.append({"template": "house-rule", "text": "Bow before a duel. " * 15})
    hub.post("patches", {"title": "Everything changes at once, " * 4, "changes": changes})
    expect(page.get_by_role("heading", level=1)).to_contain_text("Everything changes")
    expect(page.locator("#join .qr")).to_be_hidden()
    assert_fits_every_screen(page)

    hub.post("game/resume")
    hub.post("teams", {"members": [2, 3]})
    for loser in range(9, 1, -1):
        hub.post("duels", {"a": 1, "b": loser, "rounds": [{"a": {"red": 5}, "b": {"red": 1}}]})
    expect(page.locator(".latest small")).to_have_text("8")
    expect(page.locator(".level-ups")).to_contain_text("reaches level 2")
    assert_fits_every_screen(page)

    hub.post("game/end")
    expect(page.get_by_role("heading", name="The moderators lose")).to_be_visible()
    expect(page.locator("#poll .qr")).to_be_visible()
    assert_fits_every_screen(page)


def test_ordinary_names_are_shown_whole(hub, visit):
    names = {"fighter": "Alexandra Ashby", "wizard": "Christopher Lin"}
    for klass, name in names.items():
        hub.post("players", {"name": name, "class": klass})
    hub.post("game/start")
    for a, b in ((1, 2), (2, 1)):
        hub.post("duels", {"a": a, "b": b, "rounds": [{"a": {"red": 5}, "b": {"red": 1}}]})
    shown = visit("/projector", moderator=False).locator(":is(.ranks, .latest) bdi")
    cut = shown.evaluate_all("(all) => all.map((it) => it.scrollWidth > it.clientWidth)")
    assert cut == [False] * 6


def test_rules_turn_their_pages_and_a_patch_chimes_once(hub, visit):
    hub.post("game/start")
    page = visit("/table/t1", moderator=False, reduced_motion="reduce")
    assert_accessible(page)
    page.add_init_script(COUNT_NOTES)
    page.clock.install()
    page.goto("/projector")

    rules, seen = page.get_by_label("Rules in force"), set()
    pages = int(page.locator(".in-force h2").get_attribute("data-page").partition("/")[2])
    for _ in range(pages):
        seen.update(rules.evaluate(IN_VIEW))
        page.clock.fast_forward(12_000)
    assert pages > 1
    assert seen == set(hub.get("rules")["rules"])

    def notes_after_a_click():
        page.get_by_role("button", name="Sound on").click()
        expect(page.locator("#present")).to_be_hidden()
        return wait_for(lambda: page.evaluate("notes"), "the first chime")

    hello = notes_after_a_click()
    wait_for(lambda: page.evaluate("document.fullscreenElement !== null"), "the full screen")
    hub.post("patches", {"title": "Small bids", "changes": [{"template": "max-bid"}]})
    expect(page.get_by_role("heading", name="Small bids")).to_be_visible()
    assert page.evaluate("notes") > hello

    page.reload()
    assert notes_after_a_click() == hello
    hub.post("game/resume")
    expect(rules).to_be_visible()
    assert page.evaluate("notes") == hello

    def sounds(route, heading):
        before = page.evaluate("notes")
        hub.post(route)
        expect(page.get_by_role("heading", name=heading)).to_be_visible()
        return page.evaluate("notes") > before

    assert sounds("game/pause", "The game is paused")
    assert sounds("game/end", "The bell has rung")
    assert not sounds("game/reopen", "The game is paused")
    page.get_by_role("button", name="Mute").click()
    expect(page.get_by_role("button", name="Sound on")).to_be_visible()
    assert not sounds("game/end", "The bell has rung")


def test_counters_guilds_and_announcements_are_legible(hub, visit):
    for number, name in enumerate([*LONG_NAMES, *(f"Player {n}" for n in range(12))]):
        hub.post("players", {"name": name, "class": ("fighter", "wizard", "thief")[number % 3]})
    hub.post("game/start")
    cheer = {"announce": "The crowd goes wild. " * 9}
    rules = [
        counter("renown across the realm", ranked=True, start=1000),
        counter("jackpot", shared=True, start=999),
        trigger("Cheer", "win", cheer, add(7, "renown across the realm")),
    ]
    changes = [{"template": "guilds"}, *({"rule": it} for it in rules)]
    hub.post("patches", {"title": "Fame", "changes": changes})
    hub.post("game/resume")
    hub.post("teams", {"members": [1, 2], "name": "The Order of the Long Name"})
    for loser in range(9, 1, -1):
        hub.post("duels", {"a": 1, "b": loser, "rounds": [{"a": {"red": 5}, "b": {"red": 1}}]})
    page = visit("/projector", moderator=False, reduced_motion="reduce")
    expect(page.get_by_label("Announcements")).to_contain_text("The crowd goes wild.")
    expect(page.get_by_label("Guild wins")).to_contain_text("8")
    assert_fits_every_screen(page)


@pytest.mark.long
def test_every_note_of_the_largest_patch_and_every_joint_champion_gets_its_turn(hub, visit):
    names = [f"{('Bo', 'Alexandra Ashby-Jones', 'Wei Li')[n % 3]} {n}" for n in range(20)]
    for name in names:
        hub.post("players", {"name": name, "class": "fighter"})
    hub.post("game/start")
    hub.post("drafts", {"title": "Everything"})
    for template in hub.get("patch-templates"):
        hub.post("drafts/1/changes", {"template": template["id"]})
    notes = hub.post("drafts/1/publish")["changes"]
    page = visit("/rules", moderator=False, reduced_motion="reduce", viewport=SMALL_PROJECTOR)
    page.clock.install()

    def shown_in_turn(path, panel):
        page.goto(path)
        listed, seen = page.locator(f"{panel} ul"), []
        pages = page.locator(f"{panel} [data-page*='/']").get_attribute("data-page")
        for _ in range(int(pages.partition("/")[2])):
            expect(listed).to_be_in_viewport(ratio=1)
            seen += listed.evaluate(IN_VIEW)
            page.clock.fast_forward(int(listed.get_attribute("data-pages")) * 1000)
        return seen

    assert len(set(shown_in_turn("/", ".patch-notes"))) == len(notes)
    assert len(shown_in_turn("/projector", ".patch")) >= len(notes)
    assert page.evaluate(FAULTS) == []
    hub.post("game/end")
    assert sorted(shown_in_turn("/projector", "[data-key=fighter]")) == sorted(names)
    expect(page.get_by_role("heading", name="20 names")).to_be_visible()
    assert_fits_every_screen(page)
