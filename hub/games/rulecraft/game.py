"""A game's state, which is nothing but its events folded in order."""

from typing import assert_never

from hub.errors import NotFound
from hub.games.rulecraft import events
from hub.games.rulecraft.check_in import events as people
from hub.games.rulecraft.check_in.register import Register
from hub.games.rulecraft.debrief import poll
from hub.games.rulecraft.feedback import complaints
from hub.games.rulecraft.patching import drafts
from hub.games.rulecraft.phones import challenges
from hub.games.rulecraft.rules.duel import Character, Party, Side
from hub.games.rulecraft.rules.ruleset import Ruleset
from hub.games.rulecraft.rules.timings import Timings
from hub.games.rulecraft.rules.wording import Names
from hub.games.rulecraft.standings.tally import characters_of, count_entry
from hub.games.rulecraft.standings.timeline import (
    Adjustment,
    ClassTaken,
    Conditions,
    LedgerEntry,
    LoggedDuel,
    Phase,
)


class Game(Register):
    """``ledger`` is all that shaped the sheets, in order. Disbanded ``teams`` stay listed."""

    def __init__(self) -> None:
        super().__init__()
        self.phase: Phase = "setup"
        self.timings = Timings()
        self.rulesets: list[Ruleset] = []
        self.published_ms: list[int] = []
        self.class_colors: dict[str, str] = {}
        self.teams: dict[int, tuple[int, ...]] = {}
        self.duels: list[LoggedDuel] = []
        self._disputed: set[int] = set()
        self.duels_by_key: dict[str, LoggedDuel] = {}
        self.award_keys: set[str] = set()
        self.ledger: list[LedgerEntry] = []
        self.drafts: dict[int, drafts.Draft] = {}
        self.complaints: dict[int, complaints.Complaint] = {}
        self.challenges = challenges.Challenges()
        self.poll = poll.Poll()
        self.forecasts: list[tuple[int, events.ForecastKept]] = []
        self.hide_balance = False
        self.alerts: dict[int, str] = {}
        self.alerts_raised = 0
        self._characters: dict[int, Character] | None = None

    @property
    def ruleset(self) -> Ruleset:
        return self.rulesets[-1]

    @property
    def in_play(self) -> bool:
        return self.phase in ("running", "frozen")

    def duel(self, duel_id: int) -> LoggedDuel:
        if not 1 <= duel_id <= len(self.duels):
            raise NotFound(f"There is no duel {duel_id}; check the list of duels.")
        return self.duels[duel_id - 1]

    @property
    def disputed(self) -> list[LoggedDuel]:
        """The few duels ever flagged, held or void, so that no live page need look through all."""
        return [self.duel(number) for number in sorted(self._disputed)]

    @property
    def duels_counted(self) -> int:
        return len(self.duels) - sum(not duel.counts for duel in self.disputed)

    def ruleset_numbered(self, number: int) -> Ruleset:
        if not 0 <= number < len(self.rulesets):
            raise NotFound(f"There is no patch {number}; the latest is {self.ruleset.number}.")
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
        teams = {n: " and ".join(players[it] for it in ids) for n, ids in self.teams.items()}
        return Names(players, teams)

    @property
    def characters(self) -> dict[int, Character]:
        """Asked for at every tick, so one mapping is shared until a character changes."""
        if self._characters is None:
            self._characters = characters_of(self.players, self.ruleset)
        return self._characters

    def character(self, player_id: int) -> Character:
        return self.characters[self.player(player_id).id]

    def conditions(self, clock_ms: int) -> Conditions:
        return Conditions(
            self.phase, self.ruleset.number, clock_ms, len(self.duels), self.characters
        )

    def rematch_wait_ms(self, sides: dict[Side, Party], ruleset: Ruleset, clock_ms: int) -> int:
        """How much longer any two of these opponents must wait to meet again."""
        since = clock_ms - ruleset.settings.rematch_seconds * 1000
        ours, theirs = ({member.id for member in party} for party in sides.values())
        for duel in reversed(self.duels):
            if duel.clock_ms <= since or since == clock_ms:
                break
            one, other = ({member.id for member in it} for it in duel.outcome.sides.values())
            if duel.counts and ((one & ours and other & theirs) or (one & theirs and other & ours)):
                return duel.clock_ms - since
        return 0

    def apply(self, event: events.GameEvent, clock_ms: int) -> None:
        match event:
            case events.DuelPlayed(duel_id, outcome, table, late, held, flags, key):
                self.duels.append(
                    LoggedDuel(duel_id, outcome, clock_ms, table, late, held, [*flags])
                )
                self._enter(self.duels[-1])
                if held or flags:
                    self._disputed.add(duel_id)
                if key:
                    self.duels_by_key[key] = self.duels[-1]
            case events.DuelFlagged(duel_id, flag):
                self.duel(duel_id).flags.append(flag)
                self.duel(duel_id).reviewed = False
                self._disputed.add(duel_id)
            case events.DuelReviewed(duel_id):
                self.duel(duel_id).reviewed = True
            case events.DuelAmended(duel_id, outcome):
                duel = self.duel(duel_id)
                duel.earlier.append(duel.outcome)
                duel.outcome = outcome
                self._recount()
            case events.RewardsHandedOver(player_id, chips, stickers):
                self.players[player_id].chips_handed += chips
                self.players[player_id].stickers_handed += stickers
            case events.DuelVoided(duel_id) | events.DuelRestored(duel_id):
                self.duel(duel_id).void = isinstance(event, events.DuelVoided)
                self._disputed.add(duel_id)
                self._recount()
            case events.DuelReleased(duel_id):
                self.duel(duel_id).held = None
                self._recount()
            case events.ClassChanged(player_id, klass):
                self.players[player_id].class_changes += 1
                self._enter(ClassTaken(clock_ms, player_id, klass))
            case events.Refilled(player_id, chips, correction):
                self._enter(Adjustment(clock_ms, player_id, chips + correction))
            case events.ChipsTraded(a, b, a_gives, b_gives):
                self._enter(Adjustment(clock_ms, a, b_gives - a_gives))
                self._enter(Adjustment(clock_ms, b, a_gives - b_gives))
            case events.Awarded(player_id, chips, levels, _, key):
                self._enter(Adjustment(clock_ms, player_id, chips, levels))
                if key:
                    self.award_keys.add(key)
            case events.TeamFormed(team_id, members):
                self.teams[team_id] = members
                self._set_team(members, team_id)
            case events.TeamDisbanded(team_id):
                self._set_team(self.teams[team_id], None)
            case events.RulesPublished():
                self._publish(event, clock_ms)
            case events.TimingsSet(timings):
                self.timings = timings
            case events.GameStarted() | events.GameResumed():
                self.phase = "running"
            case events.GameEnded():
                self.phase = "ended"
            case events.BalanceHidden(hidden):
                self.hide_balance = hidden
            case events.ForecastKept():
                self.forecasts.append((clock_ms, event))
            case events.AlertRaised(alert_id, text):
                self.alerts[alert_id] = text
                self.alerts_raised = alert_id
            case events.AlertDismissed(alert_id):
                del self.alerts[alert_id]
            case _ if isinstance(event, drafts.DraftEvent):
                drafts.apply(self.drafts, event)
            case _ if isinstance(event, complaints.FeedbackEvent):
                complaints.apply(self.complaints, event, clock_ms)
            case _ if isinstance(
                event, events.PlayerJoined | events.BadgeGiven | people.PeopleEvent
            ):
                if entry := self._register(event, clock_ms):
                    self._enter(entry)
            case _ if isinstance(event, challenges.ChallengeEvent):
                self.challenges.apply(event, clock_ms)
                if isinstance(event, challenges.ChallengeSettled) and isinstance(event.result, int):
                    self.duel(event.result).by_phone = True
            case _ if isinstance(event, poll.PollEvent):
                self.poll.apply(event)
            case _:
                assert_never(event)

    def _remove(self, player_id: int) -> None:
        if player_id in self.players:  # Someone only expected has no character and no entries.
            self._characters = None
            self.ledger = [
                it for it in self.ledger if isinstance(it, LoggedDuel) or it.player != player_id
            ]
        super()._remove(player_id)

    def _publish(self, event: events.RulesPublished, clock_ms: int) -> None:
        ruleset = event.ruleset
        self.rulesets.append(ruleset)
        self.published_ms.append(clock_ms)
        self.class_colors |= {name: klass.color for name, klass in ruleset.classes.items()}
        self._characters = None
        if self.in_play:
            self.phase = "frozen"
        if event.draft is not None:
            self.drafts[event.draft].patch = ruleset.number
            for complaint in self.complaints.values():
                if complaint.draft == event.draft:
                    complaint.patch = ruleset.number

    def _set_team(self, members: tuple[int, ...], team_id: int | None) -> None:
        self._characters = None
        for member in members:
            self.players[member].team = team_id

    def _enter(self, entry: LedgerEntry) -> None:
        self.ledger.append(entry)
        if count_entry(self.players, entry):
            self._characters = None

    def _recount(self) -> None:
        """Later duels keep their recorded winners, since those chips have already moved."""
        self._characters = None
        for sheet in self.players.values():
            sheet.wipe()
        for entry in self.ledger:
            count_entry(self.players, entry)
