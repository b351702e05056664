"""The log's sentences for rulings."""

from collections.abc import Mapping, Sequence

from markupsafe import Markup

from hub.core.tables.sides import SIDES, Side
from hub.games.rulecraft.activity.names import named
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.rules.duel import Outcome
from hub.games.rulecraft.rules.live_ruling import NO_RULING, LiveRuling
from hub.games.rulecraft.rulings.events import RulingMade
from hub.web.languages import isolated, listed, marked_up


def of_ruling(game: Game, actor: Markup, event: RulingMade) -> Markup:
    a, b = (named(game, *event.sides[side]) for side in SIDES)
    values = {"actor": actor, "round": event.round, "a": a, "b": b}
    if event.ruling is None:
        return marked_up(
            "%(actor)s withdrew the ruling on round %(round)s of %(a)s against %(b)s.", **values
        )
    return marked_up(
        "%(actor)s ruled on round %(round)s of %(a)s against %(b)s: %(ruling)s.",
        ruling=listed(_parts(game, event.sides, event.ruling)),
        **values,
    )


def with_rulings(game: Game, outcome: Outcome, result: Markup) -> Markup:
    sides = {side: [it.id for it in party] for side, party in outcome.sides.items()}
    parts = []
    for played in outcome.rounds:
        a, b = played.plays["a"], played.plays["b"]
        declared = outcome.declared if played is outcome.rounds[-1] else None
        if (ruling := LiveRuling(a.ruling, b.ruling, declared, a.note or b.note)) != NO_RULING:
            parts += _parts(game, sides, ruling)
    if not parts:
        return result
    return marked_up("%(result)s (ruling: %(ruling)s)", result=result, ruling=listed(parts))


def _parts(game: Game, sides: Mapping[Side, Sequence[int]], ruling: LiveRuling) -> list[Markup]:
    parts = [
        marked_up(
            "%(points)s for %(side)s", points=format(points, "+"), side=named(game, *sides[side])
        )
        for side, points in zip(SIDES, (ruling.a, ruling.b), strict=True)
        if points
    ]
    if ruling.declared:
        parts.append(marked_up("a win for %(side)s", side=named(game, *sides[ruling.declared])))
    if ruling.note:
        parts.append(marked_up("the note “%(note)s”", note=isolated(ruling.note)))
    return parts
