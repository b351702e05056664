"""Firing triggers outside a duel. Each command returns its event, or refuses in one sentence."""

from collections.abc import Mapping

from hub.errors import Invalid, NotFound, NotNow
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.play.commands import require
from hub.games.rulecraft.rules import trigger_wording
from hub.games.rulecraft.rules.blocks import Trigger
from hub.games.rulecraft.rules.caused import Caused, Deed
from hub.games.rulecraft.rules.engine import outside
from hub.games.rulecraft.rules.engine.books import Pad
from hub.games.rulecraft.rules.engine.dice import Dice
from hub.games.rulecraft.rules.limits import MAX_VALUE, check_within
from hub.games.rulecraft.rules.ruleset import Ruleset
from hub.games.rulecraft.rules.stock import rule_name
from hub.games.rulecraft.rules.trigger_checks import counter_name
from hub.games.rulecraft.stashes import prices
from hub.games.rulecraft.stashes.stakes import require_chips
from hub.games.rulecraft.triggers.events import AWARD, Triggered
from hub.words import _


def use(game: Game, clock_ms: int, player: int, key: str, on: int | None, dice: Dice) -> Triggered:
    """The caller sees to it that the player is in no duel."""
    sheet, ruleset = game.player(player, NotFound), game.ruleset.at(clock_ms)
    rule = ruleset.triggers.get(key)
    if rule is None and any(key in it.triggers for it in game.rulesets):
        name = rule_name(game.rule_called(key))
        raise NotNow("rule_gone", _("%(rule)s is no longer in force.", rule=name))
    if rule is None or rule.on != "use":
        sentence = _("There is no rule %(key)r to use; check the rules in force.", key=key[:60])
        raise Invalid("no_such_rule", sentence)
    require(game, "running")
    name, on = rule_name(rule.name), on if rule.needs_them else None
    if rule.needs_them and on in (None, player):
        raise Invalid(
            "needs_another_player", _("%(rule)s is used on another player; choose one.", rule=name)
        )
    for it in (sheet, *([] if on is None else [game.player(on)])):
        if it.left:
            raise NotNow("player_left", _("%(name)s has left the game.", name=it.label))
    books = game.books(clock_ms)
    if caused := outside.use(ruleset, books, key, player, on, dice):
        if game.virtual_chips:
            require_chips(game, [(player, prices.as_charged(rule, caused, player))])
        return Triggered("use", caused)
    place = outside.unmet(ruleset, books, key, player, on)
    unmet = rule.conditions if place is None else rule.conditions[place : place + 1]
    sentence = _(
        "%(rule)s works only if %(conditions)s.",
        rule=name,
        conditions=trigger_wording.conditions(unmet, ruleset.counters),
    )
    raise NotNow("condition_unmet", sentence)


def on_publishing(game: Game, clock_ms: int, dice: Dice) -> Triggered | None:
    """For the rules that the patch which has just come out adds or changes."""
    earlier, ruleset = game.rulesets[-2:]
    keys = [
        key
        for key, rule in ruleset.triggers.items()
        if rule.on == "publish" and not _was_in_force(key, rule, earlier)
    ]
    if not keys:
        return None
    return Triggered("publish", outside.for_everyone(ruleset, game.books(clock_ms), keys, dice))


def _was_in_force(key: str, rule: Trigger, earlier: Ruleset) -> bool:
    return rule in (earlier.rules.get(key), earlier.afterwards.get(key))


def award_counters(game: Game, clock_ms: int, player: int, amounts: Mapping[str, int]) -> Triggered:
    """Within each counter's limits. A shared one goes to the room."""
    pad = Pad(game.books(clock_ms), game.ruleset)
    for given, amount in amounts.items():
        if not (counter := game.ruleset.counters.get(game.ruleset.spelt(counter_name(given)))):
            sentence = _("There is no counter %(name)r; check the rules in force.", name=given[:40])
            raise Invalid("no_such_counter", sentence)
        check_within(counter.name, amount, -MAX_VALUE)
        pad.enact(Deed(AWARD, "add", counter.name, amount, (None if counter.shared else player,)))
    return Triggered("award", Caused((*pad.impacts,)))
