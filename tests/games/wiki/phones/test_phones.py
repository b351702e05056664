"""The card game on phones: seats, moves, and playing again."""

import re

import pytest
from flask import g

from hub.games.wiki import views
from hub.games.wiki.phones.lobby import OPEN_HOUSE
from hub.games.wiki.rules.sight import sight
from hub.games.wiki.rules.state import Move
from tests.support.card_phones import CardPhone, dealt, match, play_out, step


def labels(hub, number=1):
    return [seat["label"] for seat in hub.get("wiki/games")[number - 1]["seats"]]


def claim_route(hub, seat):
    return re.search(r"claim/\w+", hub.client.get(f"/wiki/1/moderate/{seat}/code").text)[0]


@pytest.fixture
def four(hub):
    """Four phones, the founder's first."""
    phones = dealt(hub, "Ana", "Bo", "Cy", "Di")
    turn = match(hub).state.turn
    return phones[turn:] + phones[:turn]


def test_a_lobby_fills_with_people_and_bots(hub):
    hub.post("wiki/games")
    ana, bo, stranger = CardPhone(hub, name="Ana"), CardPhone(hub, name="Bo"), CardPhone(hub)
    ana.do("join", name="Ana again")
    assert "4 to 7" in ana.refusal("start")
    for route in ("add-bot", "remove-bot", "start", "leave", "resume", "again"):
        assert "no seat" in stranger.refusal(route)
    assert "1 to 60" in stranger.refusal("join", name=" ")
    for _ in range(5):
        bo.do("add-bot")
    assert "its 7 players" in stranger.refusal("join", name="Cy")
    bo.do("remove-bot")
    ana.do("leave")
    assert labels(hub) == ["Bo", "Typo Bot", "Stub Bot", "Cite Bot", "Link Bot"]
    bo.do("start")
    assert "has begun" in ana.refusal("join", name="Ana")
    assert "has begun" in bo.refusal("leave")
    assert "You are watching" in ana.reads


def test_a_name_is_cut_by_the_room_that_it_takes(hub):
    dealt(hub, "山" * 12, "田" * 13, "x" * 24, "ع" * 25)
    assert labels(hub) == ["山" * 12, "田" * 11 + "…", "x" * 24, "ع" * 23 + "…"]


def test_namesakes_are_told_apart_and_names_stay_text(hub):
    long = "x" * 59
    phones = dealt(hub, "Sam", "SAM", "Sam (2)", long + "a", long + "b", "<i>Al</i>")
    cut = "x" * 23 + "…"
    assert labels(hub) == ["Sam", "SAM (2)", "Sam (2) (2)", cut, f"{cut} (2)", "<i>Al</i>"]
    for page in (phones[0].get("/wiki/1"), *map(hub.client.get, ("/wiki", "/wiki/1/screen"))):
        assert "&lt;i&gt;Al" in page.text
        assert "<i>Al" not in page.text


def test_a_rulecraft_player_is_offered_their_name(hub, ana):
    hub.post("wiki/games")
    assert 'value="Ana"' in CardPhone(hub, player=ana).open_stream()()["prompt"]
    assert 'value=""' in CardPhone(hub).open_stream()()["prompt"]


def test_a_phone_offers_exactly_its_legal_moves_all_game(hub):
    phones = dealt(hub, "Ana", "Bo", "Cy", "Di")
    while not match(hub).is_over:
        state = match(hub).state
        for seat in (state.waiting_on, (state.waiting_on + 1) % 4):
            offered = [
                Move(**{k: v for k, v in it.items() if k != "step"}) for it in phones[seat].moves
            ]
            assert sorted(offered, key=repr) == sorted(sight(state, seat).moves, key=repr)
        step(hub, phones)
    assert all(seat["role"] for seat in hub.get("wiki/games")[0]["seats"])
    assert all(re.search("You (won|lost)", phone.reads) for phone in phones)


def test_a_double_tap_and_anothers_move_do_nothing(hub, four):
    founder, other = four[:2]
    end = founder.moves[0]
    assert "not your move" in other.refusal("move", **end)
    assert "no seat" in CardPhone(hub).refusal("move", **end)
    assert "card" in founder.refusal("move", **end | {"card": "ace"})
    founder.do("move", **end)
    assert "moved on" in founder.refusal("move", **end)


