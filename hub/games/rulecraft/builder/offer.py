"""What this game and this draft have for a rule to name."""

from hub.games.rulecraft.game import Game
from hub.games.rulecraft.patching.drafts import Draft
from hub.games.rulecraft.rules.blocks import Clause, Counter
from hub.games.rulecraft.rules.ruleset import Changes
from hub.view import View
from hub.words import natural_order


class Offer(View):
    """``counters`` are by the name, or the handle, by which a rule mentions them."""

    classes: list[str]
    players: dict[int, str]
    teams: dict[int, str]
    has_teams: bool
    counters: dict[str, Counter]
    rule_names: list[str]


def rule_names(game: Game, but: str | None) -> list[str]:
    """Of the rules in force and in any open draft, but for the one with that key."""
    held: list[Changes] = [game.ruleset.rules, game.ruleset.afterwards]
    held += (it.changes for it in game.drafts.values() if it.is_open)
    return [
        rule.name
        for rules in held
        for key, rule in rules.items()
        if isinstance(rule, Clause) and key != but
    ]


def on_offer(game: Game, draft: Draft, clock_ms: int, key: str | None = None) -> Offer:
    ruleset, names = game.ruleset.patched("", draft.changes, clock_ms), game.names
    return Offer(
        classes=[*ruleset.classes],
        players=dict(sorted(names.players.items(), key=lambda it: natural_order(it[1]))),
        teams={team: names.teams[team] for team in game.active_teams},
        has_teams=ruleset.team_size > 1,
        counters=ruleset.counters,
        rule_names=rule_names(game, but=key),
    )
