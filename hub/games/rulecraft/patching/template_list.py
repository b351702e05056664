"""The draft page's list of templates."""

from collections.abc import Collection, Sequence

from hub.games.rulecraft.game import Game
from hub.games.rulecraft.patching import search, views
from hub.games.rulecraft.patching.catalogue import GROUPS, STARTERS, TEMPLATES, WISHES, Template
from hub.games.rulecraft.patching.keys import template_key
from hub.games.rulecraft.rules.blocks import Counter, Rule, Teams
from hub.games.rulecraft.rules.limits import MAX_VALUE
from hub.games.rulecraft.rules.ruleset import BASE_RULES, Ruleset
from hub.games.rulecraft.rules.who_wording import Names
from hub.games.rulecraft.rules.wording import describe
from hub.view import View
from hub.words import _, in_a_row

MOST_SUGGESTED = 5
_MOST_COMPLAINTS = 5
_MARK = 997  # No template has this number of its own.


class TemplateForm(View):
    """A template's sentences, cut where its number goes. ``after_one`` is the singular.

    ``after`` has {} wherever the number comes again.
    """

    id: str
    group: str
    wish: str | None
    value: int | None
    minimum: int
    maximum: int = MAX_VALUE
    before: str
    after: str
    after_one: str


class TemplateList(View):
    """``fitting`` answer the draft's complaints, best first, and may be none.

    ``suggested`` are the first few of those that are not in use.
    """

    groups: dict[str, str]
    forms: list[TemplateForm]
    fitting: list[str]
    suggested: list[str]
    most_suggested: int = MOST_SUGGESTED


def complaints_of(game: Game, draft_id: int) -> list[str]:
    """Newest first. Call this inside ``room.looking()``, and search after leaving it."""
    linked = (it for it in reversed(game.complaints.values()) if it.draft == draft_id)
    return [it.text for it in linked if it.status != "rejected"][:_MOST_COMPLAINTS]


def templates_in_use(ruleset: Ruleset) -> list[str]:
    """Those whose rules it has, at any number."""

    def has(key: str, rule: Rule) -> bool:
        key = template_key(key, rule, ruleset, ())
        held = ruleset.rules.get(key)
        if isinstance(held, Teams) and isinstance(rule, Teams):
            return held.solo == rule.solo  # Teams and guilds share a key.
        return held not in (None, BASE_RULES.rules.get(key))

    return [
        it.id
        for it in TEMPLATES.values()
        if it.build and all(has(key, rule) for key, rule in it.rules().items())
    ]


def template_list(complaints: Sequence[str], in_use: Collection[str] = ()) -> TemplateList:
    best = search.for_all(complaints, views.texts_of(views.templates())) if complaints else STARTERS
    return TemplateList(
        groups={group: _(heading) for group, heading in GROUPS.items()},
        forms=[*map(_form, TEMPLATES.values())],
        fitting=[*best],
        suggested=[it for it in best if it not in in_use][:MOST_SUGGESTED],
    )


def _form(template: Template) -> TemplateForm:
    def said(number: int) -> str:
        rules = template.rules(number)
        after = BASE_RULES.patched("", rules)
        parts = (it for it in rules.values() if not isinstance(it, Counter))
        return in_a_row(describe(it, after, Names()) for it in parts)

    before, after = said(_MARK).partition(str(_MARK))[::2]
    after, one = after.replace(str(_MARK), "{}"), said(1)
    return TemplateForm(
        id=template.id,
        group=template.group,
        wish=_(WISHES[template.id]) if template.id in WISHES else None,
        value=template.default,
        minimum=template.minimum,
        before=before,
        after=after,
        # Only the end can change as they type, so a singular that begins otherwise is not used.
        after_one=one.removeprefix(f"{before}1")
        if one.startswith(f"{before}1")
        else after.replace("{}", "1"),
    )
