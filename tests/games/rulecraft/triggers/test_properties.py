"""Random rulesets and random play, held to the reference. A failure's seed is in its name."""

import re
from copy import deepcopy
from functools import partial
from random import Random

import pytest

from tests.games.rulecraft.triggers import grammar, venues
from tests.games.rulecraft.triggers.twins import Twins, load_the_dice, told
from tests.support.phones import Phone, words
from tests.support.triggers import publish


def seeds(quick, slow):
    more = [pytest.param(it, marks=pytest.mark.slow) for it in range(quick, slow)]
    return pytest.mark.parametrize("seed", [*range(quick), *more])


@pytest.fixture(autouse=True)
def _loaded_dice(monkeypatch):
    load_the_dice(monkeypatch)


@seeds(4, 120)
def test_the_hub_agrees_with_the_reference_and_with_its_own_replay(new_hub, seed):
    twins = Twins(new_hub, Random(seed))
    for _ in range(40):
        twins.step()
    live = new_hub.everything(), new_hub.get("owed")
    new_hub.restart()
    assert (new_hub.everything(), new_hub.get("owed")) == live
    for _ in range(5):
        twins.step()


@seeds(2, 50)
def test_a_duel_is_the_same_entered_at_a_table_and_by_phone(new_hub, seed):
    hub, twins = new_hub, Twins(new_hub, Random(f"venues {seed}"))
    for _ in range(8):
        twins.step()
    for number in range(3):
        body = twins.body(twins.room)
        body.pop("declared", None)
        for played in body["rounds"]:
            played.pop("ruling", None)
        for player in twins.room.present():  # A phone lets nobody bid beyond their stash.
            hub.post(f"players/{player}/awards", {"chips": 20})
            twins.room.award(player, 20)
        if not (answers := twins.both("duels", body, partial(twins.room.duel, body))):
            continue
        entered = answers[0]
        for play in (partial(venues.at_a_table, name=f"t{number}"), venues.by_phone):
            hub.post(f"duels/{len(hub.duels)}/void", {"chips_moved": False})
            play(hub, twins.players, body)
            last = hub.duels[-1]
            assert (told(last), last["rolls"], last["void"]) == (
                told(entered),
                entered["rolls"],
                False,
            ), (play, body)
            assert last["rounds"] == entered["rounds"], (play, body)
            twins.compare()
        if "conceded" in body:
            return  # Waiting for that has moved the hub's clock.


PAGES = [
    *("rules", "patches", "drafts/1", "log", "console", "projector", "balance", "people"),
    *("people/1", "desk", "desk/1", "duels", "enter-duel", "print/sheets", "print/table-card"),
    *("table", "table/t1", "debrief", "api/v1/games/1/export.json", "api/v1/games/1/duels.csv"),
]


@seeds(1, 15)
def test_every_page_can_tell_of_any_ruleset(new_hub, seed):
    hub, rng = new_hub, Random(f"pages {seed}")
    twins = Twins(hub, rng)
    hub.table().seat(hub.player("thief", name="Seated"), hub.player("wizard", name="Sitting"))
    twins.room.join(7, "thief")
    twins.room.join(8, "wizard")
    for step in (*[twins.duel] * 5, twins.wait, twins.amend, twins.void, twins.award):
        step()
    hub.post("drafts")
    hub.post("drafts/1/changes", {"rule": grammar.trigger(rng)})
    spare = hub.player("thief", name="Entered twice")
    hub.wait(60)
    hub.post(f"players/{spare.id}/merge", {"into": 6})
    pages = PAGES + [f"duels/{it['id']}{end}" for it in hub.duels[:3] for end in ("", "/amend")]
    assert {it: hub.client.get(f"/{it}").status_code for it in pages} == dict.fromkeys(pages, 200)
    assert Phone(hub, twins.players[1]).get("/play").status_code == 200
    shown = words(hub.client.get("/rules").text)
    for it in hub.get("rules")["blocks"]:
        assert not re.search(r"None|%\(|[{}\[\]]", it["sentence"])
        assert it["rule"]["block"] != "trigger" or it["rule"]["name"] in shown
    hub.post("game/end")
    assert hub.client.get("/debrief").status_code == 200


