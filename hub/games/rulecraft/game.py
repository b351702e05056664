"""A game's state, which is nothing but its events folded in order."""

import weakref
from collections import Counter
from collections.abc import Collection
from typing import assert_never

from hub.core.people.state import People
from hub.core.tables.sides import Side
from hub.errors import HubError, Invalid, NotFound
from hub.games.rulecraft.announcements.events import AnnouncementEvent
from hub.games.rulecraft.announcements.state import Noticeboard
from hub.games.rulecraft.balance.events import BalanceHidden
from hub.games.rulecraft.check_in.events import (
    BagShown,
    MergeEvent,
    PlayerJoined,
    PlayerLeft,
    PlayerReturned,
    Recast,
)
from hub.games.rulecraft.check_in.merged import Merged
from hub.games.rulecraft.desk.events import (
    DeskEvent,
)
from hub.games.rulecraft.desk.folding import fold_desk
from hub.games.rulecraft.duels.events import (
    DuelEvent,
)
from hub.games.rulecraft.duels.folding import fold_duel
from hub.games.rulecraft.events import GameEvent
from hub.games.rulecraft.feedback import complaints
from hub.games.rulecraft.forecast.events import ForecastKept
from hub.games.rulecraft.patching import drafts
from hub.games.rulecraft.patching.events import RulesPublished
from hub.games.rulecraft.patching.folding import fold_patch
from hub.games.rulecraft.phones.challenges import Challenges
from hub.games.rulecraft.phones.events import ChallengeEvent, ChallengeSettled
from hub.games.rulecraft.play.events import ChipsChosen, GameEnded, PlayEvent
from hub.games.rulecraft.play.state import Progress
from hub.games.rulecraft.poll.events import PollEvent
from hub.games.rulecraft.poll.state import Poll
from hub.games.rulecraft.rules.chips import Hand
from hub.games.rulecraft.rules.duel import Character, Party
from hub.games.rulecraft.rules.engine.books import Books
from hub.games.rulecraft.rules.ruleset import Ruleset
from hub.games.rulecraft.rules.sheet import NAMELESS, Sheet
from hub.games.rulecraft.rules.timings import Timings
from hub.games.rulecraft.rules.who_wording import Names
from hub.games.rulecraft.rulings.events import RulingMade
from hub.games.rulecraft.self_service.events import OfferEvent
from hub.games.rulecraft.self_service.state import SelfService
from hub.games.rulecraft.standings.tally import affected, characters_of, count_entry, recount
from hub.games.rulecraft.standings.timeline import (
    Adjustment,
    ClassTaken,
    Conditions,
    LoggedDuel,
    Phase,
    Presence,
    TimelineEntry,
)
from hub.games.rulecraft.stashes.events import ChipsMoved
from hub.games.rulecraft.stashes.state import Stashes
from hub.games.rulecraft.triggers.events import Triggered
from hub.games.rulecraft.triggers.state import TriggerState
from hub.words import _, listed


