"""The pages where rules are read, drafted and published."""

from functools import partial

from flask import render_template
from markupsafe import Markup, escape

from hub.errors import NotNow
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.patching import commands, editor_views, views
from hub.games.rulecraft.patching.template_list import (
    complaints_of,
    template_list,
    templates_in_use,
)
from hub.games.rulecraft.rules import stock
from hub.games.rulecraft.rules.blocks import Clause, Rule
from hub.games.rulecraft.rules.ruleset import BOX
from hub.games.rulecraft.standings.pages import REDRAW_S
from hub.games.rulecraft.table.views import tables
from hub.web.api.bodies import Body
from hub.web.api.routes import Pages
from hub.web.auth import public
from hub.web.context import changing, hub, looking
from hub.web.live import LiveView, draw_parts
from hub.web.roles import for_students, this_student
from hub.words import _

PATCHES_PARTS = ("timer", "notices", "drafts", "history", "files")
DRAFT_PARTS = (
    *("status", "title", "answers", "unanswered", "changes", "in-force", "publish"),
    "class-options",
)

blueprint = Pages("patch_pages", __name__)
blueprint.add_app_template_filter(stock.patch_title)
blueprint.add_app_template_filter(stock.term_label)
blueprint.add_app_template_filter(stock.counter_label)
blueprint.add_app_template_filter(stock.counter_title)
blueprint.add_app_template_filter(stock.class_label)
blueprint.add_app_template_filter(stock.class_title)


class RevisionBody(Body):
    revision: int


@blueprint.get("/rules")
@public
def rules_page() -> str:
    return render_template("patching/rules/page.html", parts=_rules_parts())


@blueprint.live("rules", public=True, interval_s=REDRAW_S)
def _rules_parts() -> dict[str, str]:
    with looking() as room:
        rules = views.in_force(room)
    return draw_parts("patching/rules", ["rulebook"], rules=rules)


@blueprint.get("/patches")
@for_students
def patches_page() -> str:
    return render_template("patching/patches/page.html", parts=_patches_parts())


@blueprint.live("patches", interval_s=REDRAW_S)
@for_students
def _patches_parts() -> dict[str, str]:
    with looking() as room:
        overview, statuses = editor_views.overview(room), tables(room, hub().floor)
    return draw_parts("patching/patches", PATCHES_PARTS, **vars(overview), tables=statuses)


@blueprint.get("/drafts/<int:draft_id>")
@for_students
def draft_page(draft_id: int) -> str:
    with looking() as room:
        game = room[Game]
        complaints, draft = complaints_of(game, draft_id), commands.draft_numbered(game, draft_id)
        in_use = templates_in_use(game.ruleset.patched("", draft.changes, room.clock.ms))
    return render_template(
        "patching/draft/page.html",
        parts=_draft_parts(draft_id),
        draft_id=draft_id,
        catalogue=template_list(complaints, in_use),
    )


@blueprint.post("/drafts/<int:draft_id>/hand-in")
@for_students
def hand_in(draft_id: int, body: RevisionBody) -> None:
    if not (student := this_student()):
        raise NotNow("not_a_student", _("Only a student hands a draft in; you can publish it."))
    with changing() as room:
        game, now = room[Game], room.clock.ms
        room.record(commands.hand_in(game, draft_id, student.name, now, body.revision))


@blueprint.post("/drafts/<int:draft_id>/take-back")
@for_students
def take_back(draft_id: int) -> None:
    with changing() as room:
        room.record(commands.take_back(room[Game], draft_id))


@blueprint.live_by_address("draft")
@for_students
def _follow_draft(number: str) -> LiveView | None:
    with looking() as room:
        known = {str(it): it for it in room[Game].drafts}
    return LiveView(partial(_draft_parts, known[number])) if number in known else None


def _draft_parts(draft_id: int) -> dict[str, str]:
    with looking() as room:
        workbench = editor_views.workbench(room, commands.draft_numbered(room[Game], draft_id))
    return draw_parts("patching/draft", DRAFT_PARTS, **vars(workbench), box_key=BOX)


@blueprint.app_template_filter()
def headed(sentence: str, rule: Rule) -> Markup:
    """With the rule's name in bold, by which the eye finds it in a long list."""
    name = stock.rule_name(rule.name) if isinstance(rule, Clause) else ""
    if name and sentence.startswith(name):
        return Markup("<b>{}</b>{}").format(name, sentence.removeprefix(name))
    return escape(sentence)