def blocks(hub):
    return [(it["key"], it["rule"], it["sentence"]) for it in hub.get("rules")["blocks"]]


@seeds(2, 30)
def test_rules_survive_a_draft_the_log_and_a_file(new_hub, seed):
    hub, rules = new_hub, grammar.ruleset(Random(f"files {seed}"))
    rules.sort(key=lambda it: it["block"] not in ("counter", "teams"))
    hub.post("drafts")
    for rule in rules:
        hub.post("drafts/1/changes", {"rule": rule})
    hub.restart()
    hub.post("drafts/1/publish")
    published = blocks(hub)
    stored = [it for _, it, _ in published if it["block"] == "trigger"]
    for rule, given in zip(stored, [it for it in rules if it["block"] == "trigger"], strict=True):
        assert (plain(rule["do"]), plain(rule.get("if"))) == (
            plain(given["do"]),
            plain(given.get("if")),
        )
    saved = hub.client.get("/api/v1/rulesets/1/file").data
    hub.post("rulesets/0/restore")
    assert hub.client.post("/api/v1/rulesets", data=saved).status_code == 201
    hub.restart()
    assert (blocks(hub), hub.client.get("/api/v1/rulesets/3/file").data) == (published, saved)


def plain(it):
    """Without what is the default."""
    if isinstance(it, dict):
        defaults = [("for", "me"), ("times", 1), ("plus", 0)]
        return {name: plain(part) for name, part in it.items() if (name, part) not in defaults}
    return [*map(plain, it)] if isinstance(it, list) else it


JUNK = [
    *(None, True, 0, -1, 1.5, 1000, 1001, 10**30, "", " ", "x" * 400, "\0", "\ud800", [], {}, [[]]),
    *("them", "team", "score", "level", "max-bid", "hand", "loot", "pool", "played:", "played:XP"),
    *("pot", "XP", "wins-over-them", " side level", "clock", "use", "start", "win", "refuse"),
    *({"their": "level"}, {"dice": 0}, {"top": "pot"}, {"room": "XP"}, {"my": "pot"}),
]
FIELDS = [
    *("on", "for", "to", "of", "add", "set", "take", "outcome", "my", "their", "top", "room", "as"),
    *("over", "before", "once", "every", "against", "if", "until_ms", "shared", "max", "colour"),
]


def spoil(rng, it):
    """Changes, adds or drops one value, at any depth."""
    places = [*it] if isinstance(it, dict) else range(len(it))
    place = rng.choice(places) if places else None
    if places and isinstance(it[place], dict | list) and rng.random() < 0.8:
        spoil(rng, it[place])
    elif isinstance(it, dict) and (not places or rng.random() < 0.4):
        it[rng.choice(FIELDS)] = deepcopy(rng.choice(JUNK))
    elif places and rng.random() < 0.8:
        it[place] = deepcopy(rng.choice(JUNK))
    elif places:
        del it[place]


@seeds(1, 30)
def test_a_spoilt_rule_is_refused_with_a_reason_or_else_it_runs(hub, ana, bo, thief, seed):
    rng = Random(f"junk {seed}")
    publish(hub, *grammar.counters(rng), {"block": "teams", "size": 2})
    for _ in range(60):
        rule = rng.choice([grammar.trigger(rng)] * 5 + grammar.counters(rng)[:1])
        spoil(rng, rule)
        body = {"title": "Junk", "changes": [{"rule": rule}]}
        reply = hub.client.post("/api/v1/patches", json=body)
        if reply.status_code != 201:
            assert (reply.status_code, reply.json["error"][-1]) == (422, "."), rule
            continue
        hub.post("game/resume")
        key = (reply.json["changes"] or [{"key": ""}])[-1]["key"]
        rounds = [{"a": {"red": 9}, "b": {"red": 1}}]
        for route, body in {
            "duels": {"a": ana.id, "b": bo.id, "thief": thief.id, "rounds": rounds},
            f"players/{ana.id}/use": {"rule": key, "on": bo.id},
        }.items():
            assert hub.client.post(f"/api/v1/{route}", json=body).status_code < 500, rule
        hub.wait(30)
