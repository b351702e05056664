"""The draft page's list of templates."""

from collections.abc import Sequence

from hub.games.rulecraft.game import Game
from hub.games.rulecraft.patching import search, views
from hub.games.rulecraft.patching.catalogue import GROUPS, STARTERS, TEMPLATES, WISHES, Template
from hub.games.rulecraft.rules.blocks import Counter
from hub.games.rulecraft.rules.limits import MAX_VALUE
from hub.games.rulecraft.rules.ruleset import BASE_RULES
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
    """``suggested`` are shown first: the best for the draft's complaints, which may be none."""

    groups: dict[str, str]
    forms: list[TemplateForm]
    suggested: list[str]


def complaints_of(game: Game, draft_id: int) -> list[str]:
    """Newest first. Call this inside ``room.looking()``, and search after leaving it."""
    linked = (it for it in reversed(game.complaints.values()) if it.draft == draft_id)
    return [it.text for it in linked if it.status != "rejected"][:_MOST_COMPLAINTS]


def template_list(complaints: Sequence[str]) -> TemplateList:
    best = search.for_all(complaints, views.texts_of(views.templates())) if complaints else STARTERS
    return TemplateList(
        groups={group: _(heading) for group, heading in GROUPS.items()},
        forms=[*map(_form, TEMPLATES.values())],
        suggested=[*best[:MOST_SUGGESTED]],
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
