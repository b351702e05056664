"""Hubs that find each other, on a broker that is a list and a clock that is a number."""

import pytest

from hub.core.tables.mqtt.presence import ANSWER_S, ECHO_S, SILENT_S, Presence
from hub.core.tables.mqtt.rivalry import Rivalry
from table_node.messages import Reading


class Broker:
    def __init__(self):
        self.now, self.hubs, self.queue = 0.0, [], []

    def join(self, game=None):
        hub = Presence(lambda it: hub in self.hubs and self.queue.append(it), lambda: self.now)
        hub.game = game
        self.connect(hub)
        return hub

    def connect(self, hub):
        self.hubs.append(hub)
        hub.connected()
        self.wait(0)

    def start(self, game=None):
        hub = self.join(game)
        self.wait(ANSWER_S)
        hub.run()
        self.wait(0)
        return hub

    def wait(self, seconds):
        self.now += seconds
        while self.queue:
            payload = self.queue.pop(0)
            for hub in self.hubs:
                hub.hear(payload)

    def beat(self, seconds):
        for _ in range(int(seconds)):
            for hub in self.hubs:
                hub.beat()
            self.wait(1)

    def meet(self, first):
        self.hubs.remove(first)
        second = self.start("theirs")
        self.connect(first)
        return second


@pytest.fixture
def broker():
    return Broker()


def test_a_second_hub_hears_the_first_at_once_and_does_not_disturb_it(broker):
    first, second = broker.start(), broker.join()
    assert (first.may_serve, second.has_rival) == (True, True)


def test_a_killed_hub_leaves_nothing_in_the_way(broker):
    broker.hubs.remove(broker.start())
    assert broker.start().may_serve


def test_two_that_start_at_once_never_both_serve(broker):
    hubs = [broker.join(), broker.join()]
    broker.wait(ANSWER_S)
    for hub in hubs:
        hub.run()
    assert not any(hub.may_serve for hub in hubs)
    broker.beat(10)
    assert [(hub.has_rival, hub.may_serve) for hub in hubs] == [(True, False)] * 2


def test_a_hub_that_reconnects_listens_before_it_serves(broker):
    hub = broker.start()
    broker.hubs.remove(hub)
    broker.connect(hub)
    assert not hub.may_serve
    broker.wait(ANSWER_S)
    assert hub.may_serve


@pytest.mark.parametrize("says_goodbye", [True, False])
def test_two_that_meet_wait_until_one_has_gone(broker, says_goodbye):
    first = broker.start()
    second = broker.meet(first)
    broker.beat(60)
    assert not first.may_serve
    assert not second.may_serve
    if says_goodbye:
        second.leave()
    broker.hubs.remove(second)
    broker.beat(1 if says_goodbye else SILENT_S + 1)
    assert first.may_serve


def test_a_hub_that_hears_nothing_does_not_take_its_rival_for_gone(broker):
    first = broker.start()
    broker.meet(first)
    broker.hubs.remove(first)
    broker.beat(10)
    first.beat()
    assert (first.has_rival, first.broker_is_silent) == (True, True)


def test_a_broker_that_bars_the_topic_is_still_served(broker):
    hub = Presence(lambda _: None, lambda: broker.now)
    hub.connected()
    broker.wait(ECHO_S)
    hub.run()
    broker.wait(60)
    assert (hub.is_barred, hub.may_serve, hub.broker_is_silent) == (True, True, False)


@pytest.mark.parametrize("noise", [b"", b"\xff", b"[]", b'{"hub": "x", "state": "asleep"}'])
def test_noise_is_no_rival(broker, noise):
    hub = broker.start()
    hub.hear(noise)
    assert hub.may_serve


@pytest.mark.parametrize(
    ("game", "age_ms", "counts_for"),
    [
        ("theirs", 5000, "ours"),
        ("theirs", 3_600_000, "theirs"),
        ("theirs", None, "theirs"),
        ("last-week", 0, "last-week"),
    ],
)
def test_only_a_fresh_tap_is_taken_over_from_a_rival(broker, game, age_ms, counts_for):
    first = broker.start("ours")
    broker.meet(first)
    broker.beat(10)
    reading = Reading(boot="b", seq=1, t_ms=0, tray="a", passed=[], game=game, age_ms=age_ms)
    assert first.restamp(reading).game == counts_for


def test_the_alert_stands_as_long_as_the_rival_even_over_a_restart(broker, hub):
    ours = broker.start()
    rivalry = Rivalry(hub.room, ours)
    theirs = broker.meet(ours)
    for _ in range(2):
        rivalry.notice()
        (alert,) = hub.alerts
        assert "Another hub" in alert
    theirs.leave()
    broker.wait(0)
    Rivalry(hub.room, ours).notice()
    assert hub.alerts == []
