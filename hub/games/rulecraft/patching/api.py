"""Routes for the rules: reading them, drafting, publishing, rolling back, saving and loading."""

from flask import Response, request
from pydantic import BaseModel, Field

from hub.core.room import Room
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.patching import commands, rule_files, versions, views
from hub.games.rulecraft.patching.changes import Change, resolve_all
from hub.games.rulecraft.patching.drafts import Draft, DraftEvent
from hub.games.rulecraft.patching.events import RulesPublished
from hub.games.rulecraft.phones.umpire import Umpire
from hub.games.rulecraft.rules.checks import MAX_RULES
from hub.games.rulecraft.rules.ruleset import Ruleset
from hub.games.rulecraft.rules.stock import NEW_RULES
from hub.games.rulecraft.table.emergency import stop_duels_at_tables
from hub.games.rulecraft.triggers import dice
from hub.games.rulecraft.triggers.commands import on_publishing
from hub.web.api.bodies import Body
from hub.web.api.routes import Api, Created, Upload
from hub.web.auth import public
from hub.web.context import changing, hub, looking
from hub.web.roles import for_publishers, for_students

blueprint = Api("patches", __name__)

MAX_QUERY = 2000
_NO_DRAFT = Draft(0, NEW_RULES)


class PatchBody(Body):
    title: str
    changes: list[Change] = Field(max_length=MAX_RULES)
    emergency: bool = False


class DraftBody(Body):
    title: str | None = None


class TitleBody(Body):
    title: str
    was: str | None = None


class DropBody(Body):
    keys: list[str]
    version: int | None = None


class LatestPatchBody(Body):
    patch: int | None = None


class LatestPatchQuery(BaseModel):
    patch: int | None = None


class PublishBody(LatestPatchBody):
    emergency: bool = False
    revision: int | None = None


class ChangeBody(Change, Body):
    pass


class PreviewQuery(BaseModel):
    draft: int | None = None


class TemplatesQuery(BaseModel):
    q: str = Field("", max_length=MAX_QUERY)


class RuleFileForm(BaseModel):
    file: Upload


@blueprint.get("/rules")
@public
def rules() -> views.RulesInForce:
    """Read the rules in force."""
    with looking() as room:
        return views.in_force(room)


@blueprint.get("/rulesets/<int:number>")
@public
def ruleset(number: int) -> Ruleset:
    """Read a ruleset."""
    with looking() as room:
        return room[Game].ruleset_numbered(number)


@blueprint.get("/rulesets/<int:number>/file", reply=rule_files.RuleFile)
@for_students
def save_ruleset(number: int) -> Response:
    """Save a ruleset as a file."""
    with looking() as room:
        file = rule_files.save(room[Game].ruleset_numbered(number).at(room.clock.ms))
    headers = {"Content-Disposition": f"attachment; filename=rulecraft-rules-{number}.json"}
    return Response(file, mimetype="application/json", headers=headers)


@blueprint.post("/rulesets", body=rule_files.RuleFile, form=RuleFileForm)
@for_publishers
def load_ruleset(query: LatestPatchQuery) -> Created[views.RulesInForce]:
    """Publish a rules file."""
    upload = request.files.get("file") if request.mimetype == "multipart/form-data" else None
    wanted = rule_files.load(upload.read() if upload else request.get_data())
    with changing() as room:
        versions.require_patch(room[Game], query.patch)
        return _publish(room, commands.replace_rules(room[Game], wanted, room.clock.ms))


@blueprint.post("/rulesets/<int:number>/restore")
@for_publishers
def roll_back(number: int, body: LatestPatchBody) -> Created[views.RulesInForce]:
    """Roll back to a ruleset."""
    with changing() as room:
        versions.require_patch(room[Game], body.patch)
        earlier = commands.roll_back(room[Game], number, room.clock.ms)
        return _publish(room, earlier, is_new=False)


@blueprint.get("/patch-templates")
@for_students
def templates(query: TemplatesQuery) -> list[views.PatchTemplate]:
    """List patch templates.

    With `q`, only those that answer a player's words, best first.
    """
    return views.templates(query.q)


@blueprint.get("/patches")
@for_students
def list_patches() -> list[views.Patch]:
    """List published patches."""
    with looking() as room:
        return [views.patch(room[Game], number) for number in range(1, len(room[Game].rulesets))]


