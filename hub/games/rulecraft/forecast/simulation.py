"""One run: the rest of the game under one ruleset, from a seed."""

from random import Random

from hub.games.rulecraft.forecast import desk
from hub.games.rulecraft.forecast.bout import Bout
from hub.games.rulecraft.forecast.cast import Cast
from hub.games.rulecraft.forecast.duels import Duellists
from hub.games.rulecraft.forecast.habits import HOUR_MS
from hub.games.rulecraft.forecast.matchups import Matchups
from hub.games.rulecraft.forecast.scenario import Scenario
from hub.games.rulecraft.forecast.slate import Slate, SlateRun
from hub.games.rulecraft.rules.duel import Character, Outcome, Party
from hub.games.rulecraft.rules.engine.books import Books
from hub.games.rulecraft.rules.engine.outside import fire_for_everyone, using
from hub.games.rulecraft.rules.ruleset import Ruleset
from hub.games.rulecraft.rules.sheet import Sheet
from hub.games.rulecraft.rules.verdict import judge
from hub.games.rulecraft.triggers.state import TriggerState

ASKS = 8  # How many others a challenger tries before giving up.
REFUSES = 0.5
RAIDS = 0.05
NEVER = 2**62

# A run's results by measure: "gap", or "top_level:thief". One that has no value is left out.
# A trigger that fired, or an item that was played, has 1 under USED and its key.
USED = "used:"
Figures = dict[str, float]
# A ruleset as it stands from each time on, latest first.
Eras = list[tuple[int, Matchups]]


def eras_of(ruleset: Ruleset, clock_ms: int) -> Eras:
    starts = {clock_ms, *(ms for ms in ruleset.deadlines.values() if ms > clock_ms)}
    return [(ms, Matchups(ruleset.at(ms))) for ms in sorted(starts, reverse=True)]


