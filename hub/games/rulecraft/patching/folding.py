"""Folding a published patch into a game."""

from typing import TYPE_CHECKING

from hub.games.rulecraft.patching import answers
from hub.games.rulecraft.patching.events import RulesPublished

if TYPE_CHECKING:
    from hub.games.rulecraft.game import Game


def fold_patch(game: "Game", event: RulesPublished, clock_ms: int) -> None:
    ruleset = event.ruleset
    game.triggers.follow(game.ruleset if game.rulesets else None, ruleset, clock_ms)
    game.rulesets.append(ruleset)
    game.published_ms.append(clock_ms)
    if not game.progress.patched:
        game.news_from = ruleset.number
    game.class_colors |= {name: klass.color for name, klass in ruleset.classes.items()}
    game.forget_characters()
    if game.in_play:
        game.progress.patched = True
    if event.draft is not None:
        game.drafts[event.draft].patch = ruleset.number
        for complaint in game.complaints.values():
            if complaint.draft == event.draft:
                complaint.patch = ruleset.number
    answers.reconsider(game.complaints.values(), game.rulesets, game.published_ms)
