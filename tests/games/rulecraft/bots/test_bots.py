"""Bots in the base game, and through mishaps."""

from dataclasses import replace

import pytest

from hub.games.rulecraft.bots.bot_table import BotTable
from hub.games.rulecraft.bots.desk import REFEREE
from hub.games.rulecraft.bots.trays import Trays
from tests.games.rulecraft.bots.room import finish_and_count_chips, play_on, playing
from tests.support.brokers import embedded_broker
from tests.support.programs import wait_for


def interrupt_once(monkeypatch, cue, mishap):
    """Run ``mishap`` just before the bots' next move at a table that shows ``cue``."""
    feed, pending = Trays.feed, [mishap]

    def interrupted(trays, side, uids):
        if pending and uids and cue in trays.cues:
            pending.pop()()
        feed(trays, side, uids)

    monkeypatch.setattr(Trays, "feed", interrupted)
    wait_for(lambda: not pending, f"a table to show {cue}")


@pytest.mark.long
def test_bots_use_every_move_and_hold_the_chips_that_the_hub_expects(tmp_path):
    # One table, so the seed fixes every duel however the threads are scheduled.
    with playing(tmp_path, players=12) as (hub, demo):
        play_on(hub, 100)
        finish_and_count_chips(hub, demo)
        duels = hub.get("duels")
    rounds = [played for duel in duels for played in duel["rounds"]]
    illusions = [it["hand"][s]["white"] - it["bid"][s]["white"] for it in rounds for s in "ab"]
    assert min(illusions) < 0 < max(illusions)
    assert any(duel["loot"]["thief"] for duel in duels)
    assert any(len(duel["rounds"]) > 1 for duel in duels)
    assert any(duel["conceded"] for duel in duels)
    assert any(duel["level_ups"] for duel in duels)


def test_a_bot_on_its_way_to_a_table_does_not_sit_down_to_cards(tmp_path, monkeypatch):
    seat, seated = BotTable._seat, []

    def too_late(table, *match):
        hub.post("wiki/tables/bots-1/assign")
        wait_for(lambda: demo.nodes[0].cue("a") == "seating", "the card table's lights")
        seated.append(seat(table, *match))
        return seated[-1]

    with playing(tmp_path) as (hub, demo):
        monkeypatch.setattr(BotTable, "_seat", too_late)
        wait_for(lambda: seated, "a bot to reach the table")
        assert hub.get("wiki/games") == []


def test_a_freeze_between_two_taps(tmp_path, monkeypatch):
    with playing(tmp_path) as (hub, demo):
        patch = {"title": "Small bids", "changes": [{"template": "max-bid", "value": 1}]}
        interrupt_once(monkeypatch, "seated", lambda: hub.post("patches", patch))
        wait_for(lambda: demo.nodes[0].cue("a") == "patch", "the freeze")
        hub.post("game/resume")
        play_on(hub, 5)
        finish_and_count_chips(hub, demo)


def test_a_referee_voids_a_duel_under_way(tmp_path, monkeypatch):
    with playing(tmp_path) as (hub, demo):
        interrupt_once(monkeypatch, "bidding", lambda: demo.nodes[0].feed("a", [REFEREE]))
        play_on(hub, 5)
        finish_and_count_chips(hub, demo)


def test_bots_who_miss_a_patch_are_refused_and_bid_again(tmp_path, monkeypatch):
    with playing(tmp_path) as (hub, demo):
        base = hub.ruleset(0)
        monkeypatch.setattr(hub, "ruleset", lambda number: replace(base, number=number))
        hub.post("patches", {"title": "One", "changes": [{"template": "max-bid", "value": 1}]})
        hub.post("game/resume")
        play_on(hub, 8)
        finish_and_count_chips(hub, demo)


def test_bots_who_are_refused_a_seat_walk_away(tmp_path, monkeypatch):
    with playing(tmp_path) as (hub, demo):
        base = hub.ruleset(0)
        monkeypatch.setattr(hub, "ruleset", lambda number: replace(base, number=number))
        ban = {"effect": "permission", "power": "duel", "allowed": False}
        rule = {"block": "sentence", "name": "Jail", "who": {"klass": "thief"}, "effect": ban}
        hub.post("patches", {"title": "Jail", "changes": [{"rule": rule}]})
        hub.post("game/resume")
        play_on(hub, 6)
        finish_and_count_chips(hub, demo)


def test_bots_play_on_after_a_reopening(tmp_path):
    with playing(tmp_path) as (hub, demo):
        finish_and_count_chips(hub, demo)
        hub.post("game/reopen")
        demo.wait_for_a_reopening()
        play_on(hub, 3)
        finish_and_count_chips(hub, demo)


@pytest.fixture
def broker():
    broker = embedded_broker()
    broker.start()
    yield broker
    broker.stop()


def test_a_lost_link_mid_duel(tmp_path, monkeypatch, broker):
    with playing(tmp_path, broker=broker) as (hub, demo):
        interrupt_once(monkeypatch, "bidding", broker.stop)
        wait_for(lambda: demo.nodes[0].unacknowledged, "a reading to be held")
        broker.start()
        play_on(hub, 5)
        finish_and_count_chips(hub, demo)


def test_a_second_run_carries_on_from_the_middle_of_a_duel(tmp_path, monkeypatch):
    with playing(tmp_path) as (hub, demo):
        play_on(hub, 5)
        interrupt_once(monkeypatch, "bidding", demo._stopping.set)
        demo.wait_for_the_end()
        assert hub.get("tables")[0]["stage"] == "bidding"
        names = [player["name"] for player in hub.get("players")]
    with playing(tmp_path, players=None) as (hub, demo):
        assert [player["name"] for player in hub.get("players")] == names
        play_on(hub, 5)
        finish_and_count_chips(hub, demo)
