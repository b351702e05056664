from playwright.sync_api import expect

from tests.support.processes import PASSWORD

MARKUP = '<img src=x onerror=alert(1)> & "Bo"'


def duel(hub, a, b):
    hub.post("duels", {"a": a, "b": b, "rounds": [{"a": {"red": 5}, "b": {"blue": 1}}]})


def test_only_a_moderator_gets_the_controls(visit):
    page = visit(moderator=False, expected="401")
    expect(page.get_by_text("No players yet")).to_be_visible()
    expect(page.get_by_role("button")).to_have_count(0)

    page.goto("/virtual-table")
    page.get_by_label("Moderator password").fill("a guess")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("not the moderator password")
    page.get_by_label("Moderator password").fill(PASSWORD)
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Spare badge")).to_be_visible()

    page.get_by_role("button", name="More").click()
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_role("link", name="Sign in")).to_be_visible()


def test_a_half_typed_form_survives_updates_and_refusals(hub, guests, visit):
    page = visit("/console", expected="422")
    page.get_by_label("minutes").fill("4")
    hub.post("game/timings", {"timings": {"game": 600}})
    expect(page.locator("#clock time")).to_have_text("10:00")
    page.keyboard.type("5")
    expect(page.get_by_label("minutes")).to_have_value("45")

    page.get_by_role("button", name="Add player").click()
    page.get_by_label("Name", exact=True).fill("Bo" * 100)
    page.get_by_role("radio", name="Thief").check()
    hub.post("patches", {"title": "Knights", "changes": [{"template": "new-class"}]})
    expect(page.get_by_role("radio", name="Paladin")).to_be_visible()
    page.get_by_role("button", name="Add", exact=True).click()
    expect(page.locator("#add-player .refusal")).to_contain_text("200 characters")
    expect(page.get_by_label("Name", exact=True)).to_have_value("Bo" * 100)
    expect(page.get_by_role("radio", name="Thief")).to_be_checked()


def test_the_feed_holds_still_while_a_pointer_aims_at_its_button(hub, guests, visit):
    hub.post("game/start")
    duel(hub, *guests[:2])
    page = visit("/console")
    page.clock.install(time=0)
    page.clock.pause_at(60)
    page.get_by_role("link", name="Open duel 1").hover()

    duel(hub, *guests[1:])
    hub.post("game/end")
    expect(page.locator("#clock")).to_contain_text("Game over")
    expect(page.locator("#latest .duel")).to_have_count(1)
    page.clock.run_for(2000)
    expect(page.locator("#latest .duel")).to_have_count(2)


def test_a_name_stays_text_from_the_form_to_the_title(hub, guests, visit):
    page, room = visit("/console"), visit(moderator=False)
    page.get_by_role("button", name="Add player").click()
    page.get_by_label("Name", exact=True).fill(MARKUP)
    page.get_by_role("radio", name="Fighter").check()
    page.get_by_role("button", name="Add", exact=True).click()
    expect(room.locator("#standings")).to_contain_text(MARKUP)

    hub.post("game/start")
    duel(hub, hub.get("players")[-1]["id"], guests[2])
    page.get_by_role("link", name="Open duel 1").click()
    page.get_by_role("button", name="Void").click()
    page.get_by_role("button", name="The chips too").click()
    expect(page.locator("#told")).to_contain_text(MARKUP)
    expect(room.locator("#feed .duel.void")).to_contain_text(MARKUP)

    page.goto("/console")
    page.get_by_role("button", name="End the game").click()
    page.locator("#confirm").get_by_role("button", name="End the game").click()
    expect(room.locator(".champions")).to_contain_text(MARKUP)
    expect(room.locator(".verdict")).to_contain_text("The moderators win.")
    expect(room.locator("main img")).to_have_count(0)


def test_a_page_says_when_it_has_lost_the_hub_and_catches_up(hub, visit):
    page = visit(moderator=False, expected="net::ERR_")
    hub.post("players", {"name": "Ana", "class": "fighter"})
    expect(page.locator("#standings")).to_contain_text("Ana")
    expect(page.locator("#lost")).to_be_hidden()

    hub.stop()
    expect(page.locator("#lost")).to_be_visible()
    hub.start()
    hub.post("players", {"name": "Bo", "class": "thief"})
    expect(page.locator("#standings")).to_contain_text("Bo")
    expect(page.locator("#lost")).to_be_hidden()