class Game:
    """``timeline`` is all that shaped the sheets, in order. Disbanded ``teams`` stay listed."""

    def __init__(self, people: People) -> None:
        self.people = people
        # With no cycle, a copy made for an export is freed at once, and not by the collector.
        weak = weakref.proxy(self)
        people.on_removal.append(lambda player_id: weak.remove(player_id))
        self.players: dict[int, Sheet] = {}
        self.progress = Progress()
        self.rulesets: list[Ruleset] = []
        self.published_ms: list[int] = []
        self.news_from = 0  # The first of the patches that came out in the latest freeze.
        self.class_colors: dict[str, str] = {}
        self.teams: dict[int, tuple[int, ...]] = {}
        self.team_names: dict[int, str] = {}  # Of those that were given one.
        self.duels: list[LoggedDuel] = []
        self.ever_disputed: set[int] = set()
        self.corrected_ms: dict[int, int] = {}  # When each duel was last corrected, in that order.
        self.duels_by_key: dict[str, LoggedDuel] = {}
        self.award_keys: set[str] = set()
        self.timeline: list[TimelineEntry] = []
        self.drafts: dict[int, drafts.Draft] = {}
        self.complaints: dict[int, complaints.Complaint] = {}
        self.challenges = Challenges()
        self.stashes = Stashes()
        self.self_service = SelfService()
        self.triggers = TriggerState()
        self.noticeboard = Noticeboard()
        self.poll = Poll()
        self.forecasts: list[tuple[int, ForecastKept]] = []
        self.hide_balance = False
        self.bags_shown: set[int] = set()
        self.entered_by_roster: set[int] = set()  # Who are players without having come.
        self._merged = Merged(weak)
        self._characters: dict[int, Character] | None = None

    @property
    def ruleset(self) -> Ruleset:
        return self.rulesets[-1]

    @property
    def phase(self) -> Phase:
        return self.progress.phase

    @property
    def timings(self) -> Timings:
        return self.progress.timings

    def timings_for(self, *players: int) -> Timings:
        """For any wait on these players. They share the longest, so that it singles nobody out."""
        return self.timings.stretched(self.people.timer_factor(*players))

    @property
    def virtual_chips(self) -> bool:
        return self.progress.chips == "virtual"

    @property
    def in_play(self) -> bool:
        return self.phase in ("running", "frozen")

    @property
    def clock_runs(self) -> bool:
        return self.in_play and not self.progress.paused

    def player(self, player_id: int, missing: type[HubError] = Invalid) -> Sheet:
        return (
            self.players.get(player_id) or self.players[self.people.person(player_id, missing).id]
        )

    def stash_of(self, player_id: int) -> Hand | None:
        """None with real chips, of which the hub knows only roughly how many."""
        return self.stashes[player_id] if self.virtual_chips else None

    def duel(self, duel_id: int) -> LoggedDuel:
        if not 1 <= duel_id <= len(self.duels):
            raise NotFound(
                "no_such_duel",
                _("There is no duel %(duel)s; check the list of duels.", duel=duel_id),
            )
        return self.duels[duel_id - 1]

    def duels_of(self, players: set[int]) -> list[LoggedDuel]:
        """Those in which any of them has ever had a part."""
        return [it for it in self.duels if not players.isdisjoint(it.parts)]

    @property
    def disputed(self) -> list[LoggedDuel]:
        """The few duels ever flagged, held or void, so that no live page need look through all."""
        return [self.duel(number) for number in sorted(self.ever_disputed)]

    @property
    def contenders(self) -> list[Sheet]:
        """Those whom every page counts as its players, and by whom the verdict goes."""
        return [sheet for sheet in self.players.values() if sheet.contends]

    @property
    def class_sizes(self) -> Counter[str]:
        return Counter(sheet.klass for sheet in self.contenders)

    @property
    def duels_counted(self) -> int:
        return len(self.duels) - sum(not duel.counts for duel in self.disputed)

    def ruleset_numbered(self, number: int, missing: type[HubError] = NotFound) -> Ruleset:
        if not 0 <= number < len(self.rulesets):
            raise missing(
                "no_such_patch",
                _(
                    "There is no patch %(patch)s; the latest is %(latest)s.",
                    patch=number,
                    latest=self.ruleset.number,
                ),
            )
        return self.rulesets[number]

    @property
    def active_teams(self) -> dict[int, tuple[int, ...]]:
        return {n: ids for n, ids in self.teams.items() if self.players[ids[0]].team == n}

    @property
    def balance_is_hidden(self) -> bool:
        return self.hide_balance and self.phase != "ended"

    @property
    def names(self) -> Names:
        players = {sheet.id: sheet.label for sheet in self.players.values()}
        teams = {n: listed(players[it] for it in ids) for n, ids in self.teams.items()}
        return Names(players, teams | self.team_names)

    @property
    def characters(self) -> dict[int, Character]:
        """Asked for at every tick, so one mapping is shared until a character changes."""
        if self._characters is None:
            self._characters = characters_of(self.players, self.ruleset)
        return self._characters

    def forget_characters(self) -> None:
        """After any change to a class, a level, a team or the rules."""
        self._characters = None

    def character(self, player_id: int) -> Character:
        return self.characters[self.player(player_id).id]

    def books(self, clock_ms: int) -> Books:
        """The room as triggers read it. A duel goes by the game clock at its beginning."""
        left = self.progress.ms_left(clock_ms)
        return Books(self.players, self.characters, self.triggers.room, clock_ms, left)

    def conditions(self, clock_ms: int) -> Conditions:
        return Conditions(
            self.phase, self.ruleset.number, clock_ms, len(self.duels), self.characters
        )

    def rematch_wait_ms(self, sides: dict[Side, Party], ruleset: Ruleset, clock_ms: int) -> int:
        """How much longer any two of these opponents must wait to meet again."""
        if not ruleset.settings.rematch_seconds:
            return 0
        since = clock_ms - ruleset.settings.rematch_seconds * 1000
        ours, theirs = ({member.id for member in party} for party in sides.values())
        for duel in reversed(self.duels):
            if duel.clock_ms <= since:
                break
            one, other = ({member.id for member in it} for it in duel.outcome.sides.values())
            if duel.counts and ((one & ours and other & theirs) or (one & theirs and other & ours)):
                return duel.clock_ms - since
        return 0

    def apply(self, event: GameEvent, clock_ms: int) -> None:
        match event:
            case _ if isinstance(event, DuelEvent):
                fold_duel(self, event, clock_ms)
            case _ if isinstance(event, DeskEvent):
                fold_desk(self, event, clock_ms)
            case ChipsMoved():
                self.stashes.apply(event)
                self._count_stashes(clock_ms)
            case ChipsChosen(chips_kind):
                self.progress.apply(event, clock_ms)
                self.stashes = Stashes()
                for sheet in self.players.values():
                    sheet.has_virtual_chips = chips_kind == "virtual"
            case RulesPublished():
                fold_patch(self, event, clock_ms)
            case Triggered():
                self.triggers.apply(event, clock_ms)
                for entry in affected(event.caused, clock_ms):
                    self.enter(entry)
            case RulingMade(table, number, ruling=ruling):
                if table is None:
                    self.challenges.open[number].rule(ruling)
            case BalanceHidden(hidden):
                self.hide_balance = hidden
            case ForecastKept():
                self.forecasts.append((clock_ms, event))
            case PlayerJoined(player_id, name, klass, chips, moderator, boss, unnamed):
                person = self.people.check_in(player_id, name, unnamed, event.listed)
                if event.listed:
                    self.entered_by_roster.add(player_id)
                self.players[player_id] = Sheet(person, klass, chips, moderator, boss)
                self.players[player_id].has_virtual_chips = self.virtual_chips
                self.enter(ClassTaken(clock_ms, player_id, klass))
            case Recast(player_id, klass, chips, moderator):
                sheet = self.players[player_id]
                sheet.starting_chips, sheet.plays_as_moderator = chips, moderator
                self.enter(ClassTaken(clock_ms, player_id, klass))
            case PlayerLeft(player_id) | PlayerReturned(player_id):
                self.enter(Presence(clock_ms, player_id, isinstance(event, PlayerLeft)))
            case _ if isinstance(event, PlayEvent):
                self.progress.apply(event, clock_ms)
                if isinstance(event, GameEnded):  # Or the last would stay, as the clock stands.
                    self.noticeboard.take_down()
            case _ if isinstance(event, AnnouncementEvent):
                self.noticeboard.apply(event, clock_ms)
            case BagShown(player_id):
                self.bags_shown.add(player_id)
            case _ if isinstance(event, MergeEvent):
                self.recount(self._merged.apply(event, clock_ms))
            case _ if isinstance(event, drafts.DraftEvent):
                drafts.apply(self.drafts, event)
            case _ if isinstance(event, complaints.FeedbackEvent):
                complaints.apply(self.complaints, self.people, event, clock_ms)
            case _ if isinstance(event, ChallengeEvent):
                self.challenges.apply(event, clock_ms)
                if isinstance(event, ChallengeSettled) and isinstance(event.result, int):
                    self.duel(event.result).by_phone = True
            case _ if isinstance(event, OfferEvent):
                self.self_service.apply(event, clock_ms)
            case _ if isinstance(event, PollEvent):
                self.poll.apply(event)
            case _:
                assert_never(event)

    def rule_called(self, key: str) -> str:
        """The stored name that a sentence, trigger or counter last had."""
        rules = (it.rules[key] for it in reversed(self.rulesets) if key in it.rules)
        return str(getattr(next(rules, None), "name", key))

    def box_of(self, sheet: Sheet) -> list[Sheet | None]:
        """None for a place that a trigger filled."""
        return [None if who == NAMELESS else self.player(who) for who in sheet.box]

    def remove(self, player_id: int) -> None:
        """For someone whom nothing else refers to. One only expected has no sheet or entries."""
        if self.players.pop(player_id, None):
            self.forget_characters()
            self.timeline = [
                it for it in self.timeline if isinstance(it, LoggedDuel) or it.player != player_id
            ]

    def enter(self, entry: TimelineEntry) -> None:
        self.timeline.append(entry)
        if count_entry(self.players, entry, self.triggers.room):
            self.forget_characters()

    def recount(self, players: Collection[int]) -> None:
        """Later duels keep their recorded winners, since those chips have already moved."""
        self.forget_characters()
        sheets = {it: self.players[it] for it in players if it in self.players}
        recount(sheets, self.timeline, self.triggers.room if 0 in players else None)

    def _count_stashes(self, clock_ms: int) -> None:
        """Rules and pages read a sheet's total, which must agree with the chips that are there."""
        for sheet in self.players.values():
            if sheet.stash_balance != (size := self.stashes[sheet.id].size):
                self.enter(Adjustment(clock_ms, sheet.id, size - sheet.stash_balance, leaves=size))
