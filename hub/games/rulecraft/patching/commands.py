"""Drafting, publishing and rolling back. Each command returns its event, or raises the reason."""

from collections.abc import Collection

from hub.errors import Invalid, NotFound, NotNow
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.patching.changes import Change, resolve
from hub.games.rulecraft.patching.drafts import (
    Draft,
    DraftDiscarded,
    DraftEdited,
    DraftOpened,
    DraftRestored,
)
from hub.games.rulecraft.patching.events import RulesPublished
from hub.games.rulecraft.play.commands import require
from hub.games.rulecraft.rules.blocks import Rule, Sentence
from hub.games.rulecraft.rules.checks import check
from hub.games.rulecraft.rules.ruleset import Changes, Ruleset
from hub.words import count, one_line

MAX_TITLE = 120
ADVISED_GAP_MINUTES = (10, 15)


def preview(game: Game, changes: Changes, clock_ms: int, title: str = "") -> Ruleset:
    """The ruleset that these changes would make now, if it is a possible one."""
    ruleset = game.ruleset.patched(title, changes, clock_ms)
    check(ruleset, game.players, game.teams)
    for name in game.ruleset.classes.keys() - ruleset.classes.keys():
        if members := sum(sheet.klass == name for sheet in game.players.values()):
            raise Invalid(
                f"The class {name} still has {count(members, 'player')}; move them out of it first."
            )
    return ruleset


def publish(
    game: Game, title: str, changes: Changes, clock_ms: int, emergency: bool = False
) -> RulesPublished:
    require(game, "setup", "running", "frozen")
    if not changes:
        raise Invalid("The patch changes nothing; add at least one change.")
    ruleset = preview(game, changes, clock_ms, one_line(title, "title", MAX_TITLE))
    return RulesPublished(ruleset, emergency=emergency)


def replace_rules(game: Game, title: str, rules: dict[str, Rule], clock_ms: int) -> RulesPublished:
    """Publish exactly these rules, except that a class with players in it stays as it is."""
    require(game, "setup", "running", "frozen")
    current = game.ruleset.at(clock_ms).rules
    staying = {sheet.klass for sheet in game.players.values()}
    staying = {name for name in staying if f"class:{name}" not in rules}
    kept = {
        key: rule
        for key, rule in current.items()
        if key.removeprefix("class:") in staying
        or (isinstance(rule, Sentence) and key.rpartition("@")[2] in staying)
    }
    whole = Ruleset(game.ruleset.number, "", {}).patched(
        one_line(title, "title", MAX_TITLE), rules | kept, clock_ms
    )
    check(whole, game.players, game.teams)
    if whole.rules == current:
        raise NotNow("Those are the rules in force already; nothing needs doing.")
    return RulesPublished(whole)


def roll_back(game: Game, number: int, clock_ms: int) -> RulesPublished:
    """A new patch with the rules of an old one. Its timed rules do not start again."""
    earlier = game.ruleset_numbered(number).at(clock_ms)
    title = f"Back to patch {number}" if number else "Back to the base game"
    return replace_rules(game, title, earlier.rules, clock_ms)


def draft_numbered(game: Game, draft_id: int) -> Draft:
    if draft_id not in game.drafts:
        raise NotFound(f"There is no draft {draft_id}; check the list of drafts.")
    return game.drafts[draft_id]


def open_draft_numbered(game: Game, draft_id: int) -> Draft:
    draft = draft_numbered(game, draft_id)
    if draft.patch is not None:
        raise NotNow(f"That draft was published as patch {draft.patch}; start another.")
    if draft.discarded:
        raise NotNow("That draft was discarded; restore it, or start another.")
    return draft


def open_draft(game: Game, title: str | None = None) -> DraftOpened:
    number = len(game.drafts) + 1
    return DraftOpened(number, one_line(title or "New rules", "title", MAX_TITLE))


def retitle(game: Game, draft_id: int, title: str) -> DraftEdited:
    return DraftEdited(open_draft_numbered(game, draft_id).id, one_line(title, "title", MAX_TITLE))


def add_change(game: Game, draft: Draft, change: Change, clock_ms: int) -> DraftEdited:
    put = dict(resolve(change, game.ruleset.patched("", draft.changes, clock_ms), draft.title))
    preview(game, draft.changes | put, clock_ms)
    # Repealing what only this draft added is just taking it out again.
    in_force = game.ruleset.at(clock_ms).rules
    drop = tuple(key for key, rule in put.items() if rule is None and key not in in_force)
    return DraftEdited(
        draft.id, put={k: rule for k, rule in put.items() if k not in drop}, drop=drop
    )


def drop_changes(game: Game, draft_id: int, keys: Collection[str]) -> DraftEdited:
    """Never refused for what it leaves, so that a draft can always be mended."""
    draft = open_draft_numbered(game, draft_id)
    if not keys or not set(keys) <= draft.changes.keys():
        raise NotFound("That change is not in the draft; someone may have removed it already.")
    copies = [key for key in draft.changes if f"class:{key.rpartition('@')[2]}" in keys]
    return DraftEdited(draft.id, drop=(*keys, *copies))


def discard(game: Game, draft_id: int) -> DraftDiscarded:
    return DraftDiscarded(open_draft_numbered(game, draft_id).id)


def restore(game: Game, draft_id: int) -> DraftRestored:
    if not draft_numbered(game, draft_id).discarded:
        raise NotNow("That draft is not discarded; nothing needs doing.")
    return DraftRestored(draft_id)


def publish_draft(
    game: Game, draft_id: int, clock_ms: int, emergency: bool = False, revision: int | None = None
) -> RulesPublished:
    """``revision`` is the one that the moderator read, so nobody publishes what they never saw."""
    draft = open_draft_numbered(game, draft_id)
    if revision not in (None, draft.revision):
        raise NotNow("Someone has just changed this draft; read it again, then publish.")
    published = publish(game, draft.title, draft.changes, clock_ms)
    return RulesPublished(published.ruleset, draft.id, emergency)