def test_streams_that_are_drawn_together_share_nothing(hub, four):
    """The server draws all viewers of a page in one request context, and so with one ``g``."""
    phones, makers = [*four, CardPhone(hub)], hub.app.extensions["hub"].view_makers
    alone, views = [phone.open_stream()() for phone in phones], []
    for phone in phones:
        with hub.app.test_request_context(headers=phone._cookie):
            views.append(makers["wiki-phone"]("1"))
    assert len({view.viewer for view in views}) == len(phones)
    with hub.app.test_request_context():
        assert [view.render() for view in views] == alone
        makers["wiki-screen"]("1").render()
        assert list(g) == []


def test_a_phone_says_so_when_it_holds_no_answer(hub):
    deck = dict.fromkeys(hub.get("wiki/settings")["deck"], 0) | {"block": 40}
    hub.post("wiki/settings", {"deck": deck})
    phones = dealt(hub, "Ana", "Bo", "Cy", "Di")
    step(hub, phones)
    assert "You hold no Unblock, so you must pass." in phones[match(hub).state.waiting_on].reads


def test_a_seat_outlasts_the_browser_and_the_hub(hub, four):
    phone = four[0]
    assert "Max-Age=2592000" in phone.get("/wiki/1").headers.getlist("Set-Cookie")[0]
    hub.restart()
    reopened = CardPhone(hub)
    reopened.cookies["rulecraft-cards"] = phone.cookies["rulecraft-cards"]
    assert "Back to game 1" in reopened.get("/wiki/join").text
    reopened.do("move", **reopened.moves[0])


def test_a_seats_code_moves_it_to_another_phone_once(hub, four):
    old, new = four[0], CardPhone(hub)
    old_stream, route = old.open_stream(), claim_route(hub, match(hub).state.turn)
    assert "another seat" in four[1].refusal(route)
    assert "Are you" in new.get(f"/wiki/1/{route}").text
    assert "Founder" in old_stream()["role"]
    new.do(route)
    assert (old_stream()["role"], old_stream()["hand"]) == ("", "")
    assert "no seat" in old.refusal("move", **new.moves[0])
    assert "used or wrong" in old.refusal(route)
    assert "used or wrong" in old.refusal("claim/é")
    new.do("move", **new.moves[0])


def test_a_used_code_stays_used_when_the_seat_moves_back(hub, four):
    old, new, seat = four[0], CardPhone(hub), match(hub).state.turn
    used = []
    for phone in (new, old, old):
        used.append(claim_route(hub, seat))
        phone.do(used[-1])
    hub.restart()
    assert all("used or wrong" in new.refusal(route) for route in used)


def test_a_code_still_works_after_a_bot_has_stood_in(hub, four):
    route, new = claim_route(hub, 0), CardPhone(hub)
    hub.client.post("/wiki/1/moderate/0/hand-over", json={"bot": True})
    new.do(route)
    assert "Your hand" in new.reads
    assert not match(hub).sitters[0].bot


def test_a_moderator_keeps_and_clears_seats(hub):
    hub.post("wiki/games")
    post = hub.client.post
    post("/wiki/1/moderate/add-bot")
    post("/wiki/1/moderate/add-person", json={"name": "Ana"})
    assert hub.client.get("/wiki/1/moderate/0/code").status_code == 409
    ana, removal = CardPhone(hub), {"version": match(hub).seatings + 1}
    ana.do(claim_route(hub, 1))
    assert [post("/wiki/1/moderate/0/remove", json=removal).status_code for _ in "12"] == [200, 409]
    assert labels(hub) == ["Ana"]
    assert "Needs 3 more players" in ana.reads


def test_only_a_moderator_moderates(hub, four):
    rules = [it for it in hub.app.url_map.iter_rules() if it.endpoint.startswith("wiki.moderator")]
    assert rules
    for rule in rules:
        path = re.sub("<[^>]*>", "1", rule.rule)
        reply = four[0].get(path) if "GET" in rule.methods else four[0].send(path)
        assert reply.status_code == 401 or reply.location.startswith("/sign-in")


