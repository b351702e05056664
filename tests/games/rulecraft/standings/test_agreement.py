"""Every page gives the same figures, and the bell settles who plays in which class."""

import re

from tests.games.rulecraft.debrief.test_debrief import forecast, story
from tests.support.screens import words


def counts(hub, path, pattern=r"(\d+) players?\b"):
    return [int(it) for it in re.findall(pattern, words(hub.client.get(path).text))]


def test_every_page_counts_the_same_players(new_hub):
    hub = new_hub
    for klass in ("fighter", "wizard", "thief", "thief"):
        hub.player(klass)
    hub.player("fighter", moderator=True)
    for _ in "12":
        hub.post(f"players/{hub.player('wizard').id}/leave")
    sizes = [1, 1, 2]
    assert [*hub.get("verdict")["class_sizes"].values()] == sizes
    assert counts(hub, "/") == sizes
    assert counts(hub, "/people", r"(\d+) checked in") == [4]
    for path in ("/projector", "/ready", "/games", "/print/standings"):
        assert counts(hub, path)[0] == 4, path
    hub.post("game/start")
    hub.post("game/end")
    assert counts(hub, "/debrief")[0] == story(hub)["players"] == 4
    hub.post("games")
    assert hub.get("games")[0]["players"] == 4


def test_the_debrief_and_its_forecast_have_the_balances_win_rates(hub, ana, bo, wizard):
    teacher = hub.player("wizard", moderator=True)
    hub.post("game/timings", {"timings": {"game": 120}})
    hub.post("drafts", {"title": "Mercy"})
    hub.post("drafts/1/changes", {"template": "refill"})
    forecast(hub, 1)
    hub.post("drafts/1/publish")
    hub.post("game/resume")
    for winner, loser in (ana, bo), (ana, wizard), (bo, ana), (teacher, ana):
        hub.beat(winner, loser)
    tie = [{"a": {"red": 1}, "b": {"blue": 2}}]
    hub.post("duels", {"a": ana.id, "b": bo.id, "rounds": tie, "conceded": "both"})
    hub.post(f"players/{teacher.id}/awards", {"chips": -50})
    hub.post("game/end")

    balance, (patch,) = hub.get("balance"), story(hub)["patches"]
    happened = {(it["measure"], it["class"]): it["happened"] for it in patch["forecast"]["rows"]}
    assert patch["win_rates"] == balance["since_patch"]["classes"]
    for it in patch["win_rates"]:
        assert happened["win_rate", it["class"]] == 100 * it["rate"]
    assert happened["out_of_chips", None] == len(balance["out_of_chips"])


def test_no_class_changes_after_the_bell(hub, ana, bo, thief):
    hub.patch("class-change")
    hub.post(f"players/{thief.id}/leave")
    hub.post("game/end")
    verdict = hub.get("verdict")
    for route in (f"{ana.id}/class", f"{ana.id}/recast", f"{thief.id}/return"):
        status, error = hub.refusal(f"players/{route}", {"class": "thief"})
        assert (status, "players are settled" in error) == (409, True), route
    assert hub.get("verdict") == verdict
    assert "Change class" not in hub.client.get(f"/desk/{ana.id}").json["parts"]["sheet"]
