"""The log's events in words.

Every match here is exhaustive, so a new event fails the type check until it has a sentence.
"""

import re
from collections.abc import Mapping
from typing import assert_never

from markupsafe import Markup

from hub.core.alerts.events import AlertDismissed, AlertEvent, AlertRaised
from hub.core.log.log import Entry
from hub.core.people.events import PeopleEvent
from hub.core.students.events import StudentEvent
from hub.games.rulecraft.activity.actors import Actor
from hub.games.rulecraft.activity.chip_sentences import of_chips
from hub.games.rulecraft.activity.duel_sentences import of_challenge, of_duel
from hub.games.rulecraft.activity.phone_sentences import of_offer, of_self_service, of_themselves
from hub.games.rulecraft.activity.player_sentences import of_check_in, of_people, of_the_desk
from hub.games.rulecraft.activity.ruling_sentences import of_ruling
from hub.games.rulecraft.activity.student_sentences import of_student
from hub.games.rulecraft.activity.trigger_sentences import of_triggers, with_lines
from hub.games.rulecraft.announcements.events import Announced, AnnouncementsTakenDown
from hub.games.rulecraft.balance.events import BalanceHidden
from hub.games.rulecraft.check_in.events import CheckInEvent
from hub.games.rulecraft.desk.events import DeskEvent
from hub.games.rulecraft.duels.events import DuelAmended, DuelEvent, DuelPlayed
from hub.games.rulecraft.events import GameEvent
from hub.games.rulecraft.feedback.complaints import (
    ComplaintJudged,
    ComplaintLinked,
    ComplaintMade,
    ComplaintUpvoted,
    FeedbackEvent,
    Status,
)
from hub.games.rulecraft.forecast.events import ForecastKept
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.patching.drafts import (
    DraftDiscarded,
    DraftEdited,
    DraftEvent,
    DraftHandedIn,
    DraftOpened,
    DraftRestored,
)
from hub.games.rulecraft.patching.events import RulesPublished
from hub.games.rulecraft.phones.events import ChallengeEvent
from hub.games.rulecraft.play.events import (
    ChipsChosen,
    GameEnded,
    GameExtended,
    GamePaused,
    GameReopened,
    GameResumed,
    GameStarted,
    PlayEvent,
    TimingsSet,
)
from hub.games.rulecraft.poll.events import PollAnswered
from hub.games.rulecraft.rules.stock import patch_title
from hub.games.rulecraft.rulings.events import RulingMade
from hub.games.rulecraft.self_service.events import OfferEvent
from hub.games.rulecraft.stashes.events import ChipsMoved
from hub.games.rulecraft.triggers import reports
from hub.games.rulecraft.triggers.events import Triggered
from hub.web.languages import isolated, marked_up
from hub.words import N_, decimal, minutes_and_seconds

RulesEvent = RulesPublished | DraftEvent | ForecastKept | BalanceHidden
Worded = GameEvent | PeopleEvent | AlertEvent


def sentence(game: Game, entry: Entry, students: Mapping[int, str]) -> Markup:
    who = Actor.parse(entry.actor)
    actor = Markup("<b>{}</b>").format(isolated(who.words(game)))
    if isinstance(entry.event, StudentEvent):
        return of_student(students[entry.event.id], actor, entry.event)
    if who.player is not None and (said := of_themselves(who.player, actor, entry.event)):
        return said
    if isinstance(entry.event, Worded):
        return _of_event(game, actor, entry.event, by_phone=who.player is not None)
    # Another game's event shows only its kind, since it may hold a secret and moderators play.
    kind = re.sub(r"(?<=.)([A-Z])", r" \1", type(entry.event).__name__).lower()
    return marked_up("%(actor)s: %(kind)s.", actor=actor, kind=kind)


def _of_event(game: Game, actor: Markup, event: Worded, by_phone: bool) -> Markup:
    match event:
        case RulingMade():
            return of_ruling(game, actor, event)
        case ChipsMoved():
            return of_chips(game, event)
        case Announced(text):
            return marked_up("%(actor)s announced: “%(text)s”", actor=actor, text=isolated(text))
        case AnnouncementsTakenDown():
            return marked_up("%(actor)s took down the announcements.", actor=actor)
        case Triggered():
            return of_triggers(game, actor, event)
        case DuelPlayed(outcome=outcome) | DuelAmended(outcome=outcome):
            # Its own sentence tells of any ruling.
            lines = [it for it in reports.of_duel(game, outcome) if it.kind != "ruling"]
            return with_lines(of_duel(game, actor, event, by_phone), lines)
        case _ if isinstance(event, DuelEvent):
            return of_duel(game, actor, event, by_phone)
        case _ if isinstance(event, ChallengeEvent):
            return of_challenge(game, actor, event)
        case _ if isinstance(event, PeopleEvent):
            return of_people(game, actor, event)
        case _ if isinstance(event, CheckInEvent):
            return of_check_in(game, actor, event)
        case _ if isinstance(event, DeskEvent):
            return (of_self_service if by_phone else of_the_desk)(game, actor, event)
        case _ if isinstance(event, OfferEvent):
            return of_offer(game, actor, event)
        case _ if isinstance(event, PlayEvent | AlertEvent):
            return _of_play(actor, event)
        case _ if isinstance(event, RulesEvent):
            return _of_rules(actor, event)
        case _ if isinstance(event, FeedbackEvent | PollAnswered):
            return _of_feedback(actor, event)
        case _:
            assert_never(event)


