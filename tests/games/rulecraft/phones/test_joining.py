import re

import pytest

from hub.core.people import codes
from hub.core.people.codes import WRONG_CODES
from hub.core.people.commands import expect
from hub.core.people.events import BadgeGiven, PhonesUnlinked
from hub.core.people.phones import COOKIE
from hub.games.rulecraft.check_in import commands as check_in
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.phones.join_pages import JOINS
from tests.games.rulecraft.roster.test_roster import load
from tests.support.bench import Bench, new_uid
from tests.support.phones import Phone, code_of, words


def record(hub, event):
    with hub.room.changing("moderator"):
        hub.room.record(event)
    return event


def playing_as(phone):
    page = phone.get("/play").text
    return words(page[page.index("<h1") : page.index("</h1>")])


def badge_code(hub, uid):
    with hub.app.app_context():
        return codes.badge_code(uid)


def test_joining_twice_makes_one_player(hub):
    phone = Phone(hub)
    for _ in range(2):
        assert phone.submit("join", name=" <b>Zoë ", **{"class": "wizard"}).status_code == 303
    assert [(it["name"], it["class"]) for it in hub.get("players")] == [("<b>Zoë", "wizard")]
    assert playing_as(phone) == "<b>Zoë"


@pytest.mark.parametrize(
    ("name", "klass", "cause"), [(" ", "thief", "1 to 60"), ("Cy", "bard", "no class")]
)
def test_a_bad_join_shows_the_form_again(hub, name, klass, cause):
    page = Phone(hub).submit("join", name=name, **{"class": klass}).text
    assert cause in page
    assert f'value="{name}"' in page
    assert hub.get("players") == []


def test_nobody_joins_after_the_bell(hub):
    phone = Phone(hub)
    hub.post("game/end")
    assert "has ended" in phone.submit("join", name="Cy", **{"class": "thief"}).text
    assert hub.get("players") == []


def test_a_name_on_the_roster_is_offered_and_keeps_its_id(hub):
    listed = record(hub, expect(hub.room.people, "Cy Young"))
    hub.player("thief")
    phone = Phone(hub)
    assert '<option value="Cy Young">' in phone.get("/play").text
    phone.submit("join", name="cy  young", **{"class": "thief"})
    assert hub.room[Game].player(listed.id).person.has_phone
    assert hub.room.people.expected == {}


def test_a_name_that_the_roster_gave_a_class_is_taken_by_one_phone(hub):
    load(hub, "name,class\nJosé García,wizard\nIda Berg,thief")
    phone = Phone(hub)
    assert '<option value="José García">' in phone.get("/play").text
    wrong = phone.submit("join", name="jose garcia", **{"class": "thief"})
    assert (wrong.status_code, "on the roster is Wizard" in wrong.text) == (422, True)
    assert phone.submit("join", name="jose garcia", **{"class": "wizard"}).status_code == 303
    assert playing_as(phone) == "José García"
    assert len(hub.get("players")) == 2
    other = Phone(hub)
    assert "José" not in other.get("/play").text
    assert other.submit("join", name="José García", **{"class": "wizard"}).status_code == 409


def test_the_name_of_someone_who_has_duelled_needs_their_code(hub, ana):
    load(hub, "name,class\nIda Berg,thief")
    hub.post("duels", {"a": ana.id, "b": 2, "rounds": [{"a": {"red": 5}, "b": {"red": 1}}]})
    assert Phone(hub).submit("join", name="Ida Berg", **{"class": "thief"}).status_code == 409


def test_namesakes_on_the_roster_are_told_apart_by_their_class(hub):
    load(hub, "name,class\nSam Lee,wizard\nSam Lee,thief\nSam Lee,")
    for klass, player in (("thief", 2), ("fighter", 3), ("wizard", 1)):
        assert Phone(hub).submit("join", name="Sam Lee", **{"class": klass}).status_code == 303
        assert hub.room[Game].player(player).person.has_phone


def test_the_poll_leads_a_phone_with_no_player_to_joining(hub, ana):
    assert "Join the game" in Phone(hub).get("/poll").text
    assert "Join the game" not in Phone(hub, ana).get("/poll").text


