"""Drafting, publishing and rolling back. Each command returns its event, or raises the reason."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace

from hub.errors import Invalid, NotFound, NotNow, require_unchanged
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.patching import versions
from hub.games.rulecraft.patching.bundles import going_with
from hub.games.rulecraft.patching.changes import Change, resolve
from hub.games.rulecraft.patching.drafts import (
    Draft,
    DraftDiscarded,
    DraftEdited,
    DraftHandedIn,
    DraftOpened,
    DraftRestored,
)
from hub.games.rulecraft.patching.events import RulesPublished
from hub.games.rulecraft.play.commands import require
from hub.games.rulecraft.rules.blocks import Clause
from hub.games.rulecraft.rules.checks import check
from hub.games.rulecraft.rules.ruleset import Changes, Ruleset
from hub.games.rulecraft.rules.stock import NEW_RULES, roll_back_title
from hub.words import _, ngettext, one_line

MAX_TITLE = 120


def preview(game: Game, changes: Changes, clock_ms: int, title: str = "") -> Ruleset:
    """The ruleset that these changes would make now, if it is a possible one."""
    ruleset = game.ruleset.patched(title, changes, clock_ms)
    check(ruleset, game.players, game.teams)
    for name in game.ruleset.classes.keys() - ruleset.classes.keys():
        if members := sum(sheet.klass == name for sheet in game.players.values()):
            raise Invalid(
                "class_has_players",
                ngettext(
                    "The class %(name)s still has %(num)s player; move them out of it first.",
                    "The class %(name)s still has %(num)s players; move them out of it first.",
                    members,
                    name=name,
                ),
            )
    return ruleset


def publish(
    game: Game, title: str, changes: Changes, clock_ms: int, emergency: bool = False
) -> RulesPublished:
    require(game, "setup", "running", "frozen")
    if not changes:
        raise Invalid("empty_patch", _("The patch changes nothing; add at least one change."))
    ruleset = preview(game, changes, clock_ms, _tidy_title(title))
    return RulesPublished(ruleset, emergency=emergency)


def keys_taken(game: Game) -> set[str]:
    """Every key that a rule of this game has had, or has in a draft."""
    published = (key for ruleset in game.rulesets for key in ruleset.rules)
    return {*published, *(key for draft in game.drafts.values() for key in draft.changes)}


def replace_rules(game: Game, wanted: Ruleset, clock_ms: int) -> RulesPublished:
    """Publish exactly these rules, except that a class with players in it stays as it is."""
    require(game, "setup", "running", "frozen")
    current = game.ruleset.at(clock_ms)
    staying = {sheet.klass for sheet in game.players.values()} - wanted.classes.keys()
    classes = {f"class:{name}": it for name, it in current.classes.items() if name in staying}
    blank = Ruleset(current.number, "", {})
    whole = blank.patched(_tidy_title(wanted.title), wanted.rules | classes, clock_ms)
    whole = replace(whole, afterwards=dict(wanted.afterwards))
    check(whole, game.players, game.teams)
    for key, rule in current.lasting.items():
        if isinstance(rule, Clause) and rule.who.klass in staying:
            free = f"{key}@{rule.who.klass}" if key in whole.rules else key
            # Its powers stay with it, but for one that needs a rule which has gone.
            with suppress(Invalid):
                more = replace(whole, rules=whole.rules | {free: rule})
                check(more, game.players, game.teams)
                whole = more
    if (whole.rules, whole.afterwards) == (current.rules, current.afterwards):
        raise NotNow(
            "rules_already_in_force",
            _("Those are the rules in force already; nothing needs doing."),
        )
    return RulesPublished(whole)


def roll_back(game: Game, number: int, clock_ms: int) -> RulesPublished:
    """A new patch with the rules of an old one. Its timed rules do not start again."""
    earlier = game.ruleset_numbered(number).at(clock_ms)
    return replace_rules(game, replace(earlier, title=roll_back_title(number)), clock_ms)


def draft_numbered(game: Game, draft_id: int) -> Draft:
    if draft_id not in game.drafts:
        raise NotFound(
            "no_such_draft",
            _("There is no draft %(number)s; check the list of drafts.", number=draft_id),
        )
    return game.drafts[draft_id]


def open_draft_numbered(game: Game, draft_id: int) -> Draft:
    draft = draft_numbered(game, draft_id)
    if draft.patch is not None:
        raise NotNow(
            "draft_published",
            _("That draft was published as patch %(number)s; start another.", number=draft.patch),
        )
    if draft.discarded:
        raise NotNow(
            "draft_discarded", _("That draft was discarded; restore it, or start another.")
        )
    return draft


def open_draft(game: Game, title: str | None = None) -> DraftOpened:
    number = len(game.drafts) + 1
    return DraftOpened(number, _tidy_title(title or NEW_RULES))


def retitle(game: Game, draft_id: int, title: str, was: str | None = None) -> DraftEdited:
    draft = open_draft_numbered(game, draft_id)
    versions.require_title(draft, was)
    return DraftEdited(draft.id, _tidy_title(title))


def add_change(game: Game, draft: Draft, change: Change, clock_ms: int) -> DraftEdited:
    if named := change.repeal or change.key:
        versions.require_rule(game, draft, named, change.version, clock_ms)
    drafted = game.ruleset.patched("", draft.changes, clock_ms)
    put = dict(resolve(change, drafted, draft.title, keys_taken(game)))
    if not named and change.version is not None:
        versions.require_room_for(game, draft, put, change.version, clock_ms)
    preview(game, draft.changes | put, clock_ms)
    # Repealing what only this draft added is just taking it out again.
    in_force = game.ruleset.at(clock_ms).rules
    drop = tuple(key for key, rule in put.items() if rule is None and key not in in_force)
    return DraftEdited(
        draft.id, put={k: rule for k, rule in put.items() if k not in drop}, drop=drop
    )


def drop_changes(
    game: Game, draft_id: int, keys: Collection[str], clock_ms: int, version: int | None = None
) -> DraftEdited:
    """Never refused for what it leaves, so that a draft can always be mended."""
    draft = open_draft_numbered(game, draft_id)
    if not keys or not set(keys) <= draft.changes.keys():
        raise NotFound(
            "no_such_change",
            _("That change is not in the draft; someone may have removed it already."),
        )
    for key in keys:
        versions.require_rule(game, draft, key, version, clock_ms)
    copies = [key for key in draft.changes if f"class:{key.rpartition('@')[2]}" in keys]
    parts = (part for key in keys for part in going_with(key, draft.changes))
    return DraftEdited(draft.id, drop=(*dict.fromkeys((*parts, *copies)),))


def discard(game: Game, draft_id: int) -> DraftDiscarded:
    return DraftDiscarded(open_draft_numbered(game, draft_id).id)


def restore(game: Game, draft_id: int) -> DraftRestored:
    if not draft_numbered(game, draft_id).discarded:
        raise NotNow("draft_not_discarded", _("That draft is not discarded; nothing needs doing."))
    return DraftRestored(draft_id)


def hand_in(game: Game, draft_id: int, by: str, clock_ms: int, revision: int) -> DraftHandedIn:
    """Only one that could be published as it stands."""
    require_unchanged(
        revision,
        open_draft_numbered(game, draft_id).revision,
        lambda: _("Someone has just changed this draft; read it again, then hand it in."),
    )
    publish_draft(game, draft_id, clock_ms)
    return DraftHandedIn(draft_id, by)


def take_back(game: Game, draft_id: int) -> DraftHandedIn:
    if not open_draft_numbered(game, draft_id).handed_in_by:
        raise NotNow("draft_not_handed_in", _("That draft is not handed in; nothing needs doing."))
    return DraftHandedIn(draft_id, None)


def publish_draft(
    game: Game, draft_id: int, clock_ms: int, emergency: bool = False, revision: int | None = None
) -> RulesPublished:
    """``revision`` is the one that the moderator read, so nobody publishes what they never saw."""
    draft = open_draft_numbered(game, draft_id)
    if revision not in (None, draft.revision):
        raise NotNow(
            "draft_changed", _("Someone has just changed this draft; read it again, then publish.")
        )
    published = publish(game, draft.title, draft.changes, clock_ms)
    return RulesPublished(published.ruleset, draft.id, emergency)


def _tidy_title(title: str) -> str:
    return one_line(title, _("title"), MAX_TITLE)