class Simulation:
    """The same seed gives the same challengers in the same order, whatever the rules."""

    def __init__(self, scenario: Scenario, eras: Eras, seed: str) -> None:
        self._scenario, self._eras = scenario, [*eras]
        self._turns, self._rng = Random(f"turns {seed}"), Random(f"choices {seed}")
        self._desk_rng, self._shop_rng = Random(f"desk {seed}"), Random(f"shop {seed}")
        self.dice = Random(f"dice {seed}")
        self._now, self._matchups = self._eras.pop()
        self.ruleset = self._matchups.ruleset
        self._last_met = dict(scenario.last_met)
        self.sheets = {it.id: it.copy() for it in scenario.sheets}
        for sheet in self.sheets.values():  # Nobody really owes chips.
            sheet.chips_gained += sheet.stash_estimate - sheet.stash_balance
        self._players = [sheet for sheet in self.sheets.values() if not sheet.is_boss]
        self._ids = [sheet.id for sheet in self._players]
        self._teams = desk.form_teams(self._players, self.ruleset.team_size, self._desk_rng)
        self._bosses = [it for it in self.sheets.values() if it.is_boss and self.ruleset.raid]
        if self.ruleset.raid and not self._bosses:
            self._bosses = [boss := desk.new_boss(self.sheets, self.ruleset)]
            self.sheets[boss.id] = boss
        self._duels = 0
        self._won: list[str] = []  # A class for each who duelled.
        self._not_won: list[str] = []
        self._used: set[str] = set()
        self._duellists = Duellists(scenario.habits, self.sheets, self._rng, self._used)
        self._triggers = TriggerState(scenario.room.copy(), dict(scenario.ticked))
        self._triggers.follow(scenario.in_force, self.ruleset, self._now)
        self._begin_era()

    def books(self) -> Books:
        left = self._scenario.clock_ms + self._scenario.ms_left - self._now
        return Books(self.sheets, self.cast.characters, self._triggers.room, self._now, left)

    def run(self) -> Figures:
        scenario, players = self._scenario, self._players
        turns = round(scenario.habits.pace * len(players) / 2 * scenario.ms_left / HOUR_MS)
        changers: dict[int, list[Sheet]] = {}
        for sheet in desk.class_changers(players, self.ruleset, self._desk_rng):
            changers.setdefault(int(self._desk_rng.random() * turns), []).append(sheet)
        joiners = self._joiners(turns)
        triggers = self.ruleset.triggers
        if keys := [key for key, it in scenario.unpublished.items() if triggers.get(key) == it]:
            self._for_everyone(keys)
        for turn, challenger in enumerate(self._turns.choices(players, k=turns)):
            self._pass_time(scenario.clock_ms + scenario.ms_left * turn // turns)
            for sheet in changers.get(turn, ()):
                desk.change_class(sheet, self.cast, self.ruleset)
            for sheet, klass in joiners.get(turn, ()):
                desk.join_new_class(sheet, klass, self.cast)
            if self._matchups.worth.uses:
                self._shop(challenger)
            self._challenge(challenger)
        self._pass_time(scenario.clock_ms + scenario.ms_left)
        return self._figures()

    def _joiners(self, turns: int) -> dict[int, list[tuple[Sheet, str]]]:
        """By turn, who thinks of joining which new class, while that is open."""
        scenario, rng = self._scenario, self._desk_rng
        joiners: dict[int, list[tuple[Sheet, str]]] = {}
        for klass, closes_ms in scenario.newly_open.items():
            if klass in self.ruleset.classes:
                open_turns = turns * min(1, (closes_ms - scenario.clock_ms) / scenario.ms_left)
                for sheet in desk.drawn_to(klass, self._players, rng):
                    joiners.setdefault(int(rng.random() * open_turns), []).append((sheet, klass))
        return joiners

    def play(self, bout: Bout) -> Outcome | None:
        """None if a trigger refuses it."""
        if not bout.begin():
            return None
        return self._duellists.play(bout, self._thief(bout))

    def _record(self, outcome: Outcome) -> None:
        self._duels += 1
        for side, party in outcome.sides.items():
            results = self._won if side == outcome.winner else self._not_won
            for member in party:
                if not member.boss:
                    results.append(member.klass)
        if self._rematch_ms:
            self._last_met |= dict.fromkeys(_pairs(*outcome.sides.values()), self._now)
        self._catch_up()

    def _catch_up(self) -> None:
        """Tell the cast whose levels the rules have changed."""
        slate = self._slate
        if slate.deeds:
            slate.raised.update(it.player for it in slate.impacts if it.player and it.to == "level")
            slate.impacts.clear()
            slate.deeds.clear()
        if slate.raised:
            self.cast.changed(slate.raised)
            slate.raised.clear()

    def _begin_era(self) -> None:
        self.ruleset, self.cast = self._matchups.ruleset, Cast(self.sheets, self._matchups.ruleset)
        self._slate = Slate(self.books(), self.ruleset, self._teams, self._used)
        self._run = SlateRun(self._slate, self.dice)
        self._rematch_ms = 1000 * self.ruleset.settings.rematch_seconds
        self._plan_ticks()

    def _plan_ticks(self) -> None:
        ticked, triggers = self._triggers.ticked, self.ruleset.triggers.items()
        self._dues = {
            key: ticked.get(key, self._scenario.clock_ms) + 1000 * rule.every
            for key, rule in triggers
            if rule.every
        }
        self._next_ms = min([*self._dues.values(), *(ms for ms, _ in self._eras)], default=NEVER)

    def _pass_time(self, until_ms: int) -> None:
        """A tick that falls due just as its rule runs out still counts."""
        while self._next_ms <= until_ms:
            self._now = self._next_ms
            if keys := [key for key, due in self._dues.items() if due == self._now]:
                self._for_everyone(keys)
                self._triggers.ticked |= dict.fromkeys(keys, self._now)
                self._plan_ticks()
            else:
                self._matchups = self._eras.pop()[1]
                self._begin_era()
        self._now = until_ms
        self._slate.turn_to(until_ms)

    def _for_everyone(self, keys: list[str]) -> None:
        self._slate.turn_to(self._now)
        fire_for_everyone(self._run, keys)
        self._catch_up()

    def _shop(self, sheet: Sheet) -> None:
        me, worth = self.cast.characters[sheet.id], self._matchups.worth
        if chosen := worth.choose_use(self._slate, me, self._ids, self._shop_rng):
            program, them = chosen
            self._run.moment(program.alone, {"use": [using(self._slate, me.id, them)]})
            self._run.level_ups({})
            self._catch_up()

    def _challenge(self, challenger: Sheet) -> None:
        random, players = self._rng.random, self._players
        if challenger.stash_balance < 1:
            desk.find_chips(challenger, players, self.ruleset, self._desk_rng)
        if not (ours := self._party(challenger)):
            return
        if self._bosses and random() < RAIDS and self._raid(ours[0]):
            return
        for asked in range(ASKS):
            other = players[int(random() * len(players))]
            picky = asked < ASKS // 2
            if (picky and other.id in challenger.box) or not (theirs := self._party(other)):
                continue
            if picky and other.level < challenger.level and random() < REFUSES:
                continue
            if theirs[0] is not ours[0] and self._duel(ours, theirs):
                return

    def _party(self, sheet: Sheet) -> Party:
        """With their team, richest first as its captain. Empty if there is nothing to bid."""
        if sheet.team not in self._teams or self.ruleset.has_guilds:
            return (self.cast.characters[sheet.id],) if sheet.stash_balance > 0 else ()
        team = sorted(self._teams[sheet.team], key=lambda it: -it.stash_balance)
        members = team[: self.ruleset.team_size] if team[0].stash_balance > 0 else []
        return tuple(self.cast.characters[it.id] for it in members)

    def _raid(self, captain: Character) -> bool:
        assert self.ruleset.raid
        boss = self._rng.choice(self._bosses)
        boss.chips_gained += max(0, desk.BOSS_CHIPS - boss.stash_balance)
        drawn = self._rng.sample(self._ids, size := min(len(self._ids), self.ruleset.raid.size))
        helpers = [self.cast.characters[it] for it in drawn if it != captain.id]
        party = (captain, *helpers[: size - 1])
        return self._duel(party, (self.cast.characters[boss.id],))

    def _duel(self, a: Party, b: Party) -> bool:
        """Play it, if the rules allow."""
        bout = Bout(self._matchups, {"a": a, "b": b}, self._run)
        if not bout.known.is_legal or (self._last_met and self._met_lately(a, b)):
            return False
        if outcome := self.play(bout):
            self._record(outcome)
        else:
            self._used.update(self._refusers(bout))
        return outcome is not None

    def _refusers(self, bout: Bout) -> list[str]:
        assert bout.course
        return [it.key for it in self.ruleset.on("start") if it.name == bout.course.refused_by]

    def _met_lately(self, a: Party, b: Party) -> bool:
        since = self._now - self._rematch_ms
        return since < self._now and any(
            self._last_met.get(pair, since) > since for pair in _pairs(a, b)
        )

    def _thief(self, bout: Bout) -> Character | None:
        if self._rng.random() >= self._scenario.habits.pickpocket:
            return None
        thief = self.cast.free_thief(bout.sides["a"] + bout.sides["b"], self._rng)
        return thief if thief and bout.admits(thief) else None

    def _figures(self) -> Figures:
        verdict = judge(self.sheets.values(), self.ruleset.classes)
        figures: Figures = {
            "gap": verdict.level_gap,
            "out_of_chips": sum(not sheet.stash_estimate for sheet in self._players),
            "duels": self._duels,
            "moderators_win": 100 * verdict.moderators_win,
        }
        for name, result in verdict.classes.items():
            figures[f"top_level:{name}"] = result.top_level
            figures[f"class_size:{name}"] = result.players
            if played := (won := self._won.count(name)) + self._not_won.count(name):
                figures[f"win_rate:{name}"] = 100 * won / played
        return figures | {USED + key: 1 for key in self._used}


def _pairs(a: Party, b: Party) -> list[tuple[int, int]]:
    return [(min(one.id, other.id), max(one.id, other.id)) for one in a for other in b]