def test_an_expected_players_badge_asks_only_for_a_class(hub):
    listed, uid = [record(hub, expect(hub.room.people, "Sam")) for _ in "12"], new_uid()
    record(hub, BadgeGiven(listed[1].id, uid))
    phone = Phone(hub)
    code = badge_code(hub, uid)
    assert f'name="code" value="{code}"' in phone.get(f"/play?code={code}").text
    assert "no class" in phone.submit("code", code=code, **{"class": "bard"}).text
    phone.submit("code", code=code, **{"class": "thief"})
    assert [*hub.room[Game].players] == [2]


def printed_code(hub, name):
    """From the sheet of someone new on the roster."""
    listed = record(hub, expect(hub.room.people, name))
    return re.search(r'"code">([^<]+)', hub.client.get(f"/print/sheets?player={listed.id}").text)[1]


def signs_in_as(hub, code):
    phone = Phone(hub)
    phone.submit("code", code=code)
    return playing_as(phone)


@pytest.mark.parametrize(("at_the_desk", "klass"), [(None, "thief"), ("wizard", "wizard")])
def test_a_sheet_printed_from_the_roster_checks_its_owner_in_once(hub, at_the_desk, klass):
    code, phone = printed_code(hub, "Cy"), Phone(hub)
    assert 'value="Cy"' in phone.get(f"/play?code={code}").text
    if at_the_desk:
        hub.post("players/1/admit", {"class": at_the_desk})
    phone.submit("code", code=code, **{"class": "thief"})
    assert (playing_as(phone), [it["class"] for it in hub.get("players")]) == ("Cy", [klass])


def test_a_sheet_printed_from_the_roster_follows_its_name_to_a_player(hub):
    cy, di = printed_code(hub, "Cy"), printed_code(hub, "Di")
    player = record(hub, check_in.arrive_unnamed(hub.room[Game], "Badge 7", "thief")).id
    hub.post(f"players/{player}/rename", {"name": "Cy"})
    assert signs_in_as(hub, cy) == "Cy"
    hub.post(f"players/{player}/rename", {"name": "Di"})  # The desk had misheard.
    assert (signs_in_as(hub, cy), signs_in_as(hub, di)) == ("Join the game", "Di")
    record(hub, PhonesUnlinked(player))
    assert signs_in_as(hub, di) == "Join the game"


def test_the_sheet_of_someone_expected_does_not_change_a_phones_player_unasked(hub, ana):
    assert "Change player?" in Phone(hub, ana).get(f"/play?code={printed_code(hub, 'Cy')}").text


def test_a_badge_scanned_before_its_check_in_says_what_to_do(hub):
    code, phone = badge_code(hub, hub.tag("badge")), Phone(hub)
    for _ in range(WRONG_CODES.per_device + 1):
        assert "Badge 1 has not checked in; tap it" in phone.get(f"/play?code={code}").text


def test_whoever_checked_in_at_a_tray_is_told_not_to_join_again(hub):
    assert "you are in already" not in Phone(hub).get("/play").text
    record(hub, check_in.arrive_unnamed(hub.room[Game], "Badge 7", "thief"))
    assert "you are in already" in Phone(hub).get("/play").text


def test_a_namesake_is_asked_first_whether_they_have_checked_in(hub, ana):
    phone = Phone(hub)
    assert "is already playing" in phone.submit("join", name="ana", **{"class": "thief"}).text
    phone.submit("join", name="Ana", another="yes", **{"class": "thief"})
    assert playing_as(phone) == "Ana (2)"


@pytest.mark.parametrize("typed", [str, str.lower, lambda it: f" {' '.join(it.replace('-', ''))} "])
def test_a_code_is_taken_as_people_type_it(hub, ana, bo, typed):
    for code in (code_of(hub, bo), badge_code(hub, bo.badge)):
        phone = Phone(hub)
        phone.submit("code", code=typed(code))
        assert playing_as(phone) == "Bo"


def test_a_link_does_not_change_a_phones_player_unasked(hub, ana, bo):
    phone = Phone(hub, ana)
    assert "Change player?" in phone.get(f"/play?code={code_of(hub, bo)}").text
    assert playing_as(phone) == "Ana"
    phone.submit("code", code=code_of(hub, bo))
    assert playing_as(phone) == "Bo"
    phone.submit("forget")
    assert playing_as(phone) == "Join the game"


