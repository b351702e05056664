"""A table whose readers take one tag at a time, and whose screen is its only light."""

import pytest

from tests.support.bench import Bench, new_uid
from tests.support.screens import streamed, words


def scene(hub):
    return streamed(hub, "table/t1")["scene"]


def tap(table, tray, uid):
    table.read(tray, passed=[uid], tapped=True)


@pytest.fixture
def table(hub, ana, bo):
    table = hub.table()
    table.seat(ana, bo)
    return table


def test_the_screen_confirms_each_tap_for_a_moment(hub, table):
    tap(table, "b", *hub.chips(red=1))
    left, right = scene(hub).split('id="tray-b"')
    assert ("Got it" in left, "Got it" in right) == (False, True)
    assert "Tap your chips one at a time" in words(scene(hub), "prompt")
    table.wait(2)
    assert "Got it" not in scene(hub)


def test_an_unknown_tag_is_not_confirmed(hub, table):
    tap(table, "a", new_uid())
    assert "Got it" not in scene(hub)
    assert "That tag is unknown" in scene(hub)


def test_the_reveal_leaves_time_for_the_next_tap(hub, table):
    red, blue = hub.chips(red=1, blue=1)
    tap(table, "a", red)
    tap(table, "b", blue)
    table.wait(3.9)
    tap(table, "a", red)
    table.wait(3.9)
    assert table.cues == ("bidding", "bidding")
    table.wait(0.1)
    assert table.cues != ("bidding", "bidding")


def screens_while_tapping(colors, order):
    hub = Bench()
    hub.post("game/start")
    table = hub.table()
    table.seat(hub.player("fighter"), hub.player("thief"))
    chips, screens = hub.chips(**colors), []
    tap(table, "b", *hub.chips(blue=1))
    for number in order:
        tap(table, "a", chips[number])
        screens.append(scene(hub))
        table.wait(3)
        screens.append(scene(hub))
    hub.log.close()
    return screens


def test_three_chips_look_like_one_chip_tapped_three_times():
    honest = screens_while_tapping({"red": 2, "blue": 1}, [0, 1, 2])
    assert honest == screens_while_tapping({"white": 1}, [0, 0, 0])
    assert len(set(honest[::2])) == 3  # Each tap is confirmed afresh.


def test_the_screen_says_which_reader_is_down(hub, table):
    table.tick(readers={"a": "unplugged", "b": "ok"})
    left, right = scene(hub).split('id="tray-b"')
    assert ("does not answer" in left, "does not answer" in right) == (True, False)