@blueprint.post("/patches")
@for_publishers
def publish_patch(body: PatchBody) -> Created[views.RulesInForce]:
    """Publish a patch, which freezes play."""
    with changing() as room:
        game, now = room[Game], room.clock.ms
        for change in body.changes:
            if named := change.repeal or change.key:
                versions.require_rule(game, _NO_DRAFT, named, change.version, now)
        taken = commands.keys_taken(game)
        changes = resolve_all(body.changes, game.ruleset.at(now), body.title, taken)
        return _publish(room, commands.publish(game, body.title, changes, now, body.emergency))


@blueprint.post("/patches/preview", query=PreviewQuery)
@for_students
def preview_change(body: ChangeBody) -> list[views.DraftNote]:
    """See what a change would say.

    Nothing is stored. `draft` puts the change on top of that draft.
    """
    draft_id = request.args.get("draft", type=int)  # Anything but a number means no draft.
    with looking() as room:
        game = room[Game]
        draft = commands.open_draft_numbered(game, draft_id) if draft_id else _NO_DRAFT
        put = commands.add_change(game, draft, body, room.clock.ms).put
        return [note for note in views.draft_notes(room, draft.changes | put) if note.key in put]


@blueprint.get("/drafts")
@for_students
def list_drafts() -> list[views.Draft]:
    """List open drafts."""
    with looking() as room:
        return [views.draft(room, draft) for draft in room[Game].drafts.values() if draft.is_open]


@blueprint.post("/drafts")
@for_students
def open_draft(body: DraftBody) -> Created[views.Draft]:
    """Open a draft."""
    with changing() as room:
        return Created(_edit(room, commands.open_draft(room[Game], body.title)))


@blueprint.get("/drafts/<int:draft_id>")
@for_students
def read_draft(draft_id: int) -> views.Draft:
    """Read a draft."""
    with looking() as room:
        return views.draft(room, commands.draft_numbered(room[Game], draft_id))


@blueprint.post("/drafts/<int:draft_id>/title")
@for_students
def retitle_draft(draft_id: int, body: TitleBody) -> views.Draft:
    """Retitle a draft."""
    with changing() as room:
        return _edit(room, commands.retitle(room[Game], draft_id, body.title, body.was))


@blueprint.post("/drafts/<int:draft_id>/changes")
@for_students
def add_change(draft_id: int, body: ChangeBody) -> views.DraftAfterChange:
    """Add a change."""
    with changing() as room:
        draft = commands.open_draft_numbered(room[Game], draft_id)
        edit = commands.add_change(room[Game], draft, body, room.clock.ms)
        return views.DraftAfterChange(**vars(_edit(room, edit)), put=[*edit.put])


@blueprint.post("/drafts/<int:draft_id>/drop")
@for_students
def drop_changes(draft_id: int, body: DropBody) -> views.Draft:
    """Take changes out."""
    with changing() as room:
        edit = commands.drop_changes(room[Game], draft_id, body.keys, room.clock.ms, body.version)
        return _edit(room, edit)


@blueprint.post("/drafts/<int:draft_id>/discard")
def discard_draft(draft_id: int) -> views.Draft:
    """Discard a draft."""
    with changing() as room:
        return _edit(room, commands.discard(room[Game], draft_id))


@blueprint.post("/drafts/<int:draft_id>/restore")
def restore_draft(draft_id: int) -> views.Draft:
    """Restore a discarded draft."""
    with changing() as room:
        return _edit(room, commands.restore(room[Game], draft_id))


@blueprint.post("/drafts/<int:draft_id>/publish")
@for_publishers
def publish_draft(draft_id: int, body: PublishBody) -> Created[views.RulesInForce]:
    """Publish a draft."""
    with changing() as room:
        now = room.clock.ms
        event = commands.publish_draft(room[Game], draft_id, now, body.emergency, body.revision)
        versions.require_patch(room[Game], body.patch)
        return _publish(room, event)


def _edit(room: Room, event: DraftEvent) -> views.Draft:
    room.record(event)
    return views.draft(room, room[Game].drafts[event.id])


def _publish(room: Room, event: RulesPublished, is_new: bool = True) -> Created[views.RulesInForce]:
    room.record(event)
    if is_new and (fired := on_publishing(room[Game], room.clock.ms, dice.fresh)):
        room.record(fired)
    if event.emergency:
        stop_duels_at_tables(room, hub().floor)
        room[Umpire].stop_duels()
    return Created(views.in_force(room))