def _of_play(actor: Markup, event: PlayEvent | AlertEvent) -> Markup:
    match event:
        case ChipsChosen("virtual"):
            return marked_up("%(actor)s chose virtual chips.", actor=actor)
        case ChipsChosen():
            return marked_up("%(actor)s chose real chips.", actor=actor)
        case GameStarted():
            return marked_up("%(actor)s started the game.", actor=actor)
        case GameResumed():
            return marked_up("%(actor)s resumed play.", actor=actor)
        case GameEnded():
            return marked_up("%(actor)s ended the game.", actor=actor)
        case GamePaused():
            return marked_up("%(actor)s paused the game.", actor=actor)
        case GameExtended(more) if more > 0:
            time = minutes_and_seconds(more)
            return marked_up("%(actor)s added %(time)s to the game.", actor=actor, time=time)
        case GameExtended(more):
            time = minutes_and_seconds(-more)
            return marked_up("%(actor)s took %(time)s off the game.", actor=actor, time=time)
        case GameReopened(left):
            time = minutes_and_seconds(left)
            return marked_up("%(actor)s reopened the game, for %(time)s.", actor=actor, time=time)
        case TimingsSet(timings):
            return marked_up(
                "%(actor)s set the timings, with a game of %(minutes)s min.",
                actor=actor,
                minutes=decimal(timings.game / 60),
            )
        case AlertRaised(number, text):
            return marked_up(
                "%(actor)s raised alert %(number)s: “%(text)s”.",
                actor=actor,
                number=number,
                text=isolated(str(text).rstrip(".")),
            )
        case AlertDismissed(number):
            return marked_up("%(actor)s dismissed alert %(number)s.", actor=actor, number=number)
        case _:
            assert_never(event)


def _of_rules(actor: Markup, event: RulesEvent) -> Markup:
    match event:
        case RulesPublished(ruleset) if not ruleset.number:
            return marked_up("%(actor)s opened the game, on the base rules.", actor=actor)
        case RulesPublished(ruleset):
            return marked_up(
                "%(actor)s published patch %(patch)s, “%(title)s”.",
                actor=actor,
                patch=ruleset.number,
                title=isolated(patch_title(ruleset.title)),
            )
        case DraftOpened(draft, title):
            return marked_up(
                "%(actor)s opened draft %(draft)s, “%(title)s”.",
                actor=actor,
                draft=draft,
                title=isolated(patch_title(title)),
            )
        case DraftEdited(draft):
            return marked_up("%(actor)s edited draft %(draft)s.", actor=actor, draft=draft)
        case DraftHandedIn(draft, None):
            return marked_up(
                "%(actor)s marked draft %(draft)s as unfinished.", actor=actor, draft=draft
            )
        case DraftHandedIn(draft):
            return marked_up("%(actor)s handed in draft %(draft)s.", actor=actor, draft=draft)
        case DraftDiscarded(draft):
            return marked_up("%(actor)s discarded draft %(draft)s.", actor=actor, draft=draft)
        case DraftRestored(draft):
            return marked_up("%(actor)s brought back draft %(draft)s.", actor=actor, draft=draft)
        case ForecastKept(draft):
            return marked_up("%(actor)s finished for draft %(draft)s.", actor=actor, draft=draft)
        case BalanceHidden(hidden) if hidden:
            return marked_up("%(actor)s hid the balance until the debrief.", actor=actor)
        case BalanceHidden():
            return marked_up("%(actor)s showed the balance again.", actor=actor)
        case _:
            assert_never(event)


def _of_feedback(actor: Markup, event: FeedbackEvent | PollAnswered) -> Markup:
    match event:
        case ComplaintMade(number, text):
            return marked_up(
                "%(actor)s made complaint %(number)s: “%(text)s”.",
                actor=actor,
                number=number,
                text=isolated(text),
            )
        case ComplaintUpvoted(number):
            return marked_up(
                "%(actor)s agreed with complaint %(number)s.", actor=actor, number=number
            )
        case ComplaintJudged(number, status):
            return marked_up(_judged(status), actor=actor, number=number)
        case ComplaintLinked(number, None, None):
            return marked_up("%(actor)s unlinked complaint %(number)s.", actor=actor, number=number)
        case ComplaintLinked(number, None, patch):
            return marked_up(
                "%(actor)s linked complaint %(number)s to patch %(patch)s.",
                actor=actor,
                number=number,
                patch=patch,
            )
        case ComplaintLinked(number, draft):
            return marked_up(
                "%(actor)s linked complaint %(number)s to draft %(draft)s.",
                actor=actor,
                number=number,
                draft=draft,
            )
        case PollAnswered():
            return marked_up("%(actor)s answered the poll.", actor=actor)
        case _:
            assert_never(event)


def _judged(status: Status) -> str:
    match status:
        case "waiting":
            return N_("%(actor)s marked complaint %(number)s as waiting.")
        case "approved":
            return N_("%(actor)s marked complaint %(number)s as approved.")
        case "rejected":
            return N_("%(actor)s marked complaint %(number)s as rejected.")
        case _:
            assert_never(status)
