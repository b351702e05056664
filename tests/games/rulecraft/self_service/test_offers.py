"""What holds for any offer, shown on trades."""

import pytest

from tests.support.phones import Phone, begin, words

TERMS = {"gives": {"red": 2}, "gets": {"blue": 1}}


@pytest.fixture(autouse=True)
def trading(hub):
    hub.patch("trading")


def offer(sender, recipient, **terms):
    return sender.asks("offers/trade", to=recipient.id, **(terms or TERMS))


def denial(sender, recipient, **terms):
    return sender.is_denied("offers/trade", to=recipient.id, **(terms or TERMS))


def stashes(hub):
    return [it["stash_estimate"] for it in hub.get("players")]


def test_a_trade_counts_once_and_says_what_to_hand_over(hub, a, b):
    number = offer(a, b)
    assert b.sees("offers") == "Ana offers a trade 45 s You give B You get RR Accept Decline"
    assert a.sees("offers") == "Your offer to Bo 45 s You give RR You get B Withdraw"
    assert stashes(hub) == [5, 5]
    b.accepts(number)
    assert b.is_denied(f"offers/{number}/accept") == "no_such_offer"
    assert stashes(hub) == [4, 6]
    assert a.sees("receipts") == "Hand Bo 2 red chips, and take 1 blue chip in return."
    assert b.sees("receipts") == "Hand Ana 1 blue chip, and take 2 red chips in return."
    a.asks(f"offers/{offer(a, b)}/withdraw")
    assert "Hand Bo 2 red chips" in a.sees("receipts")
    log = words(hub.client.get("/log").text)
    assert "Ana made offer 1, to Bo: 2 red chips for 1 blue chip." in log
    hub.wait(120)
    assert a.sees("receipts") == ""


def test_only_the_recipient_answers_and_only_the_sender_withdraws(hub, a, b, w):
    number = offer(a, b)
    moves = [(a, "accept"), (w, "accept"), (w, "decline"), (b, "withdraw"), (w, "withdraw")]
    assert {who.is_denied(f"offers/{number}/{move}") for who, move in moves} == {"not_your_move"}
    assert Phone(hub).is_denied(f"offers/{number}/accept") == "phone_not_in_game"


def test_terms_cannot_be_swapped_under_a_finger(hub, a, b):
    seen = offer(a, b)
    assert denial(a, b, gets={"blue": 3}) == "offer_open"
    a.asks(f"offers/{seen}/withdraw")
    offer(a, b, gets={"blue": 3})
    assert b.is_denied(f"offers/{seen}/accept") == "no_such_offer"
    assert stashes(hub) == [5, 5]


@pytest.mark.parametrize("path", ["/", "/rules", "/feedback", "/play/way-back"])
def test_it_reaches_any_page(a, b, path):
    offer(a, b)
    assert "Ana offers you a trade!" in words(b.get(path).text)
    assert "offers you" not in a.get(path).text


def test_it_lapses_and_a_restart_gives_it_its_time_again(hub, a, b):
    offer(a, b)
    hub.wait(44)
    hub.restart()
    hub.wait(0)
    hub.wait(44)
    assert " 1 s " in b.sees("offers")
    hub.wait(1)
    assert (b.sees("offers"), b.sees("receipts")) == ("", "")
    assert a.sees("receipts") == "Bo did not answer your offer."


def test_someone_with_longer_timers_has_longer_to_answer(hub, a, b):
    hub.post(f"players/{b.id}/timers", {"factor": 2})
    number = offer(a, b)
    hub.wait(89)
    b.accepts(number)


OVERTAKEN = {
    "no longer have": lambda hub, a, b, w: hub.post(f"players/{a.id}/awards", {"chips": -4}),
    "began a duel": lambda hub, a, b, w: begin(w, b),
    "rules changed": lambda hub, a, b, w: hub.patch("max-bid"),
    "bell rang": lambda hub, a, b, w: hub.post("game/end"),
    "left the game": lambda hub, a, b, w: hub.post(f"players/{b.id}/leave"),
    "mended the list": lambda hub, a, b, w: hub.post(f"players/{b.id}/merge", {"into": w.id}),
}


@pytest.mark.parametrize("why", OVERTAKEN)
def test_it_is_checked_again_when_accepted(hub, a, b, w, why):
    number = offer(a, b)
    OVERTAKEN[why](hub, a, b, w)
    assert b.is_denied(f"offers/{number}/accept") in ("offer_off", "no_such_offer")
    hub.wait(0)
    assert a.sees("offers") == ""
    assert why in a.sees("receipts")
    assert hub.client.get("/log").status_code == 200


def test_a_challenge_only_holds_it_up(hub, a, b, w):
    number = offer(a, b)
    w.challenge(b)
    hub.wait(1)
    assert b.is_denied(f"offers/{number}/accept") == "player_in_duel"
    b.do("refuse")
    b.accepts(number)


def test_nobody_gives_more_than_they_have(hub, a, b):
    assert denial(a, b, gives={"red": 6}) == "not_enough_chips"
    number = offer(a, b, gets={"blue": 6})
    assert "You do not have those chips. Decline" in b.sees("offers")
    assert b.is_denied(f"offers/{number}/accept") == "not_enough_chips"


def test_bad_offers_are_refused(hub, a, b, thief):
    assert denial(a, a) == "same_player"
    assert denial(a, thief) == "no_phone"
    assert denial(a, b, gives={}) == "empty_trade"
    assert denial(a, b, gives={"red": -1}) == "bad_request_body"
    assert a.is_denied("offers/trade", to=99, **TERMS) == "no_such_player"
    assert "Tam has no phone" in words(a.get("/play/traders").text)


def test_each_unwanted_offer_doubles_the_rest(hub, a, b, w):
    for rest in (30, 60, 120):
        b.asks(f"offers/{offer(a, b)}/decline")
        hub.wait(rest - 1)
        assert denial(a, b) == "offer_too_soon"
        hub.wait(1)
    a.asks(f"offers/{offer(a, b)}/withdraw")
    assert denial(a, b) == "offer_too_soon"
    w.accepts(offer(a, w))
    a.asks(f"offers/{offer(b, a)}/decline")  # An offer back asks for an answer.
    offer(a, b)


def test_a_crowd_cannot_bury_a_phone_nor_keep_it_from_duelling(hub, a, b):
    crowd = [Phone(hub, hub.player("fighter")) for _ in range(3)]
    for phone in crowd:
        offer(phone, b)
    assert denial(a, b) == "too_many_offers"
    begin(b, a)


def test_one_phone_cannot_go_round_the_room(hub, a):
    room = [Phone(hub, hub.player("thief")) for _ in range(7)]
    for phone in room[:6]:
        a.asks(f"offers/{offer(a, phone)}/withdraw")
    assert denial(a, room[6]) == "too_many_requests"
