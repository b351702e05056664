import pytest

from tests.support.triggers import add, publish, trigger


@pytest.mark.parametrize(
    ("on", "whom", "most", "more"),
    [
        ("clock", None, 120, {"every": 60}),
        ("publish", None, 30, {}),
        ("level-up", None, 30, {}),
        ("win", "team", 20, {}),
        ("lose", "class", 20, {}),
        ("score", "everyone", 20, {}),
    ],
)
def test_actions_that_can_reach_the_whole_room_are_limited(hub, on, whom, most, more):
    action = add(1, "chips", whom)
    publish(hub, *[trigger(f"Rule {n}", on, *[action] * 10, **more) for n in range(most // 10)])
    before = hub.get("rules")
    patch = {"title": "More", "changes": [{"rule": trigger("Last straw", on, action, **more)}]}
    reply = hub.client.post("/api/v1/patches", json=patch)
    assert (reply.status_code, reply.json["code"]) == (422, "too_many_actions")
    assert str(most) in reply.json["error"]
    assert hub.get("rules") == before
