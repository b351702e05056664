"""Pages that are left open, lose their cookie or their answer, or change under a finger."""

import pytest
from playwright.sync_api import expect

from tests.support.pages import await_replies, press
from tests.support.processes import PASSWORD
from tests.support.programs import wait_for

pytestmark = pytest.mark.long

SMALL = {"viewport": {"width": 320, "height": 568}, "has_touch": True, "is_mobile": True}
WIN = [{"a": {"red": 5}, "b": {"red": 1}}]


def play_a_duel(hub, a, b):
    hub.post("game/start")
    hub.post("duels", {"a": a, "b": b, "rounds": WIN})


def join(visit, name, klass, **more):
    phone = visit("/play", moderator=False, **SMALL, **more)
    phone.get_by_label("Your name").fill(name)
    phone.get_by_role("radio", name=klass).check()
    press(phone, "Join")
    expect(phone.get_by_role("heading", name=name, exact=True)).to_be_visible()
    return phone


def test_a_page_from_the_last_game_changes_nothing_in_the_next(hub, guests, visit):
    play_a_duel(hub, *guests[:2])
    page = visit("/log", expected="Failed to load resource")
    page.route("**/stream/**", lambda request: request.abort())  # As when a laptop sleeps.
    page.goto("/duels/1")
    hub.post("game/end")
    hub.post("games")
    play_a_duel(hub, *(hub.post("players", {"name": it, "class": "thief"})["id"] for it in "AB"))
    page.get_by_role("button", name="Void").click()
    page.get_by_role("button", name="Only the record").click()
    expect(page.locator("#refusal")).to_contain_text("from the last game")
    expect(page.locator("#case")).not_to_contain_text("Guest")
    assert not hub.get("duels")[0]["void"]


def test_an_action_sent_again_after_a_lost_answer_counts_once(hub, visit):
    hub.post("game/start")
    length, page = hub.get("game")["timings"]["game"], visit("/console", expected="ERR_FAILED")
    page.route("**/extend", lambda request: (request.fetch(), request.abort()), times=1)
    press(page, "± Time")
    press(page, "+5 min")
    expect(page.locator("#refusal")).to_contain_text("did not answer")
    expect(page.locator("#refusal")).to_be_in_viewport()
    press(page, "+5 min")
    expect(page.locator("#clock")).to_contain_text("+5:00")
    assert hub.get("game")["timings"]["game"] == length + 300


def test_a_moderator_whose_cookie_is_gone_signs_in_and_is_back_on_the_page(hub, visit):
    page = visit("/log", expected="401")
    with page.expect_response("**/stream/patches*"):  # Or the stream would be first to find out.
        page.goto("/patches")
    page.context.clear_cookies()
    page.locator("[data-post$=drafts]").click()
    page.get_by_label("Moderator password").fill(PASSWORD)
    page.context.clear_cookies()  # Not even the form needs its cookie.
    page.keyboard.press("Enter")
    expect(page).to_have_url("/patches")


def test_a_late_tap_misses_the_button_that_has_taken_anothers_place(hub, visit):
    hub.post("game/start")
    page = visit("/console", **SMALL)
    aimed_at = page.get_by_role("button", name="Pause").bounding_box()
    # The frames stand still, so that the tap is late by less than 600 ms on any machine.
    page.context.new_cdp_session(page).send("Animation.setPlaybackRate", {"playbackRate": 0})
    hub.post("game/end")
    expect(page.get_by_role("link", name="Open the debrief")).to_be_visible()
    page.touchscreen.tap(*(aimed_at[it] + 15 for it in "xy"))
    await_replies(page)
    assert page.locator("#controls [data-settling]").count()
    assert (page.url, hub.get("game")["phase"]) == (f"{hub.url}/console", "ended")


def test_a_small_phone_reaches_the_whole_menu(visit):
    page = visit("/console", **SMALL)
    press(page, "More")
    page.get_by_role("button", name="Sign out").scroll_into_view_if_needed()
    expect(page.get_by_role("button", name="Sign out")).to_be_in_viewport(ratio=1)
    expect(page.locator("html[data-tapped]")).to_have_count(0)
    page.touchscreen.tap(5, 400)
    expect(page.locator("#more")).to_be_hidden()


def test_a_player_is_called_back_from_any_page_and_can_bid_under_patch_notes(hub, guests, visit):
    hub.post("game/start")
    name = "Wolfeschlegelsteinhausen Bergerdorff"
    ana, bo = join(visit, name, "Fighter"), join(visit, "Bo", "Thief")
    for path in ("/rules", "/", "/poll", "/feedback"):
        bo.goto(path)
        expect(bo.get_by_role("link", name="Back to your page")).to_be_in_viewport()
    press(ana, "Challenge someone")
    ana.locator("#opponents li").filter(has_text="Bo").get_by_role("button").click()
    bo.get_by_role("link", name=f"{name} challenges you!").click()
    challenger = bo.locator(".corners bdi").filter(has_text=name)
    assert challenger.evaluate("it => it.scrollWidth <= it.clientWidth")
    press(bo, "Accept")
    changes = [{"template": it} for it in ("rainbow", "underdog", "refill", "teams", "bounty")]
    hub.post("patches", {"title": "Much", "changes": changes})
    expect(ana.get_by_text("Play is frozen")).to_be_attached()
    expect(ana.get_by_role("button", name="Bid", exact=True)).to_be_in_viewport(ratio=1)


def test_a_new_game_says_so_and_loses_nothing_that_was_being_typed(hub, guests, visit):
    hub.post("drafts")
    phone, laptop = visit("/feedback", moderator=False, **SMALL), visit("/drafts/1", expected="404")
    phone.get_by_label("Your complaint").fill("Wizards <b>always")
    laptop.route("**/title", lambda request: None)  # So that it is not saved meanwhile.
    laptop.get_by_label("Search the templates").fill("not worth keeping")
    laptop.get_by_label("Title").first.fill("Half a tit")
    hub.post("games")
    for page in (phone, laptop):
        expect(page.get_by_text("A new game has begun.")).to_be_in_viewport()
    expect(phone.get_by_label("Your complaint")).to_have_value("Wizards <b>always")
    expect(laptop.locator("#game-changed q")).to_have_text("Half a tit")
    press(phone, "Send")
    expect(phone.locator("#own")).to_contain_text("Wizards <b>always")


def test_a_page_takes_no_tap_until_its_scripts_have_come(hub, guests, visit):
    """As the second half of a double tap on Join would, on a slow network."""
    phone, held = join(visit, "Ana", "Fighter"), []
    spot = phone.get_by_role("button", name="Challenge someone").bounding_box()
    phone.evaluate("addEventListener('pagehide', () => sessionStorage.clear())")  # No shield.
    phone.route("**/phone.js", lambda request: held.append(request))
    phone.reload(wait_until="commit")
    expect(phone.get_by_role("button", name="Challenge someone")).to_be_visible()
    phone.evaluate("import('/static/dialogs.js').then(() => true)")
    phone.touchscreen.tap(spot["x"] + 20, spot["y"] + 20)
    wait_for(lambda: phone.title() and held, "the request for phone.js")[0].continue_()
    phone.wait_for_load_state()
    expect(phone.locator("#picker")).to_be_hidden()
    press(phone, "Challenge someone")
    expect(phone.locator("#opponents li")).to_have_count(3)