def test_those_who_play_again_meet_in_one_lobby(hub):
    ana, bo = dealt(hub, "Ana", "Bo", bots=2)
    assert "not played to its end" in ana.refusal("again")
    play_out(hub, [ana, bo])
    assert bo.do("again")["number"] == 2
    assert "On to game" not in ana.get("/wiki/1/screen").text
    assert [it.do("again")["number"] for it in (ana, bo)] == [2, 2]
    assert "On to game 2" in ana.get("/wiki/1/screen").text
    assert labels(hub, 2) == ["Bo", "Typo Bot", "Stub Bot", "Ana"]


def test_playing_again_never_leads_to_the_strangers_whom_one_of_them_joined(hub):
    ana, bo = dealt(hub, "Ana", "Bo", bots=2)
    play_out(hub, [ana, bo])
    hub.post("wiki/games")
    CardPhone(hub, 2, "Stranger")
    bo.send("/wiki/2/join", name="Bo")
    assert ana.do("again")["number"] == 3
    hub.restart()
    assert bo.do("again")["number"] == 3
    assert labels(hub, 2) == ["Stranger", "Bo"]


def test_every_greyed_card_gives_its_reason_all_game(hub):
    phones, given = dealt(hub, "Ana", "Bo", "Cy", "Di"), set()
    while not match(hub).is_over:
        seat = match(hub).state.waiting_on
        for stack in views.own(match(hub), seat).hand:
            assert bool(stack.reason) != bool(stack.moves)
            if stack.reason not in given and match(hub).state.question != "pick":
                assert (stack.reason or "") in phones[seat].reads
                given.add(stack.reason)
        step(hub, phones)
    assert "Unblock is only an answer; keep it until you are attacked." in given


def test_one_tap_deals_a_game_against_bots_if_the_hub_allows_it(hub):
    guest = CardPhone(hub)
    assert guest.send("/wiki/try").status_code == 403
    assert "Play against bots" not in guest.get("/wiki/join").text
    hub.app.config[OPEN_HOUSE] = True
    assert [guest.send("/wiki/try").json["number"] for _ in "12"] == [1, 1]
    play_out(hub, [guest])
    assert guest.do("again") == {"number": 2}
    assert hub.get("wiki/games")[1]["phase"] == "playing"
    assert match(hub, 1).state.seed != match(hub, 2).state.seed


def test_a_phone_cannot_churn_a_lobby(hub):
    hub.post("wiki/games")
    phone = CardPhone(hub)
    for _ in range(6):
        phone.do("join", name="Ana")
        phone.do("leave")
    assert "try again in 60 seconds" in phone.refusal("join", name="Ana")


def test_a_game_is_called_off_and_deleted_under_an_open_page(hub, four):
    stream, move = four[0].open_stream(), four[0].moves[0]
    assert hub.refusal("wiki/games/1/delete")[0] == 409
    assert hub.post("wiki/games/1/call-off")["phase"] == "called_off"
    assert four[0].moves == []
    assert "called off" in four[0].refusal("move", **move | {"step": match(hub).changes})
    hub.post("wiki/games/1/delete")
    assert "was deleted" in stream()["prompt"]
    assert "called off" not in stream()["prompt"]
    assert four[0].open_stream() is None
    assert hub.get("wiki/games") == []


def test_settings_hold_for_later_games(hub, four):
    changed = hub.post("wiki/settings", {"deck": {"block": 40, "rfa": 0}, "rescue": True})
    assert (changed["deck"]["block"], changed["deck"]["unblock"]) == (40, 12)
    hub.client.post("/wiki/settings", json={"answer_s": 5, "rescue": "false"})
    hub.restart()
    assert hub.get("wiki/settings") == changed | {"answer_s": 5, "rescue": False}
    dealt(hub, "Eve", bots=3)
    assert [match(hub, it).settings.answer_s for it in (1, 2)] == [20, 5]
    assert "rfa" not in match(hub, 2).state.deck


@pytest.mark.parametrize(
    "wrong",
    [
        {"deck": {"ace": 1}},
        {"deck": {"block": -1}},
        {"answer_s": -1},
        {"answers": 5},
        {"turn_s": 3},
    ],
)
def test_wrong_settings_change_nothing(hub, wrong):
    before = hub.get("wiki/settings")
    assert hub.refusal("wiki/settings", wrong)[0] == 422
    assert hub.get("wiki/settings") == before
