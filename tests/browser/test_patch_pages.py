import json

import pytest
from playwright.sync_api import expect

from tests.support.pages import SlowLink, await_replies, click, tap
from tests.support.processes import NodeProcess

pytestmark = pytest.mark.long

PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}
MARKUP = '<img src=x onerror=alert(1)> & "Bo"'


def button(place, name):
    return place.get_by_role("button", name=name, exact=True)


def template(page, name):
    return page.locator(f"[data-template={name}]")


def row(page, part, words):
    return page.locator(f"#{part} > *").filter(has_text=words)


@pytest.fixture
def node(hub, tmp_path):
    process = NodeProcess(tmp_path, hub.broker_url)
    yield process
    process.stop()


def test_a_complaint_becomes_a_patch_at_the_tables(hub, guests, node, visit):
    hub.post("game/start")
    node.pins_at("idle", "idle")
    player = visit("/feedback", moderator=False, **PHONE)
    player.get_by_label("Your complaint").fill("Thieves never win")
    tap(button(player, "Send"))

    phone = visit("/complaints", **PHONE)
    button(phone, "Answer with a patch").tap()
    expect(phone.locator("#answers")).to_contain_text("Thieves never win")
    tap(button(template(phone, "thief-blues"), "Add"))
    tap(button(phone, "Forecast"))
    expect(phone.locator("#forecast .measures").first).to_contain_text("hief")
    button(phone, "Publish").tap()

    node.pins_at("patch", "patch")
    expect(phone.locator(".notices")).to_have_text("t1 Has the notice")
    player.goto("/")
    expect(player.locator(".patch-notes ins")).to_have_text("Shadow: a thief's blue counts 2.")
    expect(player.locator(".patch-notes q")).to_have_text("Thieves never win")
    expect(player.locator("#tables")).to_contain_text("Has the notice")

    button(phone, "Resume play").tap()
    node.pins_at("idle", "idle")
    expect(player.locator(".patch-notes")).to_have_count(0)


def test_two_moderators_share_a_draft(hub, guests, visit):
    hub.post("game/start")
    ana = visit("/patches", expected="422", **PHONE)
    button(ana, "New patch").tap()
    ana.wait_for_url("**/drafts/1")
    bo = visit("/drafts/1")
    expect(bo.locator("[data-template]")).to_have_count(51)
    expect(button(bo, "Publish")).to_be_disabled()

    ana.get_by_label("Patch title").fill("Ana's title")
    button(ana, "Build a rule").tap()
    expect(bo.get_by_label("Patch title")).to_have_value("Ana's title")
    builder = ana.locator("#builder")
    builder.get_by_text("Something else").tap()
    builder.get_by_role("button", name="A power").tap()
    builder.get_by_role("combobox", name="What", exact=True).select_option("bonus")
    for fold in ("who.more", "when", "limits"):
        builder.locator(f"details[data-key='{fold}'] > summary").dispatch_event("click")
    builder.get_by_role("combobox", name="Who", exact=True).select_option(label="Wizard")
    builder.get_by_role("combobox", name="Against", exact=True).select_option(label="Fighter")
    builder.locator("[name='who.max_level']").fill("2")
    builder.get_by_label("Minutes that it lasts").fill("10")

    bo.get_by_label("Search the templates").fill("new class")
    expect(bo.locator("[data-template]:visible").first).to_have_attribute(
        "data-template", "new-class"
    )
    click(button(template(bo, "new-class"), "Add"))
    expect(builder.locator("[name='who.klass']")).to_contain_text("Paladin")
    edge = "Edge: a wizard below level 3 scores +1 against a fighter, for 10 minutes."
    expect(builder.locator("output")).to_have_text(edge)

    builder.locator("[name='who.min_level']").fill("5")
    expect(builder.locator("output")).to_contain_text("at least 5 and at most 2")
    builder.locator("[name='who.min_level']").fill("")
    tap(button(builder, "Put in the draft"))
    expect(bo.locator("#changes")).to_contain_text(edge)

    click(button(row(bo, "changes", "A paladin starts"), "Remove"))
    expect(ana.locator(".change")).to_have_count(1)
    click(button(bo, "Discard"))
    expect(bo.locator("#status")).to_contain_text("Discarded")
    tap(button(ana, "Undo"))
    expect(bo.locator("#status")).not_to_contain_text("Discarded")

    # The title is saved even though Publish is the first thing pressed after typing it.
    bo.get_by_label("Patch title").fill(MARKUP)
    bo.get_by_label("Emergency").check()
    with bo.expect_request("**/publish") as sent:
        button(bo, "Publish").click()
    assert sent.value.post_data_json == {"revision": 3, "patch": 0, "emergency": True}
    expect(bo.locator("#notices h2")).to_have_text(MARKUP)
    expect(ana.locator("#status")).to_contain_text("Published as patch 1")
    ana.goto("/rules")
    expect(ana.get_by_role("listitem").filter(has_text=" left")).to_contain_text(edge)


