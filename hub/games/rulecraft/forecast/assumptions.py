"""What a forecast takes for granted, and what it leaves out, in plain words."""

from collections.abc import Collection, Iterator
from statistics import fmean

from hub.games.rulecraft.bots import worth
from hub.games.rulecraft.forecast import desk, duels, simulation
from hub.games.rulecraft.forecast.habits import WEIGHT
from hub.games.rulecraft.forecast.scenario import Scenario
from hub.games.rulecraft.rules.blocks import HouseRule, Trigger
from hub.games.rulecraft.rules.engine.measures import OF_A_ROUND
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
NEW_CLASSES = Phrase(
    "forecast_new_classes",
    "%(share)s%% of the players think of joining a new class while it is open, and do if its top "
    "level is lower than their own class's, or the same and it is smaller.",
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
GUILDS = Phrase("forecast_guilds", "Random guilds form until %(share)s%% of players are in one.")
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
USES = Phrase(
    "forecast_uses",
    "Before each challenge a player thinks of one rule to use, and uses it if it gives more than "
    "it costs and leaves them %(keeps)s chips. A point counts as %(point)s, a place as %(place)s "
    "and a level as %(level)s chips.",
)
ITEMS = Phrase(
    "forecast_items",
    "Players carry up to %(most)s of an item, and play one unless the gap in levels makes the "
    "round safe or hopeless.",
)
DICE = Phrase(
    "forecast_dice", "Dice are rolled afresh in each run. Nobody bids or conjures for them."
)
BLIND_BIDS = Phrase(
    "forecast_blind_bids", "Bots do not choose their chips to suit %(rule)r. People will."
)
NO_PRICE_ON_DUELS = Phrase(
    "forecast_no_price_on_duels",
    "Triggers do not change how often bots duel, or whom they ask, unless they refuse the duel.",
)
CHIPS_AT_ONCE = Phrase(
    "forecast_chips_at_once", "Chips that a trigger gives or takes change hands at once."
)
ANY_COLOR = Phrase(
    "forecast_any_color", "The colour of the chips that %(rule)r moves is not modelled."
)
BLIND_TO_WEALTH = Phrase(
    "forecast_blind_to_wealth",
    "Bots do not try to be the richest or the poorest for %(rule)r, nor use a rule for their sake.",
)
ANNOUNCES = Phrase("forecast_announces", "Nobody heeds what %(rule)r announces.")
NEVER_USED = Phrase(
    "forecast_never_used", "No bot found a use for %(rule)r, so the figures say nothing of it."
)
NEVER_FIRED = Phrase(
    "forecast_never_fired", "%(rule)r never fired in these runs, so the figures say nothing of it."
)
NO_TACTICS = Phrase(
    "forecast_no_tactics", "Bots do not invent tactics for a new rule. People will."
)


def assumptions(scenario: Scenario, used: Collection[str]) -> Iterator[Message]:
    """``used`` has the key of each trigger that fired, and each item that was played, in any
    run.
    """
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
    yield from _for_triggers(scenario, used)
    yield NO_TACTICS()


def not_modelled(scenario: Scenario, used: Collection[str]) -> list[str]:
    """The rules of which the figures say nothing."""
    rules = [*scenario.in_force.rules.values(), *scenario.drafted.rules.values()]
    texts = [rule.text for rule in rules if isinstance(rule, HouseRule)]
    for key, rule in _triggers(scenario):
        if key not in used or all(it.announce is not None for it in rule.do):
            texts.append(rule.name)
    return [*dict.fromkeys([*texts, *_idle_items(scenario, used)])]


def _triggers(scenario: Scenario) -> list[tuple[str, Trigger]]:
    return [*(scenario.in_force.triggers | scenario.drafted.triggers).items()]


def _items(scenario: Scenario) -> list[str]:
    return [*dict.fromkeys(scenario.in_force.items + scenario.drafted.items)]


def _idle_items(scenario: Scenario, used: Collection[str]) -> list[str]:
    return [name for name in _items(scenario) if f"counter:{name}" not in used]


def _for_triggers(scenario: Scenario, used: Collection[str]) -> Iterator[Message]:
    rules = [rule for _, rule in _triggers(scenario)]
    if rules:
        yield NO_PRICE_ON_DUELS()
    if any(it.target == "chips" for rule in rules for it in rule.do):
        yield CHIPS_AT_ONCE()
    if any(it.on == "use" for it in rules):
        point, place, level = (round(worth.PRICES[it]) for it in ("score", "places", "level"))
        yield USES(keeps=worth.KEEPS, point=point, place=place, level=level)
    if _items(scenario):
        yield ITEMS(most=worth.CARRIES)
    if any(it.dice for rule in rules for it in rule.amounts):
        yield DICE()
    of_a_hand = OF_A_ROUND.keys() - {"level-bonus"}
    for key, rule in _triggers(scenario):
        if key not in used:
            yield (NEVER_USED if rule.on == "use" else NEVER_FIRED)(rule=rule.name)
        elif any(it.announce is not None for it in rule.do):
            yield ANNOUNCES(rule=rule.name)
        if any(it.my in of_a_hand for it in rule.amounts):
            yield BLIND_BIDS(rule=rule.name)
        if any(it.color for it in rule.do):
            yield ANY_COLOR(rule=rule.name)
        if any(it.whom in ("richest", "poorest") for it in rule.do):
            yield BLIND_TO_WEALTH(rule=rule.name)
    for name in _idle_items(scenario, used):
        yield NEVER_USED(rule=name)


def _for_patches(scenario: Scenario) -> Iterator[Message]:
    both = scenario.in_force, scenario.drafted
    jobs = {job for ruleset in both for job in ruleset.desk}
    taken = {sheet.klass for sheet in scenario.sheets}
    empty = [
        name for name in scenario.drafted.classes if name not in taken | scenario.newly_open.keys()
    ]
    if "refill" in jobs:
        yield REFILLS()
    if "trade" in jobs:
        yield TRADES(gift=desk.GIFT, held=desk.GIVER_HAS)
    if "class-change" in jobs:
        yield CLASS_CHANGES(share=_percent(desk.CHANGE_CLASS))
    if scenario.newly_open:
        yield NEW_CLASSES(share=_percent(desk.CHANGE_CLASS))
    if empty and "class-change" not in scenario.drafted.desk:
        yield EMPTY_CLASSES(any_class=empty)
    if any(it.has_guilds for it in both):
        yield GUILDS(share=_percent(desk.JOIN_TEAMS))
    if any(it.side_size > 1 for it in both):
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
