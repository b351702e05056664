"""Counters and triggers as JSON, in few words."""


def counter(name, **more):
    return {"block": "counter", "name": name, **more}


def trigger(name, on, *actions, when=None, **more):
    return {"block": "trigger", "name": name, "on": on, "do": [*actions], **more} | (
        {"if": when} if when else {}
    )


def add(amount, to, whom=None):
    return {"add": amount, "to": to} | ({"for": whom} if whom else {})


def publish(hub, *rules):
    """Publishes them, resumes play, and gives their keys."""
    reply = hub.post("patches", {"title": "New", "changes": [{"rule": it} for it in rules]})
    if hub.get("game")["phase"] == "frozen":
        hub.post("game/resume")
    return [it["key"] for it in reply["changes"][-len(rules) :]]


def duel(hub, a, b, a_bid, b_bid, **of_the_round):
    return hub.post(
        "duels", {"a": a.id, "b": b.id, "rounds": [{"a": a_bid, "b": b_bid, **of_the_round}]}
    )
