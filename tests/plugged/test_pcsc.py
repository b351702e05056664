"""Two virtual readers and a real pcscd, into a hub that adopted them on its page."""

import html
import sys

import pytest

from hub.plugged.pages import add_plugged_tables
from hub.server import Options, running_hub
from table_node.versions import SOFTWARE
from tests.guards.walk import whole_hub
from tests.plugged.sockets import AddATable
from tests.support.bench import new_uid
from tests.support.pcsc import LEFT, RIGHT, virtual_readers
from tests.support.processes import UNHURRIED
from tests.support.programs import python_package, wait_for
from tests.support.screens import words


def pair_page(page):
    return words(html.unescape(page.client.get("/add-table/plugged/pair").text))


def test_without_pyscard_the_page_says_what_to_install(sockets, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "smartcard", None)
    with whole_hub(tmp_path) as hub:
        page = AddATable(hub.app)
        assert "Use two ready-made card readers" in page.text
        assert "pip install '.[pcsc]'" in pair_page(page)
        assert page.press("/pair", name="t1", a=LEFT, b=RIGHT) == "no_pcsc"
        assert page.add("t1", f"{LEFT}\n{RIGHT}", kind="pcsc") == "not_plugged_in"


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the service is the system's own")
def test_without_the_service_the_page_says_so(sockets, tmp_path):
    python_package("smartcard", install="pyscard")
    with whole_hub(tmp_path) as hub:
        assert "install and start pcscd" in pair_page(AddATable(hub.app))


class Table:
    def __init__(self, hub, page, pcscd):
        self._room, self._page, self._pcscd = hub.context.room, page, pcscd

    @property
    def screen(self):
        return words(self._page.client.get("/table/window").text)

    def tap(self, reader, uid):
        """Hold it there until the hub has it."""
        side = "a" if reader == RIGHT else "b"
        before = self._tapped_at(side)
        with self._pcscd.lay(reader, uid):
            wait_for(lambda: self._tapped_at(side) != before, "the tap")

    def until_readers(self, **health):
        wait_for(lambda: [it["readers"] for it in self._page.api("tables")] == [health], health)

    def _tapped_at(self, side):
        with self._room.looking():
            return self._room.stations["window"].home.state.trays[side].tapped_at


def test_an_adopted_pair_plays_a_duel_through_an_unplugging(sockets, tmp_path):
    options = Options(tmp_path / "data", "127.0.0.1", 0, 0)
    with (
        virtual_readers(tmp_path / "pcscd") as pcscd,
        running_hub(options, [add_plugged_tables]) as hub,
    ):
        page = AddATable(hub.app)
        with pcscd.lay(RIGHT, new_uid()) as chip:
            wait_for(lambda: f"has a chip on it {RIGHT}" in pair_page(page), "the chip")
        assert not chip.commands
        assert page.press("/pair", name="window", a=LEFT, b=LEFT) == "same_reader"
        assert page.press("/pair", name="window", a=LEFT, b="Another") == "not_plugged_in"
        assert page.press("/pair", name="window", a=RIGHT, b=LEFT) is None
        assert page.press("/pair", name="door", a=LEFT, b="Left 00 01") == "not_plugged_in"
        page.until(window="ready")
        assert 'href="/table/window"' in page.text

        page.api("game/timings", {"timings": UNHURRIED | {"reveal": 3600}})
        page.api("game/start", {})
        badges, reds, blues = ([new_uid() for _ in range(2)] for _ in range(3))
        ana, bo = (
            page.api("players", {"name": klass, "class": klass, "badge": badge})["id"]
            for klass, badge in zip(("fighter", "thief"), badges, strict=True)
        )
        for color, uids in (("red", reds), ("blue", blues)):
            page.api("tags", {"tags": [{"uid": it, "kind": "chip", "color": color} for it in uids]})
        table = Table(hub, page, pcscd)
        table.until_readers(a="ok", b="ok")
        versions = page.api("tables")[0]["versions"]
        assert versions == {"software": SOFTWARE, "firmware": None, "mismatch": None}
        table.tap(RIGHT, badges[0])
        table.tap(LEFT, badges[1])
        table.tap(RIGHT, reds[0])
        table.tap(LEFT, blues[0])

        pcscd.plug(RIGHT)
        table.until_readers(a="ok", b="unplugged")
        assert "This reader does not answer" in table.screen
        table.tap(RIGHT, reds[1])
        pcscd.plug(LEFT, RIGHT)
        table.until_readers(a="ok", b="ok")
        table.tap(LEFT, blues[1])
        assert table.screen.count("Hidden until the reveal") == 2

        page.api("game/timings", {"timings": {"reveal": 0.1, "next_tap": 0.1}})
        (duel,) = wait_for(lambda: page.api("duels"), "the duel")
        assert (duel["winner"], duel["b"], duel["table"]) == (ana, bo, "window")
        assert duel["rounds"][0]["score"] == {"a": 5, "b": 3}
