"""What a phone shows of its player's last duel, as time passes and moderators correct it."""

import pytest

from tests.support.phones import Phone, begin


@pytest.fixture
def phones(hub, ana, bo):
    """Ana has just won a chip from Bo."""
    a, b = Phone(hub, ana), Phone(hub, bo)
    begin(a, b)
    a.do("bid", red=2)
    b.do("bid", blue=3)
    return a, b


@pytest.mark.parametrize("ruling", ["void", "amend"])
@pytest.mark.parametrize(
    ("moved", "order"), [(True, "Ana hands 1 chip to"), (False, "No chips pass between")]
)
def test_a_correction_orders_only_chips_that_moved(hub, phones, thief, ruling, moved, order):
    a, b = phones
    loser = b.id if moved else thief.id
    rounds = [{"a": {"red": 3}, "b": {"blue": 2 if moved else 3}}]
    hub.post(f"duels/1/{ruling}", {"a": a.id, "b": loser, "rounds": rounds, "chips_moved": moved})
    for phone in phones:
        assert order in phone.sees("result")
        assert "Hand over the chips" not in phone.sees("result")


def test_an_old_result_stays_away_when_the_next_duel_is_dropped(hub, phones):
    a, b = phones
    a.challenge(b)
    assert "You lost" in b.sees("result")  # There may still be chips to hand over.
    b.do("accept")
    hub.post(f"players/{b.id}/leave")
    hub.wait(1)
    assert "Challenge someone" in a.sees("arena")
    assert a.sees("result") == ""
    hub.restart()
    assert a.sees("result") == ""


def test_a_duel_at_a_table_ends_the_last_result_by_phone(hub, phones, ana, thief):
    a, b = phones
    hub.table().play(ana, thief, {"white": 1}, {"blue": 4})
    assert a.sees("result") == ""
    assert "You lost" in b.sees("result")


@pytest.mark.parametrize("ruling", ["void", "amend"])
def test_chips_to_hand_back_reach_a_phone_that_has_moved_on(hub, phones, ana, thief, ruling):
    a, b = phones
    hub.beat(ana, thief)
    rounds = [{"a": {"red": 3}, "b": {"blue": 2}}]
    hub.post(f"duels/1/{ruling}", {"a": a.id, "b": b.id, "rounds": rounds})
    hub.beat(ana, thief)
    hub.restart()
    assert "Duel 1, Ana against Bo Ana hands 1 chip to" in a.sees("corrections")
    assert "Ana hands 1 chip to" in b.sees("result")
    assert b.sees("corrections") == Phone(hub, thief).sees("corrections") == ""
    hub.wait(600)
    assert a.sees("corrections") == ""


def test_so_do_those_of_a_duel_on_paper_but_only_if_they_moved(hub, ana, bo):
    phone = Phone(hub, bo)
    for moved in (False, True):
        number = hub.beat(ana, bo)["id"]
        hub.post(f"duels/{number}/void", {"chips_moved": moved})
        assert ("hands" in phone.sees("corrections")) == moved


def test_an_amendments_preview_says_which_duel_it_is_and_where_it_was_played(hub, phones):
    sides = {"a": [phones[0].id], "b": [phones[1].id]}
    entry = {"amending": 1, "sides": sides, "rounds": [{"a": {"red": 3}, "b": {"blue": 2}}]}
    preview = hub.client.post("/enter-duel/preview", json=entry).json["parts"]["outcome"]
    assert "Duel 1, once amended · by phone" in preview
