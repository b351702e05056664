"""From a finished work to one edit of a draft."""

from dataclasses import replace

from hub.errors import Invalid
from hub.games.rulecraft.builder.offer import rule_names
from hub.games.rulecraft.builder.work import Work, finished
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.patching.changes import Change
from hub.games.rulecraft.patching.commands import (
    add_change,
    draft_numbered,
    open_draft,
    open_draft_numbered,
)
from hub.games.rulecraft.patching.drafts import Draft, DraftEdited
from hub.games.rulecraft.patching.versions import NOTHING
from hub.games.rulecraft.rules.blocks import Counter, HouseRule, Rule, Trigger
from hub.games.rulecraft.rules.trigger_checks import counter_name
from hub.words import _


def next_step(work: Work) -> str | None:
    """What has yet to be filled in, before there is any rule to read."""
    rule = work.rule
    counters = [rule] if isinstance(rule, Counter) else work.new_counters.values()
    if rule is None:
        return _("Choose when it happens.")
    if any(not it.name.strip() for it in counters):
        return _("Give the counter a name, such as gold or potion.")
    if isinstance(rule, Trigger) and not rule.do:
        return _("Choose what changes, under Then.")
    if isinstance(rule, Trigger) and any(it.announce == "" for it in rule.do):
        return _("Type what the projector says.")
    return _("Type the rule.") if rule == HouseRule("") else None


def destination(game: Game, draft_id: int) -> Draft:
    """If someone has published that draft meanwhile, a new one that is yet to be opened."""
    if draft_numbered(game, draft_id).patch is None:
        return open_draft_numbered(game, draft_id)
    opened = open_draft(game)
    return Draft(opened.id, opened.title)


def put_in_draft(
    game: Game, draft: Draft, work: Work, version: int | None, clock_ms: int
) -> DraftEdited:
    """The new counters and then the rule, or none of them. ``version`` is that of its key."""
    if step := next_step(work):
        raise Invalid("rule_unfinished", step)
    changes = [Change(rule=it, version=NOTHING) for it in work.new_counters.values()]
    rule = finished(work, rule_names(game, but=work.key))
    changes.append(Change(rule=rule, key=work.key, version=version if work.key else NOTHING))
    put: dict[str, Rule | None] = {}
    for change in changes:
        so_far = replace(draft, changes=draft.changes | put)
        if isinstance(change.rule, Counter) and not change.key:
            _require_new(game, so_far, counter_name(change.rule.name), clock_ms)
        put |= add_change(game, so_far, change, clock_ms).put
    return DraftEdited(draft.id, put=put)


def _require_new(game: Game, draft: Draft, name: str, clock_ms: int) -> None:
    if name in game.ruleset.patched("", draft.changes, clock_ms).counters:
        sentence = _(
            "There is already a counter %(name)s; pick it from the list, or choose another name.",
            name=name,
        )
        raise Invalid("counter_exists", sentence)
