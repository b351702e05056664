"""What the patch pages show. Call these inside ``room.looking()``."""

from hub.core.room import Room
from hub.games.rulecraft.feedback.complaints import Complaint
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.patching import commands, views
from hub.games.rulecraft.patching.catalogue import TEMPLATES, Template
from hub.games.rulecraft.patching.drafts import Draft
from hub.games.rulecraft.rules import wording
from hub.games.rulecraft.rules.checks import MAX_VALUE
from hub.games.rulecraft.rules.ruleset import BASE_RULES, BOX
from hub.untyped import Untyped
from hub.words import natural_order

DISCARDS_SHOWN = 3


def overview(room: Room) -> Untyped:
    game = room[Game]
    newest_first = [*reversed(game.drafts.values())]
    discarded = [{"id": it.id, "title": it.title} for it in newest_first if it.discarded]
    return {
        "phase": game.phase,
        "patch": game.ruleset.number,
        "timer": views.patch_timer(room) | {"minutes": commands.ADVISED_GAP_MINUTES},
        "drafts": [views.draft(room, it) for it in newest_first if it.is_open],
        "discarded": discarded[:DISCARDS_SHOWN],
        "history": [views.patch(game, number) for number in reversed(range(len(game.rulesets)))],
    }


def workbench(room: Room, draft: Draft) -> Untyped:
    """A draft and all that it can draw on. Its own new classes are among ``classes``."""
    game, names = room[Game], room[Game].names
    complaints = sorted(game.complaints.values(), key=lambda it: (-len(it.voters), -it.id))
    standing = [it for it in complaints if it.status != "rejected"]
    taken = {it.id for it in game.drafts.values() if not it.discarded}
    return {
        "phase": game.phase,
        "draft": views.draft(room, draft),
        "in_force": [it | {"needed": it["key"] == BOX} for it in views.in_force(room)["blocks"]],
        "answers": [_complaint(it) for it in standing if it.draft == draft.id],
        "unanswered": [
            _complaint(it) for it in standing if it.patch is None and it.draft not in taken
        ],
        "classes": [*game.ruleset.patched("", draft.changes, room.clock.ms).classes],
        "players": sorted(names.players.items(), key=lambda it: natural_order(it[1])),
        "teams": [(team, names.teams[team]) for team in game.active_teams],
    }


def catalogue() -> list[Untyped]:
    return [_form(template) for template in TEMPLATES.values()]


def _form(template: Template) -> Untyped:
    """A template's sentence, cut where its number goes. ``after_one`` is the singular."""

    def said(number: int) -> str:
        rule = template.build(number) if template.build else None
        return wording.describe(rule, BASE_RULES, wording.Names()) if rule else ""

    before, _, after = said(MAX_VALUE).partition(str(MAX_VALUE))
    return {
        "id": template.id,
        "group": template.group,
        "value": template.default,
        "minimum": template.minimum,
        "maximum": MAX_VALUE,
        "before": before,
        "after": after,
        "after_one": said(1).removeprefix(f"{before}1"),
    }


def _complaint(it: Complaint) -> Untyped:
    return {"id": it.id, "text": it.text, "votes": len(it.voters), "status": it.status}
