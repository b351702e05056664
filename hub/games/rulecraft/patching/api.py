"""Routes for the rules: reading them, drafting, publishing, rolling back, saving and loading."""

from dataclasses import asdict

from flask import Blueprint, Response, request
from flask.typing import ResponseReturnValue
from pydantic import Field

from hub.core.room import Room
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.patching import commands, rule_files, views
from hub.games.rulecraft.patching.changes import Change, resolve_all
from hub.games.rulecraft.patching.drafts import Draft
from hub.games.rulecraft.patching.events import RulesPublished
from hub.games.rulecraft.phones.umpire import Umpire
from hub.games.rulecraft.rules.checks import MAX_RULES
from hub.games.rulecraft.table.emergency import stop_duels_at_tables
from hub.web.api.bodies import Body, body
from hub.web.auth import public
from hub.web.context import changing, hub, looking

blueprint = Blueprint("patches", __name__)


class PatchBody(Body):
    title: str
    changes: list[Change] = Field(max_length=MAX_RULES)
    emergency: bool = False


class DraftBody(Body):
    title: str | None = None


class TitleBody(Body):
    title: str


class DropBody(Body):
    keys: list[str]


class PublishBody(Body):
    emergency: bool = False
    revision: int | None = None


class ChangeBody(Change, Body):
    pass


def _publish(room: Room, event: RulesPublished) -> ResponseReturnValue:
    room.record(event)
    if event.emergency:
        stop_duels_at_tables(room, hub().floor)
        room[Umpire].stop_duels()
    return views.in_force(room), 201


@blueprint.get("/rules")
@public
def rules() -> ResponseReturnValue:
    with looking() as room:
        return views.in_force(room)


@blueprint.get("/rulesets/<int:number>")
@public
def ruleset(number: int) -> ResponseReturnValue:
    with looking() as room:
        return asdict(room[Game].ruleset_numbered(number))


@blueprint.get("/rulesets/<int:number>/file")
def save_ruleset(number: int) -> ResponseReturnValue:
    with looking() as room:
        file = rule_files.save(room[Game].ruleset_numbered(number))
    headers = {"Content-Disposition": f"attachment; filename=rulecraft-rules-{number}.json"}
    return Response(file, mimetype="application/json", headers=headers)


@blueprint.post("/rulesets")
def load_ruleset() -> ResponseReturnValue:
    upload = request.files.get("file") if request.mimetype == "multipart/form-data" else None
    file = rule_files.load(upload.read() if upload else request.get_data())
    with changing() as room:
        return _publish(
            room, commands.replace_rules(room[Game], file.title, file.rules, room.clock.ms)
        )


@blueprint.post("/rulesets/<int:number>/restore")
def roll_back(number: int) -> ResponseReturnValue:
    with changing() as room:
        return _publish(room, commands.roll_back(room[Game], number, room.clock.ms))


@blueprint.get("/patch-templates")
def templates() -> ResponseReturnValue:
    with looking() as room:
        return views.templates(room[Game])


@blueprint.get("/patches")
def list_patches() -> ResponseReturnValue:
    with looking() as room:
        return [views.patch(room[Game], number) for number in range(1, len(room[Game].rulesets))]


@blueprint.post("/patches")
def publish_patch() -> ResponseReturnValue:
    given = body(PatchBody)
    with changing() as room:
        game, now = room[Game], room.clock.ms
        changes = resolve_all(given.changes, game.ruleset.at(now), given.title)
        return _publish(room, commands.publish(game, given.title, changes, now, given.emergency))


@blueprint.post("/patches/preview")
def preview_change() -> ResponseReturnValue:
    """What a change would say, with nothing stored. ``?draft=`` puts it on top of that draft."""
    change, draft_id = body(ChangeBody), request.args.get("draft", type=int)
    with looking() as room:
        game = room[Game]
        draft = commands.open_draft_numbered(game, draft_id) if draft_id else Draft(0, "New rules")
        edit = commands.add_change(game, draft, change, room.clock.ms)
        whole = views.draft(room, Draft(draft.id, draft.title, draft.changes | edit.put))
        return [note for note in whole["changes"] if note["key"] in edit.put]


@blueprint.get("/drafts")
def list_drafts() -> ResponseReturnValue:
    with looking() as room:
        return [views.draft(room, draft) for draft in room[Game].drafts.values() if draft.is_open]


@blueprint.post("/drafts")
def open_draft() -> ResponseReturnValue:
    given = body(DraftBody)
    with changing() as room:
        opened = commands.open_draft(room[Game], given.title)
        room.record(opened)
        return views.draft(room, room[Game].drafts[opened.id]), 201


@blueprint.get("/drafts/<int:draft_id>")
def read_draft(draft_id: int) -> ResponseReturnValue:
    with looking() as room:
        return views.draft(room, commands.draft_numbered(room[Game], draft_id))


@blueprint.post("/drafts/<int:draft_id>/<any(title, changes, drop, discard, restore):edit>")
def edit_draft(draft_id: int, edit: str) -> ResponseReturnValue:
    request.get_data()  # Before the lock, which must not wait for a slow phone.
    with changing() as room:
        game = room[Game]
        match edit:
            case "title":
                room.record(commands.retitle(game, draft_id, body(TitleBody).title))
            case "changes":
                draft = commands.open_draft_numbered(game, draft_id)
                room.record(commands.add_change(game, draft, body(ChangeBody), room.clock.ms))
            case "drop":
                room.record(commands.drop_changes(game, draft_id, body(DropBody).keys))
            case "discard":
                room.record(commands.discard(game, draft_id))
            case "restore":
                room.record(commands.restore(game, draft_id))
        return views.draft(room, game.drafts[draft_id])


@blueprint.post("/drafts/<int:draft_id>/publish")
def publish_draft(draft_id: int) -> ResponseReturnValue:
    given = body(PublishBody)
    with changing() as room:
        now = room.clock.ms
        return _publish(
            room, commands.publish_draft(room[Game], draft_id, now, given.emergency, given.revision)
        )
