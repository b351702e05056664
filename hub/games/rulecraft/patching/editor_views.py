"""What the patch pages show. Call these inside ``room.looking()``."""

from typing import Literal

from hub.core.room import Room
from hub.games.rulecraft.feedback.complaints import Complaint
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.patching import drafts, views
from hub.games.rulecraft.patching.template_list import templates_in_use
from hub.games.rulecraft.rules.stock import patch_title
from hub.view import View

DISCARDS_SHOWN = 3
ADVISED_GAP_MINUTES = (10, 15)

Advice = Literal["early", "good", "overdue"]


class PatchTimer(View):
    """Advice only: nothing ever refuses a patch for coming too soon."""

    since_ms: int
    advice: Advice | None
    minutes: tuple[int, int] = ADVISED_GAP_MINUTES


def patch_timer(room: Room) -> PatchTimer:
    since_ms = room.clock.ms - room[Game].published_ms[-1]
    least, most = (minutes * 60_000 for minutes in ADVISED_GAP_MINUTES)
    advice: Advice = "early" if since_ms < least else "good" if since_ms <= most else "overdue"
    return PatchTimer(since_ms=since_ms, advice=advice if room[Game].in_play else None)


class HistoryEntry(views.Patch):
    """``run_out`` is the keys of its rules whose time is up."""

    in_force: bool
    run_out: set[str]


def _history(game: Game, clock_ms: int) -> list[HistoryEntry]:
    """Oldest first, so that a new patch moves no entry."""
    current = game.ruleset.at(clock_ms).rules
    return [
        HistoryEntry(
            **vars(views.patch(game, number)),
            in_force=ruleset.at(clock_ms).rules == current,
            run_out=views.run_out(game, number, clock_ms),
        )
        for number, ruleset in enumerate(game.rulesets)
    ]


class HandedIn(View):
    title: str
    by: str


def handed_in(game: Game) -> dict[int, HandedIn]:
    """The drafts that students have finished, and that wait for the teacher, by id."""
    return {
        it.id: HandedIn(title=patch_title(it.title), by=it.handed_in_by)
        for it in game.drafts.values()
        if it.handed_in_by and it.is_open and game.phase != "ended"
    }


class Overview(View):
    """``discarded`` is the id and title of the latest few.

    Drafts have those that are handed in first, and then the newest.
    """

    phase: str
    patched: bool
    paused: bool
    patch: int
    timer: PatchTimer
    drafts: list[views.Draft]
    handed_in: dict[int, HandedIn]
    discarded: list[tuple[int, str]]
    history: list[HistoryEntry]
    news: views.News


def overview(room: Room) -> Overview:
    game = room[Game]
    newest_first = [*reversed(game.drafts.values())]
    discarded = [(it.id, patch_title(it.title)) for it in newest_first if it.discarded]
    in_order = sorted(newest_first, key=lambda it: not it.handed_in_by)
    return Overview(
        phase=game.phase,
        patched=game.in_play and game.progress.patched,
        paused=game.progress.paused,
        patch=game.ruleset.number,
        timer=patch_timer(room),
        drafts=[views.draft(room, it) for it in in_order if it.is_open],
        handed_in=handed_in(game),
        discarded=discarded[:DISCARDS_SHOWN],
        history=_history(game, room.clock.ms),
        news=views.news(game, room.clock.ms),
    )


class Linkable(View):
    """A complaint that a draft answers, or could."""

    id: int
    text: str
    votes: int
    status: str


def _linkable(game: Game, it: Complaint) -> Linkable:
    return Linkable(id=it.id, text=it.text, votes=len(it.voters(game.people)), status=it.status)


class Workbench(View):
    """A draft and all that it can draw on. Its own new classes are among ``classes``."""

    phase: str
    patch: int
    draft: views.Draft
    handed_in_by: str | None
    in_force: list[views.RuleInForce]
    answers: list[Linkable]
    unanswered: list[Linkable]
    classes: list[str]
    templates_in_use: list[str]
    balance_is_hidden: bool


def workbench(room: Room, draft: drafts.Draft) -> Workbench:
    game = room[Game]
    complaints = sorted(
        game.complaints.values(), key=lambda it: (-len(it.voters(game.people)), -it.id)
    )
    standing = [it for it in complaints if it.status != "rejected"]
    taken = {it.id for it in game.drafts.values() if not it.discarded}
    drafted = game.ruleset.patched("", draft.changes, room.clock.ms)
    return Workbench(
        phase=game.phase,
        patch=game.ruleset.number,
        draft=views.draft(room, draft),
        handed_in_by=draft.handed_in_by,
        in_force=views.in_force(room).blocks,
        answers=[_linkable(game, it) for it in standing if it.draft == draft.id],
        unanswered=[
            _linkable(game, it) for it in standing if it.patch is None and it.draft not in taken
        ],
        classes=[*drafted.classes],
        templates_in_use=templates_in_use(drafted),
        balance_is_hidden=game.balance_is_hidden,
    )
