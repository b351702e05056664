"""The rules in force, patches, drafts and the catalogue."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from hub.core.room import Room
from hub.errors import Invalid
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.patching import commands, drafts
from hub.games.rulecraft.patching.catalogue import GROUPS, TEMPLATES, WISHES
from hub.games.rulecraft.patching.changes import Change, resolve
from hub.games.rulecraft.patching.keys import fingerprint
from hub.games.rulecraft.patching.search import search
from hub.games.rulecraft.rules.blocks import Rule
from hub.games.rulecraft.rules.ruleset import BASE_RULES, Changes
from hub.games.rulecraft.rules.stock import patch_title
from hub.games.rulecraft.rules.who_wording import Names
from hub.games.rulecraft.rules.wording import Note, basics, describe, patch_notes
from hub.view import View
from hub.words import _, in_a_row


class Answered(View):
    id: int
    text: str


class Patch(View):
    """`answers` are the complaints that it answers."""

    patch: int
    title: str
    clock_ms: int
    changes: list[Note]
    answers: list[Answered]


def patch(game: Game, number: int) -> Patch:
    ruleset, clock_ms = game.rulesets[number], game.published_ms[number]
    before = game.rulesets[number - 1].at(clock_ms) if number else ruleset
    return Patch(
        patch=number,
        title=patch_title(ruleset.title),
        clock_ms=clock_ms,
        changes=patch_notes(before, ruleset, game.names),
        answers=[
            Answered(id=it.id, text=it.text)
            for it in game.complaints.values()
            if it.patch == number and it.status == "approved"
        ],
    )


def run_out(game: Game, number: int, clock_ms: int) -> set[str]:
    """The keys of that ruleset's timed rules whose time is up."""
    return {key for key, ms in game.rulesets[number].deadlines.items() if ms <= clock_ms}


class News(Patch):
    """The patches of the latest freeze, from `first` on, told as one. No rule that has run out."""

    first: int


def news(game: Game, clock_ms: int) -> News:
    patches = [patch(game, number) for number in range(game.news_from, len(game.rulesets))]
    notes: dict[str, Note] = {}
    for it in patches:
        over = run_out(game, it.patch, clock_ms)
        for note in it.changes:
            if note.key not in over:
                # Players last played by the first old rule. If they are back at it, say what went.
                old = notes.get(note.key, note).old
                notes[note.key] = note if old == note.new else replace(note, old=old)
            elif note.key not in game.rulesets[it.patch].afterwards:
                notes.pop(note.key, None)
    return News(
        first=game.news_from,
        patch=patches[-1].patch,
        title=" · ".join(dict.fromkeys(it.title for it in patches)),
        clock_ms=patches[-1].clock_ms,
        changes=[*notes.values()],
        answers=[complaint for it in patches for complaint in it.answers],
    )


class RuleInForce(View):
    key: str
    version: int
    sentence: str
    rule: Rule
    ms_left: int | None


class RulesInForce(Patch):
    """The latest patch, and all that is in force. `rules` is `basics`, then each block's words."""

    basics: list[str]
    blocks: list[RuleInForce]
    rules: list[str]
    news: News


def in_force(room: Room) -> RulesInForce:
    game, now = room[Game], room.clock.ms
    ruleset, names = game.ruleset.at(now), game.names
    lines = basics(ruleset)
    blocks = [
        RuleInForce(
            key=key,
            version=fingerprint(rule),
            sentence=describe(rule, ruleset, names),
            rule=rule,
            ms_left=ruleset.deadlines[key] - now if key in ruleset.deadlines else None,
        )
        for key, rule in ruleset.rules.items()
    ]
    latest, over = patch(game, ruleset.number), run_out(game, ruleset.number, now)
    latest.changes = [note for note in latest.changes if note.key not in over]
    return RulesInForce(
        **vars(latest),
        news=news(game, now),
        basics=lines,
        blocks=blocks,
        rules=[*lines, *(block.sentence for block in blocks)],
    )


@dataclass(frozen=True)
class DraftNote(Note):
    """A change that is not yet published. `rule` is null for a repeal."""

    rule: Rule | None
    version: int


class Draft(View):
    """`problem` is why it cannot be published now. `patch` is what it was published as."""

    id: int
    title: str
    revision: int
    changes: list[DraftNote] | list[Note]
    problem: str | None
    complaints: list[int]
    discarded: bool
    patch: int | None


class DraftAfterChange(Draft):
    """`put` is the keys of the changes that the request made."""

    put: list[str]


def draft(room: Room, it: drafts.Draft) -> Draft:
    game = room[Game]
    return Draft(
        id=it.id,
        title=patch_title(it.title),
        revision=it.revision,
        changes=draft_notes(room, it.changes)
        if it.patch is None
        else patch(game, it.patch).changes,
        problem=_problem(room, it.changes) if it.patch is None else None,
        complaints=[each.id for each in game.complaints.values() if each.draft == it.id],
        discarded=it.discarded,
        patch=it.patch,
    )


def draft_notes(room: Room, changes: Changes) -> list[DraftNote]:
    game, now, names = room[Game], room.clock.ms, room[Game].names
    before, after = game.ruleset.at(now), game.ruleset.patched("", changes, now)
    changed = {note.key: note for note in patch_notes(before, after, names)}
    notes = []
    for key, rule in changes.items():
        if note := changed.get(key):
            notes.append(DraftNote(key, note.old, note.new, rule, fingerprint(rule)))
        else:  # A change that is already in force is still listed, so that it can be taken out.
            stays = rule or after.rules.get(key)  # The box's size outlives its repeal.
            same = describe(stays, after, names) if stays else _("Already repealed.")
            notes.append(DraftNote(key, same, same, rule, fingerprint(rule)))
    return notes


def _problem(room: Room, changes: Changes) -> str | None:
    try:
        commands.preview(room[Game], changes, room.clock.ms)
    except Invalid as error:
        return str(error)
    return None


class PatchTemplate(View):
    """`value` is the default, or null where there is no number. `wish` is what players say."""

    id: str
    group: str
    sentence: str
    value: int | None
    minimum: int
    wish: str | None


def templates(query: str = "") -> list[PatchTemplate]:
    """All of them, or those that answer the query, best first."""
    listed = {
        it.id: PatchTemplate(
            id=it.id,
            group=_(GROUPS[it.group]),
            sentence=_example(it.id),
            value=it.default,
            minimum=it.minimum,
            wish=_(WISHES[it.id]) if it.id in WISHES else None,
        )
        for it in TEMPLATES.values()
    }
    return [
        listed[it] for it in (search(query, texts_of(listed.values())) if query.strip() else listed)
    ]


def texts_of(listed: Iterable[PatchTemplate]) -> dict[str, str]:
    return {it.id: f"{it.sentence} {it.wish or ''}" for it in listed}


def _example(template_id: str) -> str:
    changes = resolve(Change(template=template_id, text=_("anything you type.")), BASE_RULES)
    after = BASE_RULES.patched("", changes)
    return in_a_row(describe(rule, after, Names()) for rule in changes.values() if rule)
