"""The debrief and the exports."""

import csv
import html
import io
import json
import re

import pytest

from hub.games.rulecraft.forecast.events import ForecastKept, Report
from tests.games.rulecraft.poll.phones import phone
from tests.support.programs import wait_for
from tests.support.screens import words

EXPORTS = [f"/api/v1/games/1/{it}" for it in ("export.json", "players.csv", "duels.csv")]
FILE = "/debrief/1/file"


def story(hub):
    return hub.get("games/1/export.json")["debrief"]


def text_of(hub, path):
    reply = hub.client.get(path)
    assert reply.status_code == 200, reply.text
    return html.unescape(reply.text)


def rows_of(hub, sheet):
    raw = hub.client.get(f"/api/v1/games/1/{sheet}.csv").data
    assert raw.startswith(b"\xef\xbb\xbf")  # By which Excel knows UTF-8.
    return [*csv.DictReader(io.StringIO(raw.decode("utf-8-sig")))]


def forecast(hub, draft):
    route = f"drafts/{draft}/forecast"
    hub.post(route)
    wait_for(lambda: hub.get(route)["state"] == "done", "the forecast")


def test_the_story_waits_for_the_end_but_exports_do_not(hub, ana):
    assert "opens at the bell" in text_of(hub, "/debrief")
    assert story(hub) is None
    assert hub.client.get(FILE).status_code == 409
    assert [row["name"] for row in rows_of(hub, "players")] == ["Ana"]


def test_a_game_without_players_has_a_debrief(hub):
    hub.post("game/end")
    assert "Nobody played" in text_of(hub, FILE)


def test_champions_verdict_patches_and_complaints(hub, ana, bo, wizard, thief):
    hub.patch("wins-per-level", 1)
    hub.wait(60)
    hub.beat(ana, bo)
    hub.post("complaints", {"text": "Rage is too strong"})
    hub.post("complaints/1/link", {"patch": 1})
    phone(hub).post("/api/v1/feedback", json={"text": "Never approved"})
    hub.wait(3600)

    told = story(hub)
    champions = {it["class"]: it["champions"] for it in told["verdict"]["classes"]}
    assert champions == {"fighter": ["Ana"], "wizard": ["Wen"], "thief": ["Bo", "Tam"]}
    assert (told["verdict"]["level_gap"], told["ended_early"]) == (1, False)
    assert told["history"][-1]["top_levels"] == {"fighter": 2, "wizard": 1, "thief": 1}
    assert [it["rate"] for it in told["patches"][0]["win_rates"]] == [1, None, 0]
    assert told["complaints"] == [{"id": 1, "text": "Rage is too strong", "votes": 0, "patch": 1}]
    for page in (text_of(hub, "/debrief"), text_of(hub, FILE)):
        assert "The moderators did not win" in page
        assert "Answered by patch 1" in page
        assert "Never approved" not in page


def test_a_forecast_stands_beside_what_happened(hub, ana, bo, wizard):
    hub.post("game/timings", {"timings": {"game": 120}})
    hub.beat(wizard, ana)
    hub.wait(10)
    hub.post("drafts", {"title": "Quick"})
    hub.post("drafts/1/changes", {"template": "wins-per-level", "value": 1})
    forecast(hub, 1)
    hub.post("drafts/1/publish")
    hub.post("game/resume")
    hub.beat(ana, bo)
    hub.beat(ana, wizard)
    hub.post(f"duels/{hub.beat(bo, wizard)['id']}/void")
    hub.post("game/end")

    told, foretold = story(hub)["patches"][0]["forecast"], hub.get("drafts/1/forecast")["report"]
    assert (told["headline"], told["stale"]) == (foretold["headline"], False)
    assert told["rows"][0]["with"] == foretold["rows"][0]["with"]
    happened = {(row["measure"], row["class"]): row["happened"] for row in told["rows"]}
    assert (happened["gap", None], happened["top_level", "fighter"]) == (2, 3)
    assert (happened["win_rate", "fighter"], happened["win_rate", "wizard"]) == (100, 0)
    assert (happened["duels", None], happened["moderators_win", None]) == (2, 0)
    assert "the game was ended early" in text_of(hub, "/debrief")


def test_a_forecast_of_an_earlier_draft_says_so(hub, ana):
    hub.post("drafts", {"title": "Mercy"})
    hub.post("drafts/1/changes", {"template": "refill"})
    report = Report(
        version=1, patch=0, runs=100, seed=0, headline="", rows=[], assumptions=[], not_modelled=[]
    )
    with hub.room.changing("forecast"):
        hub.room.record(ForecastKept(1, 1, report))
    hub.post("drafts/1/changes", {"template": "teams"})
    hub.post("drafts/1/publish")
    hub.post("game/end")
    assert "changed after this forecast" in text_of(hub, "/debrief")


