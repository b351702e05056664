"""What people typed is never part of the Python that a rule becomes."""

import pytest

from hub.games.rulecraft.rules.engine import compiler
from tests.support.triggers import add, counter, publish, trigger

TYPED = ["zz'\"); 1/0 #", "{sheet}zz{0}", "zz\\"]


@pytest.mark.parametrize("typed", TYPED)
def test_names_stay_out_of_the_source(hub, ana, bo, monkeypatch, typed):
    sources, make = [], compiler._maker
    monkeypatch.setattr(compiler, "_maker", lambda it: sources.append(it) or make(it))
    amounts = [
        {"my": typed},
        {"their": typed, "before": True},
        {"top": typed},
        {"room": f"{typed}2"},
        {"my": f"played:{typed}", "plus": 3},
    ]
    actions = [add(it, "score") for it in amounts]
    publish(
        hub,
        counter(typed, start=3, item=True),
        counter(f"{typed}2", start=3, shared=True),
        trigger(typed, "score", *actions, when=[[{"dice": 6, "as": typed}, ">", 0]]),
    )
    rounds = [{"a": {"white": 2}, "b": {"white": 1}}]
    duel = hub.post("duels", {"a": ana.id, "b": bo.id, "rounds": rounds})
    assert duel["rounds"][0]["score"] == {"a": 2 + 1 + 5 * 3, "b": 1 + 1 + 5 * 3}
    assert sources
    assert not [it for it in sources if "zz" in it]
