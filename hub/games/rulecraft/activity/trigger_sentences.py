"""The log's sentences for what triggers did."""

from markupsafe import Markup

from hub.games.rulecraft.activity.names import named
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.rules.stock import rule_name
from hub.games.rulecraft.triggers import reports
from hub.games.rulecraft.triggers.events import Triggered
from hub.web.languages import isolated, listed, marked_up, nmarked_up

MOST_LINES = 12


def of_triggers(game: Game, actor: Markup, event: Triggered) -> Markup:
    lines = reports.outside_a_duel(game, event.caused)
    return with_lines(_set_off(game, actor, event), lines)


def with_lines(sentence: Markup, lines: list[reports.Line]) -> Markup:
    """A die for every player would fill the page, so then the rolls go first."""
    if not lines:
        return sentence
    most_telling = sorted(lines, key=lambda it: it.kind == "roll") if lines[MOST_LINES:] else lines
    said = [it.text for it in most_telling[:MOST_LINES]]
    if more := len(lines[MOST_LINES:]):
        said.append(nmarked_up("and %(num)s more thing", "and %(num)s more things", more))
    return Markup('{} <small class="muted">{}</small>').format(sentence, Markup("; ").join(said))


def _set_off(game: Game, actor: Markup, event: Triggered) -> Markup:
    firings = event.caused.firings
    keys = dict.fromkeys(it.rule for it in firings)
    rules = listed(isolated(rule_name(game.rule_called(key))) for key in keys)
    if event.moment == "use" and (player := firings[0].player):
        rule = isolated(rule_name(game.rule_called(firings[0].rule)))
        values = {"actor": actor, "rule": rule, "player": named(game, player)}
        return marked_up("%(actor)s used %(rule)s for %(player)s.", **values)
    return nmarked_up(
        "%(actor)s set off %(rules)s, once.",
        "%(actor)s set off %(rules)s, %(num)s times.",
        len(firings),
        actor=actor,
        rules=rules,
    )