def test_changing_a_rule_keeps_all_that_was_not_touched(hub, guests, visit):
    odd = {
        "block": "sentence",
        "name": "Odd",
        "who": {"player": guests[0], "min_level": 20, "max_level": 40, "in_team": False},
        "when": {"against": {"leader": True}, "standing": "lower", "after_tie": True},
        "effect": {"effect": "reward", "chips": 77, "per": "blue"},
        "cap": 0,
    }
    ban = {"effect": "permission", "power": "duel", "allowed": False}
    rules = [odd, {"block": "sentence", "name": "Ban", "who": {"klass": "thief"}, "effect": ban}]
    templates = ["raid-boss", "trading", "class-change", "ties-to-lower", "house-rule"]
    changes = [{"rule": it} for it in rules] + [{"template": it} for it in templates]
    hub.post("patches", {"title": "All sorts", "changes": changes})
    page = visit(f"/drafts/{hub.post('drafts')['id']}")
    page.get_by_role("radio", name="In force").check()

    blocks = hub.get("rules")["blocks"][2:]
    for done, block in enumerate(blocks, 1):
        page.locator(f'#in-force [data-key="{block["key"]}"] [data-edit]').dispatch_event("click")
        page.locator("dialog[open] .btn-gold").dispatch_event("click")
        expect(page.locator("dialog[open]")).to_have_count(0)
        expect(page.locator(".change")).to_have_count(done)
    drafted = hub.get("drafts/1")["changes"]
    assert {it["key"]: it["rule"] for it in drafted} == {it["key"]: it["rule"] for it in blocks}


def test_a_slow_reply_adds_one_rule_and_leaves_the_next_one_open(hub, visit):
    page = visit(f"/drafts/{hub.post('drafts')['id']}")
    link = SlowLink(page, "**/put")
    builder = page.locator("#builder")

    def begin(to):
        button(page, "Build a rule").click()
        builder.get_by_role("button", name="You win a duel").click()
        builder.get_by_label("Add an action").select_option(to)

    begin("chips")
    button(builder, "Put in the draft").dblclick()
    button(builder, "Cancel").click()
    begin("level")
    expect(builder.locator("output")).to_contain_text("level")

    assert link.let_through(1) == 0
    await_replies(page)
    expect(page.locator(".change")).to_have_count(1)
    expect(builder.locator("output")).to_contain_text("level")
    expect(builder).to_be_visible()


def test_rules_are_changed_repealed_saved_rolled_back_and_loaded(hub, visit, tmp_path):
    page = visit(f"/drafts/{hub.post('drafts')['id']}", expected="422")
    rules = visit("/rules", moderator=False).locator("#rulebook .panel:not(.latest)")
    template(page, "refill").get_by_role("spinbutton").fill("4")
    click(button(template(page, "refill"), "Add"))
    page.get_by_role("radio", name="In force").check()
    click(button(row(page, "in-force", "Illusion"), "Repeal"))
    expect(row(page, "changes", "Repealed")).to_contain_text("Illusion")
    button(row(page, "in-force", "Rage"), "Change").click()
    page.get_by_label("Each counts").fill("3")
    click(button(page, "Put in the draft"))
    expect(row(page, "changes", "Rage")).to_contain_text(
        "counts 2. → Rage: a fighter's red counts 3"
    )
    button(page, "Publish").click()
    expect(rules.filter(has_text="no chips gets 4")).to_have_count(1)
    expect(rules.filter(has_text="Illusion")).to_have_count(0)

    with page.expect_download() as download:
        page.get_by_role("link", name="Save the rules").click()
    saved = download.value.path()
    click(button(page, "Roll back to this"))
    expect(rules.filter(has_text="Illusion")).to_have_count(1)

    broken = json.loads(saved.read_text())
    broken["rules"]["rage"]["effect"]["color"] = "green"
    (tmp_path / "broken.json").write_text(json.dumps(broken))
    page.get_by_label("Load a saved file").set_input_files(tmp_path / "broken.json")
    click(button(page, "Load"))
    expect(page.locator("#refusal")).to_contain_text("rules.rage")
    page.get_by_label("Load a saved file").set_input_files(saved)
    click(button(page, "Load"))
    expect(rules.filter(has_text="red counts 3")).to_have_count(1)


def test_a_patch_of_thirty_changes_fits_the_projector(hub, guests, visit):
    hub.post("game/start")
    changes = [{"template": it["id"]} for it in hub.get("patch-templates")[:26]]
    changes += [{"template": "new-class", "name": it} for it in ("bard", "monk", "druid", "ogre")]
    hub.post("patches", {"title": "Everything", "changes": changes})
    page = visit(moderator=False)
    for note in page.locator(".patch-notes li").all():
        expect(note).to_be_in_viewport(ratio=1)

    hub.post("game/resume")
    expect(page.locator(".guild")).to_have_count(8)
    expect(page.locator(".guild").last).to_be_in_viewport(ratio=0.99)
    expect(page.get_by_role("link", name="rules")).to_be_in_viewport()


def test_a_search_orders_the_templates_and_nonsense_offers_the_builder(hub, visit):
    page = visit(f"/drafts/{hub.post('drafts')['id']}", **PHONE)
    search, shown = page.get_by_label("Search the templates"), page.locator(".template:visible")
    search.fill("we want a lotery")
    expect(shown).to_have_count(1)
    shown.get_by_role("spinbutton").fill("2")
    expect(shown).to_contain_text("the jackpot plus 2")
    tap(button(shown, "Add"))
    expect(page.locator(".change")).to_have_count(3)
    search.fill("asdf")
    expect(shown).to_have_attribute("data-template", "house-rule")
    tap(button(page, "Open the builder"))
    expect(page.locator("#builder")).to_be_visible()
