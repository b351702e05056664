"""The rules in force, patches, drafts and the catalogue."""

from dataclasses import asdict

from hub.core.room import Room
from hub.errors import Invalid
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.patching import commands
from hub.games.rulecraft.patching.catalogue import TEMPLATES
from hub.games.rulecraft.patching.changes import Change, resolve
from hub.games.rulecraft.patching.drafts import Draft
from hub.games.rulecraft.rules import wording
from hub.games.rulecraft.rules.ruleset import BASE_RULES, Ruleset
from hub.games.rulecraft.rules.settings import DIALS
from hub.untyped import Untyped


def in_force(room: Room) -> Untyped:
    game, now = room[Game], room.clock.ms
    ruleset, names = game.ruleset.at(now), game.names
    basics = wording.basics(ruleset)
    blocks = [
        {
            "key": key,
            "sentence": wording.describe(rule, ruleset, names),
            "rule": asdict(rule),
            "ms_left": ruleset.deadlines[key] - now if key in ruleset.deadlines else None,
        }
        for key, rule in ruleset.rules.items()
    ]
    return patch(game, ruleset.number) | {
        "basics": basics,
        "blocks": blocks,
        "rules": [*basics, *(block["sentence"] for block in blocks)],
    }


def patch(game: Game, number: int) -> Untyped:
    ruleset, clock_ms = game.rulesets[number], game.published_ms[number]
    before = game.rulesets[number - 1].at(clock_ms) if number else ruleset
    return {
        "patch": number,
        "title": ruleset.title,
        "clock_ms": clock_ms,
        "changes": _notes(game, before, ruleset),
        "answers": [
            {"id": complaint.id, "text": complaint.text}
            for complaint in game.complaints.values()
            if complaint.patch == number and complaint.status == "approved"
        ],
    }


def patch_timer(room: Room) -> Untyped:
    """Advice only: nothing ever refuses a patch for coming too soon."""
    since_ms = room.clock.ms - room[Game].published_ms[-1]
    least, most = (minutes * 60_000 for minutes in commands.ADVISED_GAP_MINUTES)
    advice = "early" if since_ms < least else "good" if since_ms <= most else "overdue"
    return {"since_ms": since_ms, "advice": advice if room[Game].in_play else None}


def draft(room: Room, it: Draft) -> Untyped:
    """``problem`` is why it cannot be published now, as after another patch."""
    game, now, problem = room[Game], room.clock.ms, None
    changes = []
    if it.patch is not None:
        changes = patch(game, it.patch)["changes"]
    else:
        before, after = game.ruleset.at(now), game.ruleset.patched(it.title, it.changes, now)
        notes = {note["key"]: note for note in _notes(game, before, after)}
        for key, rule in it.changes.items():
            # A change that is already in force is still listed, so that it can be taken out.
            stays = rule or after.rules.get(key)  # The box's size outlives its repeal.
            same = wording.describe(stays, after, game.names) if stays else "Already repealed."
            note = notes.get(key, {"key": key, "old": same, "new": same})
            changes.append(note | {"rule": rule and asdict(rule)})
        try:
            commands.preview(game, it.changes, now)
        except Invalid as error:
            problem = str(error)
    return {
        "id": it.id,
        "title": it.title,
        "revision": it.revision,
        "changes": changes,
        "problem": problem,
        "complaints": [each.id for each in game.complaints.values() if each.draft == it.id],
        "discarded": it.discarded,
        "patch": it.patch,
    }


def templates(game: Game) -> list[Untyped]:
    listed = []
    for template in TEMPLATES.values():
        changes = resolve(Change(template=template.id, text="anything you type."), BASE_RULES)
        after = BASE_RULES.patched("", changes)
        said = [wording.describe(rule, after, game.names) for rule in changes.values() if rule]
        listed.append(
            {
                "id": template.id,
                "group": template.group,
                "sentence": " ".join(said),
                "value": template.default,
                "minimum": template.minimum,
            }
        )
    return listed


def settings() -> list[Untyped]:
    return [{"name": name, "label": it.label, "minimum": it.minimum} for name, it in DIALS.items()]


def _notes(game: Game, before: Ruleset, after: Ruleset) -> list[Untyped]:
    return [asdict(note) for note in wording.patch_notes(before, after, game.names)]
