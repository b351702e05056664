"""What a page is sent as the room changes."""

import json

from hypothesis import given
from hypothesis import strategies as st

from hub.web.transport import deltas
from tests.support.processes import HubProcess

texts = st.lists(st.sampled_from(["", "<li>", "Ana", "王", '"\r', "</li>"])).map("\n".join)


def patched(old, part):
    """As live.js does it."""
    if isinstance(part, str):
        return part
    lines = old.split("\n")
    runs = ([it] if isinstance(it, str) else lines[it[0] : it[0] + it[1]] for it in part)
    return "\n".join(line for run in runs for line in run)


def heard(shown, event):
    news = json.loads(event.removeprefix(b"data: "))
    return shown | {name: patched(shown.get(name), part) for name, part in news.items()}


@given(texts, texts, texts)
def test_an_event_turns_the_old_parts_into_the_new(old, new, added):
    before, after = {"same": old, "changed": old}, {"same": old, "changed": new, "added": added}
    event = deltas.event(before, after)
    assert heard(before, event) == after
    assert b'"same"' not in event
    assert event.splitlines()[1:] == [b""]


def test_a_player_who_moves_up_a_long_list_costs_a_few_bytes():
    rows = [f"<li>\n  Player {n}\n</li>" for n in range(500)]
    moved = [rows[400], *rows[:400], *rows[401:]]
    assert len(deltas.event({"list": "\n".join(rows)}, {"list": "\n".join(moved)})) < 100


def test_a_page_that_opens_later_is_sent_everything_and_then_keeps_step(tmp_path):
    def follow(stream, shown, name):
        while name not in shown.get("standings", ""):
            if (line := stream.readline()).startswith(b"data: "):
                shown = heard(shown, line)
        return shown

    with HubProcess(tmp_path) as hub, hub.open_stream("hub") as early:
        hub.post("players", {"name": "Ana", "class": "thief"})
        first = follow(early, {}, "Ana")
        with hub.open_stream("hub") as late:
            second = follow(late, {}, "Ana")
            assert second == first
            hub.post("players", {"name": "Bodo", "class": "thief"})
            assert follow(late, second, "Bodo") == follow(early, first, "Bodo")
