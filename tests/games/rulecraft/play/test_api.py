import pytest

WIN = {"a": {"red": 2}, "b": {"blue": 1}}
TIE = {"a": {"red": 1}, "b": {"blue": 2}}


@pytest.mark.parametrize(
    ("duel", "cause"),
    [
        ({"b": 1}, "themselves"),
        ({"b": 99}, "no player 99"),
        ({"rounds": []}, "no rounds"),
        ({"rounds": [{"a": {}, "b": {"red": 1}}]}, "at least one chip"),
        ({"rounds": [{"a": {"red": -1, "blue": 3}, "b": {"red": 1}}]}, "rounds.0.a.red"),
        ({"rounds": [{"a": {"green": 1}, "b": {"red": 1}}]}, "green"),
        ({"rounds": [{"a": {"red": 1.5}, "b": {"red": 1}}]}, "integer"),
        ({"rounds": [WIN, WIN]}, "Round 1 was not a tie"),
        ({"rounds": [TIE]}, "is a tie"),
        ({"conceded": "a"}, "only follow a tie"),
        ({"thief": 2}, "duellist"),
        ({"thief": 3}, "wizard cannot pickpocket"),
        ({"rounds": [WIN | {"illusion": {"a": 1}}]}, "Illusion"),
        ({"a": 3, "rounds": [WIN | {"illusion": {"a": 2}}]}, "at most 1 chip"),
        ({"a": 3, "rounds": [WIN | {"illusion": {"a": -1}}]}, "did not bid"),
        ({"a": 3, "rounds": [WIN | {"a": {"white": 1}, "illusion": {"a": -1}}]}, "keep at least"),
    ],
)
def test_an_illegal_duel_is_refused_with_its_cause(hub, ana, bo, wizard, duel, cause):
    status, error = hub.refusal("duels", {"a": ana.id, "b": bo.id, "rounds": [WIN]} | duel)
    assert status == 422
    assert cause in error


def test_a_player_is_taken_as_people_type_one(hub):
    typed = {"name": "  Anai\u0308s \t Müller ", "class": " Wizard", "badge": "04-a1-b2-c3"}
    player = hub.post("players", typed)
    assert (player["name"], player["class"], player["level"]) == ("Anaïs Müller", "wizard", 1)
    (tag,) = hub.get("tags")
    assert (tag["uid"], tag["kind"], tag["player"]) == ("04:A1:B2:C3", "badge", 1)


@pytest.mark.parametrize(
    ("player", "cause"),
    [
        ({"name": " "}, "1 to 60"),
        ({"name": "x" * 61}, "1 to 60"),
        ({"name": "a\x00b"}, "control"),
        ({"name": "\u200b"}, "invisible"),
        ({"name": 7}, "name"),
        ({"class": "bard"}, "fighter, wizard, thief"),
        ({"badge": "4.00129E+12"}, "not a tag UID"),
    ],
)
def test_a_bad_player_is_refused(hub, player, cause):
    status, error = hub.refusal("players", {"name": "Cy", "class": "thief"} | player)
    assert status == 422
    assert cause in error


def test_a_badge_must_be_nobodys_and_no_chip(hub, ana):
    for uid, cause in ((ana.badge, "belongs to Ana"), (hub.tag("chip", "red"), "red chip")):
        status, error = hub.refusal("players", {"name": "Cy", "class": "thief", "badge": uid})
        assert (status, cause in error) == (409, True)


def test_a_tag_keeps_its_colour_unless_replaced(hub):
    red = {"uid": "01020304", "kind": "chip", "color": "red"}
    blue, new = red | {"color": "Blue"}, red | {"uid": "0A0B0C0D"}
    assert hub.post("tags", {"tags": [red, red]}) == {"enrolled": 1}
    assert hub.post("tags", {"tags": [red]}) == {"enrolled": 0}
    assert hub.refusal("tags", {"tags": [new, blue]})[0] == 409
    assert hub.refusal("tags", {"tags": [new | {"color": None}]})[0] == 422
    hub.post("tags", {"tags": [blue], "replace": True})
    assert [tag["color"] for tag in hub.get("tags")] == ["blue"]


def test_the_game_moves_only_forward(new_hub):
    allowed = {"setup": "start", "running": "end", "ended": None}
    for phase, step in allowed.items():
        assert new_hub.get("standings")["phase"] == phase
        for wrong in {"start", "resume", "end"} - {step}:
            assert new_hub.refusal(f"game/{wrong}")[0] == 409
        if step:
            new_hub.post(f"game/{step}")
    patch = {"title": "Late", "changes": [{"template": "max-bid"}]}
    assert new_hub.refusal("patches", patch)[0] == 409


def test_every_error_is_a_json_sentence(hub):
    post = hub.client.post
    replies = {
        404: post("/api/v1/duels/9/void"),
        405: post("/api/v1/standings"),
        413: post("/api/v1/tags", data="x" * 3_000_000),
        422: post("/api/v1/players", data="{not json"),
    }
    for status, reply in replies.items():
        assert (reply.status_code, reply.json["error"][-1]) == (status, ".")
