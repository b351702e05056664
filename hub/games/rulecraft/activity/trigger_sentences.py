"""The log's sentences for what triggers did outside a duel."""

from markupsafe import Markup

from hub.games.rulecraft.activity.names import named
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.rules.stock import rule_name
from hub.games.rulecraft.triggers.events import Triggered
from hub.web.languages import isolated, listed, marked_up, nmarked_up


def of_triggers(game: Game, actor: Markup, event: Triggered) -> Markup:
    firings = event.caused.firings
    keys = dict.fromkeys(it.rule for it in firings)
    rules = listed(isolated(rule_name(game.rule_called(key))) for key in keys)
    if event.moment == "use" and (player := firings[0].player):
        rule = isolated(rule_name(game.rule_called(firings[0].rule)))
        values = {"actor": actor, "rule": rule, "player": named(game, player)}
        return marked_up("%(actor)s used %(rule)s for %(player)s.", **values)
    return nmarked_up(
        "%(actor)s set off %(rules)s, %(num)s time.",
        "%(actor)s set off %(rules)s, %(num)s times.",
        len(firings),
        actor=actor,
        rules=rules,
    )
