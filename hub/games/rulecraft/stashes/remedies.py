"""What a player whose virtual chips have run out can do, under the rules in force."""

from hub.games.rulecraft.game import Game
from hub.games.rulecraft.rules import wording
from hub.games.rulecraft.rules.blocks import Trigger
from hub.words import _, ngettext


def ways_to_chips(game: Game, clock_ms: int) -> list[str]:
    """The base rules have none, on purpose."""
    ruleset, ways = game.ruleset.at(clock_ms), []
    if chips := ruleset.desk.get("refill"):
        ways.append(
            ngettext("Take a refill of %(num)s chip.", "Take a refill of %(num)s chips.", chips)
        )
    if "trade" in ruleset.desk:
        ways.append(_("Ask another player to trade you some."))
    givers = (it for it in ruleset.triggers.values() if _may_give_outside_duels(it))
    return [*ways, *(wording.describe(it, ruleset, game.names) for it in givers)]


def _may_give_outside_duels(rule: Trigger) -> bool:
    amounts = (it.quantity for it in rule.do if it.target == "chips")
    gives = any(it > 0 if isinstance(it, int) else it.times > 0 for it in amounts)
    return gives and rule.on in ("clock", "use")
