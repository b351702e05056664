"""What a forecast takes for granted, and what it leaves out, in plain words."""

from collections.abc import Iterator
from statistics import fmean

from hub.games.rulecraft.forecast import desk, duels, simulation
from hub.games.rulecraft.forecast.habits import WEIGHT
from hub.games.rulecraft.forecast.scenario import Scenario
from hub.games.rulecraft.rules.blocks import HouseRule
from hub.messages import Message, Phrase

SPAN = Phrase(
    "forecast_span",
    "Bots play on for %(num)s minute from the sheets and estimated stashes of %(players)s "
    "players. Nobody joins or leaves, and no other patch comes.",
    "Bots play on for %(num)s minutes from the sheets and estimated stashes of %(players)s "
    "players. Nobody joins or leaves, and no other patch comes.",
)
LEARNT_HABITS = Phrase(
    "forecast_learnt_habits",
    "Habits come from this room's last %(num)s duel, blended with defaults that count as "
    "%(weight)s more.",
    "Habits come from this room's last %(num)s duels, blended with defaults that count as "
    "%(weight)s more.",
)
DEFAULT_HABITS = Phrase(
    "forecast_default_habits", "No duels have been played yet, so every habit below is a default."
)
PACE = Phrase("forecast_pace", "A player with chips takes part in about %(duels)s duels an hour.")
BIDS = Phrase(
    "forecast_bids",
    "Each %(klass)s bids %(share)s%% of their stash on average: %(red)s%% red, %(white)s%% "
    "white, %(blue)s%% blue.",
)
NO_COLORS = Phrase(
    "forecast_no_colors", "Stashes are counted without colours, so nobody runs short of one."
)
CHALLENGES = Phrase(
    "forecast_challenges",
    "Challengers look for a name that is not in their box. A lower level refuses %(share)s%% "
    "of the time, and the challenger asks someone else.",
)
CHANCES = Phrase(
    "forecast_chances",
    "A pickpocket tries %(pickpocket)s%% of duels. Those with Illusion try it in "
    "%(illusion)s%% of rounds. After a tie, %(concede)s%% concede.",
)
REFILLS = Phrase(
    "forecast_refills", "A player with no chips gets a refill when they next want to duel."
)
TRADES = Phrase(
    "forecast_trades",
    "With trading and no refills, a player with no chips asks someone, who gives %(gift)s if "
    "they hold %(held)s or more.",
)
CLASS_CHANGES = Phrase(
    "forecast_class_changes",
    "%(share)s%% of those who may change class think of it once, and take the class with the "
    "lowest top level.",
)
EMPTY_CLASSES = Phrase(
    "forecast_empty_classes",
    "Nobody is a %(any_class)s yet, and without class changes nobody becomes one; an empty "
    "class has top level 0.",
)
TEAMS = Phrase(
    "forecast_teams",
    "Random teams form until %(share)s%% of players are in one. They always duel together, on "
    "the richest member's chips.",
)
RAIDS = Phrase(
    "forecast_raids",
    "%(share)s%% of challenges take a full party to the raid boss, who always has at least "
    "%(chips)s chips.",
)
REMATCHES = Phrase("forecast_rematches", "A player who must wait for a rematch asks someone else.")
HANDS = Phrase(
    "forecast_hands",
    "Where a rule rewards a hand's colours, a player can match it %(share)s%% of the time.",
)
TIMED_RULES = Phrase("forecast_timed_rules", "Timed rules start now, and run out on time.")
NO_TACTICS = Phrase(
    "forecast_no_tactics", "Bots do not invent tactics for a new rule. People will."
)


def assumptions(scenario: Scenario) -> Iterator[Message]:
    habits, players = scenario.habits, sum(not sheet.is_boss for sheet in scenario.sheets)
    yield SPAN(num=round(scenario.ms_left / 60_000), players=players)
    yield LEARNT_HABITS(num=habits.duels, weight=WEIGHT) if habits.duels else DEFAULT_HABITS()
    yield PACE(duels=round(habits.pace))
    for name, shares in habits.colors.items():
        red, white, blue = map(_percent, shares)
        share = _percent(fmean(habits.stakes[name]))
        yield BIDS(klass=name, share=share, red=red, white=white, blue=blue)
    yield NO_COLORS()
    yield CHALLENGES(share=_percent(simulation.REFUSES))
    yield CHANCES(
        pickpocket=_percent(habits.pickpocket),
        illusion=_percent(habits.illusion),
        concede=_percent(habits.concede),
    )
    yield from _for_patches(scenario)
    yield NO_TACTICS()


def not_modelled(scenario: Scenario) -> list[str]:
    rules = [*scenario.in_force.rules.values(), *scenario.drafted.rules.values()]
    return [*dict.fromkeys(rule.text for rule in rules if isinstance(rule, HouseRule))]


def _for_patches(scenario: Scenario) -> Iterator[Message]:
    both = scenario.in_force, scenario.drafted
    jobs = {job for ruleset in both for job in ruleset.desk}
    taken = {sheet.klass for sheet in scenario.sheets}
    empty = [name for name in scenario.drafted.classes if name not in taken]
    if "refill" in jobs:
        yield REFILLS()
    if "trade" in jobs:
        yield TRADES(gift=desk.GIFT, held=desk.GIVER_HAS)
    if "class-change" in jobs:
        yield CLASS_CHANGES(share=_percent(desk.CHANGE_CLASS))
    if empty and "class-change" not in scenario.drafted.desk:
        yield EMPTY_CLASSES(any_class=empty)
    if any(it.team_size > 1 for it in both):
        yield TEAMS(share=_percent(desk.JOIN_TEAMS))
    if any(it.raid for it in both):
        yield RAIDS(share=_percent(simulation.RAIDS), chips=desk.BOSS_CHIPS)
    if any(it.settings.rematch_seconds for it in both):
        yield REMATCHES()
    if any(sentence.when.hand for it in both for sentence in it.sentences):
        yield HANDS(share=_percent(duels.SHAPES_HAND))
    if any(it.deadlines for it in both):
        yield TIMED_RULES()


def _percent(share: float) -> int:
    return round(100 * share)
