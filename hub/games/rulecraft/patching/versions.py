"""An edit names what its author saw, and is refused if that has changed since.

A rule's version is made from its content, so edits to different rules never collide.
"""

from functools import partial

from hub.errors import require_unchanged
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.patching.changes import class_exists
from hub.games.rulecraft.patching.drafts import Draft
from hub.games.rulecraft.patching.keys import fingerprint
from hub.games.rulecraft.rules.blocks import PlayerClass
from hub.games.rulecraft.rules.ruleset import Changes
from hub.games.rulecraft.rules.stock import patch_title
from hub.games.rulecraft.rules.wording import describe
from hub.words import _

NOTHING = 0


def require_patch(game: Game, seen: int | None) -> None:
    require_unchanged(
        seen,
        game.ruleset.number,
        lambda: _(
            "Patch %(number)s, “%(title)s”, has been published meanwhile; read it, then try again.",
            number=game.ruleset.number,
            title=patch_title(game.ruleset.title),
        ),
    )


def require_title(draft: Draft, seen: str | None) -> None:
    title = patch_title(draft.title)
    require_unchanged(
        None if seen in (None, draft.title) else fingerprint(seen),
        fingerprint(title),
        lambda: _(
            "Someone has titled this draft “%(title)s” meanwhile; try again to replace that.",
            title=title,
        ),
    )


def require_rule(game: Game, draft: Draft, key: str, seen: int | None, clock_ms: int) -> None:
    """The rule as the draft has it, or else as it is in force."""
    rules = {**game.ruleset.at(clock_ms).rules, **draft.changes}

    def what_changed() -> str:
        if not (rule := rules.get(key)):
            return _("That rule has been taken out meanwhile; add it anew if you want it.")
        said = describe(rule, game.ruleset.patched("", draft.changes, clock_ms), game.names)
        return _("That rule has changed meanwhile, to “%(rule)s” Check, then try again.", rule=said)

    require_unchanged(seen, fingerprint(rules[key]) if key in rules else NOTHING, what_changed)


def require_room_for(game: Game, draft: Draft, put: Changes, seen: int, clock_ms: int) -> None:
    """An addition replaces no class, and no change in the draft but the one that was seen."""
    drafted = game.ruleset.patched("", draft.changes, clock_ms)
    for key, rule in put.items():
        if isinstance(rule, PlayerClass):
            elsewhere = any(it.is_open and it.changes.get(key) for it in game.drafts.values())
            if elsewhere or key in drafted.rules:
                raise class_exists(rule.name)
    if any(fingerprint(old) == seen for key in put if (old := draft.changes.get(key))):
        return  # One rule of a template stands for them all.
    for key, rule in put.items():
        if (old := draft.changes.get(key)) and fingerprint(old) != fingerprint(rule):
            said = describe(old, drafted, game.names)
            require_unchanged(seen, fingerprint(old), partial(_already_drafted, said))


def _already_drafted(said: str) -> str:
    return _("The draft already has “%(rule)s” Adjust that change instead.", rule=said)