def test_hidden_names_are_nowhere(hub):
    """Each place where someone can type holds the mark "zqxjvk"."""
    hub.post("game/timings", {"timings": {"game": 60}})
    sam, kim = hub.player("fighter", name="Zqxjvk Sam"), hub.player("wizard", name="李 Zqxjvk")
    lee = hub.player("thief", name="Zqxjvk Lee")
    table = hub.table("zqxjvk-table")
    table.play(sam, lee, {"red": 3}, {"blue": 1})
    hub.patch("teams")
    hub.post("teams", {"members": [sam.id, kim.id]})
    bonus = {
        "block": "sentence",
        "name": "Zqxjvk's gift",
        "effect": {"effect": "bonus", "points": 1},
    }
    hub.post("drafts", {"title": "Stop Zqxjvk"})
    for change in (
        {"template": "house-rule", "text": "Zqxjvk may not sing"},
        {"template": "new-class", "name": "zqxjvk fans"},
        {
            "rule": bonus
            | {"who": {"player": sam.id}, "when": {"against": {"klass": "zqxjvk fans"}}}
        },
        {"rule": bonus | {"who": {"team": 1}}},
    ):
        hub.post("drafts/1/changes", change)
    hub.post("complaints", {"text": "Little Zqxjvkie cheats"})
    hub.post("complaints/1/answer", {"draft": 1})
    forecast(hub, 1)
    hub.post("drafts/1/publish")
    hub.post("game/resume")
    hub.beat(hub.player("zqxjvk fans", name="Zqxjvk Jo"), lee)
    hub.post("rulesets/0/restore")
    hub.post("game/end")
    hub.post("games", {"archive_as": "Zqxjvk's birthday"})

    shown = text_of(hub, FILE)
    for typed in (
        "Stop Zqxjvk",
        "may not sing",
        "zqxjvk fans",
        "Zqxjvk's gift",
        "Zqxjvkie",
        "Zqxjvk Sam and 李 Zqxjvk",
    ):
        assert typed in shown
    for path in (FILE, "/debrief/1", *EXPORTS):
        assert "zqxjvk" in text_of(hub, path).lower()
        assert "zqxjvk" not in text_of(hub, f"{path}?names=hidden").lower()
    hidden = text_of(hub, f"{FILE}?names=hidden")
    for kept in ("team of Player 1 and Player 2", "against a class 4", "Rage: ", "Complaint 1"):
        assert kept in hidden


@pytest.mark.parametrize("query", ["names=hide", "name=hidden", "names="])
def test_a_misspelt_wish_to_hide_names_is_refused(hub, query):
    assert hub.client.get(f"{EXPORTS[0]}?{query}").status_code == 422


def test_typed_markup_stays_text(hub):
    hub.player("thief", name="<img src=x>")
    hub.post("patches", {"title": "<img src=y>", "changes": [{"template": "house-rule"}]})
    hub.post("complaints", {"text": "<img src=z>"})
    hub.post("game/end")
    hub.post("games", {"archive_as": "</title><img src=t>"})
    for path in (FILE, "/games"):
        assert "<img src=" not in re.sub(r'<img src="/static', "", hub.client.get(path).text)
        assert "&lt;img" in hub.client.get(path).text


def test_names_stay_text_in_a_spreadsheet(hub):
    guarded = ["=1+1", "+44", "-x", "@a", "007", "1e5", "3/4", "$5", "TRUE", "May 5", "#N/A"]
    plain = ["李小龍", "ليلى", 'Zoë "Z", Jr.', "May", "R2D2", "Player 12"]
    players = [hub.player("fighter", name=name) for name in (*guarded, *plain)]
    hub.beat(players[4], players[0])
    assert [it["name"] for it in rows_of(hub, "players")] == [f"'{it}" for it in guarded] + plain
    (duel,) = rows_of(hub, "duels")
    assert (duel["a"], duel["b"], duel["winner"]) == ("'007", "'=1+1", "'007")
    assert [it["name"] for it in json.loads(text_of(hub, EXPORTS[0]))["players"]] == guarded + plain


def test_the_sheets_agree_with_the_game(hub, ana, bo, thief):
    hub.wait(90)
    hub.beat(ana, bo, thief=thief.id)
    hub.post(f"duels/{hub.beat(bo, ana)['id']}/void")
    first, second = rows_of(hub, "duels")
    columns = ("seconds", "a_score", "b_score", "winner", "thief", "loot_thief", "status")
    assert [first[it] for it in columns] == ["90", "11", "2", "Ana", "Tam", "2", "counted"]
    assert second["status"] == "void"
    assert {it["champion"] for it in rows_of(hub, "players")} == {"no"}
    assert not any(it["champion"] for it in hub.get("games/1/export.json")["players"])
    assert hub.get("verdict")["champions"]["fighter"] == [ana.id]
    hub.post("game/end")
    sheets = [(it["wins"], it["duels"], it["champion"]) for it in rows_of(hub, "players")]
    assert sheets == [("1", "1", "yes"), ("0", "1", "yes"), ("0", "0", "yes")]


@pytest.mark.parametrize("path", ["/debrief", "/debrief/1", FILE, "/games", *EXPORTS])
def test_only_moderators_read_the_debrief(hub, path):
    assert phone(hub).get(path).status_code in (302, 401)


def test_the_games_page_leads_on_to_the_start_and_only_then_to_a_new_game(new_hub):
    new_hub.player("thief")
    assert "Start a new game" not in (main := words(text_of(new_hub, "/games"), "btn-gold"))
    assert "Get ready to start" in main
    new_hub.post("game/start")
    new_hub.post("game/end")
    assert "Start a new game" in words(text_of(new_hub, "/games"), "btn-gold")