def test_guesses_are_limited_even_when_cookies_are_cleared(hub, ana):
    right = f"/play?code={code_of(hub, ana)}"
    for _ in range(WRONG_CODES.per_address // WRONG_CODES.per_device):
        phone = Phone(hub)
        statuses = [phone.get("/play?code=AAAA").status_code for _ in range(WRONG_CODES.per_device)]
        assert {*statuses} == {404}
        assert phone.get(right).status_code == 429
    assert Phone(hub).get(right).status_code == 429
    assert Phone(hub, address="10.0.0.2").get(right).status_code == 303
    hub.wait(WRONG_CODES.seconds)
    assert phone.get(right).status_code == 303


def test_one_phone_cannot_fill_the_room(hub):
    phone = Phone(hub)
    for number in range(JOINS.per_device + 1):
        reply = phone.submit("join", name=f"Cy {number}", **{"class": "thief"})
        phone.submit("forget")
    assert (reply.status_code, len(hub.get("players"))) == (429, JOINS.per_device)


def test_the_cookie_outlasts_the_browser_and_the_hub(hub, ana):
    phone = Phone(hub)
    cookies = phone.get(f"/play?code={code_of(hub, ana)}").headers.getlist("Set-Cookie")
    assert any(COOKIE in it and "Max-Age" in it and "HttpOnly" in it for it in cookies)
    phone.cookies = {COOKIE: phone.cookies[COOKIE]}
    hub.restart()
    assert playing_as(phone) == "Ana"


@pytest.mark.parametrize("cause", ["unlinked", "new game"])
def test_a_phone_stops_being_its_player(hub, ana, cause):
    phone, code = Phone(hub, ana), code_of(hub, ana)
    stream = phone.open_stream()
    if cause == "unlinked":
        record(hub, PhonesUnlinked(ana.id))
    else:
        with hub.room.changing("moderator"):
            hub.room.open_game()
        assert hub.player("thief").id == ana.id
    assert stream() == {"unlinked": "yes"}
    assert phone.open_stream() is None
    assert phone.post("duels", opponent=2).status_code == 401
    assert phone.get(f"/play?code={code}").status_code == 404


def test_a_cookie_is_good_for_one_player_only(hub, ana, bo):
    phone = Phone(hub, ana)
    assert phone.open_stream(bo.id) is None
    for forged in (f"{bo.id}{phone.cookies[COOKIE][1:]}", "2", "2.é", "."):
        phone.cookies[COOKIE] = forged
        assert playing_as(phone) == "Join the game"


def test_a_post_needs_its_csrf_token(hub, ana, bo):
    phone, other = Phone(hub, ana), Phone(hub, bo)
    phone.token = other.token
    assert phone.post("duels", opponent=bo.id).status_code == 400
    assert phone.submit("code", code=code_of(hub, bo)).status_code == 400


def test_an_unnamed_player_gives_their_name_once(hub):
    phone = Phone(hub, record(hub, check_in.arrive_unnamed(hub.room[Game], "Badge 7", "thief")))
    assert "What is your name?" in phone.sees("naming")
    phone.post("name", name="Cy")
    assert (playing_as(phone), phone.sees("naming")) == ("Cy", "")
    assert phone.post("name", name="Di").status_code == 409


def test_the_sheet_follows_the_game(hub, ana, bo, wizard, thief):
    phone = Phone(hub, ana)
    stream = phone.open_stream()
    assert "Who still counts? 3 players Your powers Rage" in words(stream()["sheet"])
    hub.beat(ana, bo)
    assert "4 more for level 2 Bo" in words(stream()["sheet"])
    assert "Who still counts? 2 players" in words(stream()["sheet"])
    assert "Bo Level 1 · in your box" in words(phone.get("/play/opponents").text)
    hub.patch("wins-per-level", 2)
    hub.beat(ana, wizard)
    assert "2 wins · about 4 chips Level 2" in words(stream()["hero"])
    assert "The desk owes you 1 chip and 1 sticker." in words(stream()["hero"])
    assert "A box holds 2 names" in words(stream()["rules"])


def test_a_phone_does_not_become_whoever_gets_its_id_after_a_restore(tmp_path):
    hub = Bench(tmp_path / "rulecraft.db")
    hub.log.close()
    backup = hub.path.read_bytes()
    hub.restart()
    ana = hub.player("thief", name="Ana")
    phone, code = Phone(hub, ana), code_of(hub, ana)
    hub.log.close()
    hub.path.write_bytes(backup)
    hub.restart()
    assert hub.player("thief", name="Bo").id == ana.id
    assert "Join the game" in phone.get("/play").text
    assert phone.get(f"/play?code={code}").status_code == 404
