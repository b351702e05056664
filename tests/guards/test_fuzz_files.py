"""Any rule file, roster or kit file is loaded whole, or refused with a sentence."""

import io
import json

from hypothesis import given
from hypothesis import strategies as st

from hub.games.rulecraft.patching.rule_files import RuleFile
from tests.guards.fuzzing import effort, shaped_like, spoiled, undone
from tests.support.bench import new_uid

CELLS = [
    *("", "chip", "badge", "card", "referee", "red", "block", "thief", "Kim", "name", "uid"),
    *("01020304", "uid 04:A1:B2:C3", "1E+9", "1", "0", "9001", "²", "٣", "1.0", "9" * 5000, '"'),
]
cells = st.sampled_from(CELLS) | st.text(max_size=4)
rule_files = shaped_like(RuleFile.model_json_schema())


def loads(hub, path, data):
    before = hub.room.version
    reply = hub.client.post(path, data=data)
    if reply.status_code not in (200, 201):
        assert reply.status_code in (409, 422)
        assert reply.json["error"].endswith(".")
        assert hub.room.version == before
    return reply.status_code in (200, 201)


@st.composite
def sheets(draw, rows):
    """A good sheet with a few cells changed."""
    rows = [row.split(",") for row in rows]
    for _ in range(draw(st.integers(1, 3))):
        row = draw(st.sampled_from(rows))
        row[draw(st.integers(0, len(row) - 1))] = draw(cells)
    text = "\n".join(map(draw(st.sampled_from(",;\t")).join, rows))
    return text.encode(draw(st.sampled_from(["utf-8", "utf-16"])))


@effort(30)
@given(st.data())
def test_any_rule_file_that_loads_can_be_played_and_saved(evening, data):
    hub = evening.hub
    good = hub.get("rulesets/1/file")
    added = rule_files.map(lambda it: good | {"rules": good["rules"] | it["rules"]})
    changed = spoiled(good["rules"]).map(lambda rules: good | {"rules": rules})
    with undone(hub):
        if loads(hub, "/api/v1/rulesets", json.dumps(data.draw(spoiled(good) | changed | added))):
            hub.post("game/resume")
            rounds = [{"a": {"red": 2, "blue": 1}, "b": {"white": 1}}]
            loads(hub, "/api/v1/duels", json.dumps({"a": 1, "b": 2, "rounds": rounds}))
            assert hub.client.get("/rules").status_code == 200
            loads(hub, "/api/v1/rulesets", json.dumps(hub.get("rulesets/2/file")))


@effort(20)
@given(sheets(["name,class,badge", f"Kim,thief,{new_uid()}", "cy,,", "roster,wizard,1"]))
def test_any_roster(evening, raw):
    hub = evening.hub
    with undone(hub):
        loads(hub, "/roster/preview", {"file": (io.BytesIO(raw), "list")})
        if loads(hub, "/api/v1/roster", {"file": (io.BytesIO(raw), "list")}):
            assert all(1 <= len(it["name"]) <= 60 for it in hub.get("players"))


KIT = [
    "uid,kind,color,number,card",
    "uid 04:A1:B2:C3,chip,red,,",
    "uid 04:A1:B2:C4,badge,,77,",
    "uid 04:A1:B2:C5,card,,,block",
]


@effort(20)
@given(sheets(KIT) | st.binary())
def test_any_kit_file_that_loads_gives_a_kit_that_loads_again(evening, raw):
    hub = evening.hub
    with undone(hub):
        if loads(hub, "/kit/import?replace", raw):
            again = hub.client.post("/kit/import", data=hub.client.get("/kit.csv").data)
            assert again.json["enrolled"] == 0
