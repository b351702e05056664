"""The pages where rules are read, drafted and published."""

from functools import partial

from flask import Blueprint, render_template
from flask.blueprints import BlueprintSetupState
from flask.typing import ResponseReturnValue

from hub.games.rulecraft.game import Game
from hub.games.rulecraft.patching import commands, editor_views
from hub.games.rulecraft.patching import views as rule_views
from hub.games.rulecraft.standings.pages import REDRAW_S
from hub.games.rulecraft.table.views import tables
from hub.web.auth import public
from hub.web.context import Context, hub, looking
from hub.web.live import LiveView, draw_parts

PATCHES_PARTS = ("timer", "notices", "drafts", "history", "save")
DRAFT_PARTS = (
    *("status", "title", "answers", "unanswered", "changes", "in-force", "publish"),
    *("class-options", "player-options", "team-options"),
)

blueprint = Blueprint("patch_pages", __name__)


@blueprint.record_once
def _set_up(state: BlueprintSetupState) -> None:
    context: Context = state.app.extensions["hub"]

    def follow_draft(number: str) -> LiveView | None:
        with looking() as room:
            known = {str(it): it for it in room[Game].drafts}
        return LiveView(partial(_draft_parts, known[number])) if number in known else None

    context.view_makers["draft"] = follow_draft
    context.live_views.update(
        patches=LiveView(_patches_parts, interval_s=REDRAW_S),
        rules=LiveView(_rules_parts, public=True, interval_s=REDRAW_S),
    )


def _patches_parts() -> dict[str, str]:
    with looking() as room:
        data = editor_views.overview(room) | {"tables": tables(room, hub().floor)}
    return draw_parts("patches", PATCHES_PARTS, **data)


def _draft_parts(draft_id: int) -> dict[str, str]:
    with looking() as room:
        data = editor_views.workbench(room, commands.draft_numbered(room[Game], draft_id))
    return draw_parts("draft", DRAFT_PARTS, **data)


def _rules_parts() -> dict[str, str]:
    with looking() as room:
        rules = rule_views.in_force(room)
    return draw_parts("rules", ["rulebook"], rules=rules)


@blueprint.get("/patches")
def patches_page() -> ResponseReturnValue:
    return render_template("patches/page.html", parts=_patches_parts())


@blueprint.get("/drafts/<int:draft_id>")
def draft_page(draft_id: int) -> ResponseReturnValue:
    return render_template(
        "draft/page.html",
        parts=_draft_parts(draft_id),
        draft_id=draft_id,
        templates=editor_views.catalogue(),
        settings=rule_views.settings(),
    )


@blueprint.get("/rules")
@public
def rules_page() -> ResponseReturnValue:
    return render_template("rules/page.html", parts=_rules_parts())
