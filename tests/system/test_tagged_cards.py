"""A card game from the first badge to the winner's light, through a real node, broker and hub."""

from contextlib import ExitStack

from hub.games.wiki.rules.cards import CAST
from table_node.connection import BrokerAddress
from table_node.simulated import SimulatedTable
from tests.support.bench import new_uid
from tests.support.processes import HubProcess
from tests.support.programs import wait_for


def test_a_game_is_played_to_its_end_with_simulated_tags(tmp_path):
    with ExitStack() as stack:
        hub = stack.enter_context(HubProcess(tmp_path))
        now_ms = [0]
        broker = BrokerAddress.parse(hub.broker_url)
        node = SimulatedTable("t1", broker, tmp_path / "outbox", clock_ms=lambda: now_ms[0])
        node.start()
        stack.callback(node.stop)
        wait_for(lambda: node.cue("a") == "idle", "the table to connect")
        hub.post("wiki/tables/t1/assign")
        badges = [new_uid() for _ in range(4)]
        hub.post("tags", {"tags": [{"uid": uid, "kind": "badge"} for uid in badges]})

        def tap(*taps):
            for it in taps:
                uid = badges[it] if isinstance(it, int) else new_uid()
                if isinstance(it, str):
                    hub.post("tags", {"tags": [{"uid": uid, "kind": "card", "card": it}]})
                node.feed("a", [uid])

        def lights_show(cue):
            wait_for(lambda: node.cue("b") == cue, f"the cue {cue}")

        for seat, role in enumerate(CAST[:4]):
            tap(seat, role)
        tap(0, "block", 1, "unblock", 0)
        tap("block", 0, 0, 1, "block", 0, 0, 2, "block", 0, 0, "rfa")
        lights_show("refused")
        tap(3, 0, "block", 0, 0, 1, "block", 0)
        lights_show("asked")
        now_ms[0] += 20_000  # The founder has no answer, and says nothing.
        lights_show("out")
        now_ms[0] += 4_000
        lights_show("won")

        (game,) = hub.get("wiki/games")
        assert (game["table"], game["winner"]) == ("t1", "vandals")
        assert [(it["role"], it["points"]) for it in game["seats"]] == [
            ("founder", 0),
            ("rogue", 4),
            ("vandal", 4),
            ("vandal", 4),
        ]
    assert "Traceback" not in hub.output
