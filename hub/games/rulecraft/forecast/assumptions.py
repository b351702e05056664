"""What a forecast takes for granted, and what it leaves out, in plain words."""

from statistics import fmean

from hub.core.kit.colors import COLORS
from hub.games.rulecraft.forecast import desk, duels, simulation
from hub.games.rulecraft.forecast.habits import WEIGHT
from hub.games.rulecraft.forecast.scenario import Scenario
from hub.games.rulecraft.rules.blocks import HouseRule
from hub.words import count


def assumptions(scenario: Scenario) -> list[str]:
    habits = scenario.habits
    players = count(sum(not sheet.is_boss for sheet in scenario.sheets), "player")
    source = (
        f"Habits come from this room's last {count(habits.duels, 'duel')}, "
        f"blended with defaults that count as {WEIGHT} more."
        if habits.duels
        else "No duels have been played yet, so every habit below is a default."
    )
    bids = [
        f"Each {name} bids {fmean(habits.stakes[name]):.0%} of their stash on average: "
        + ", ".join(f"{share:.0%} {color}" for share, color in zip(shares, COLORS, strict=True))
        + "."
        for name, shares in habits.colors.items()
    ]
    return [
        f"Bots play on for {count(round(scenario.ms_left / 60_000), 'minute')} from the sheets "
        f"and estimated stashes of {players}. Nobody joins or leaves, and no other patch comes.",
        source,
        f"A player with chips takes part in about {habits.pace:.0f} duels an hour.",
        *bids,
        "Stashes are counted without colours, so nobody runs short of one.",
        f"Challengers look for a name that is not in their box. A lower level refuses "
        f"{simulation.REFUSES:.0%} of the time, and the challenger asks someone else.",
        f"A pickpocket tries {habits.pickpocket:.0%} of duels. Those with Illusion try it in "
        f"{habits.illusion:.0%} of rounds. After a tie, {habits.concede:.0%} concede.",
        *_for_patches(scenario),
        "Bots do not invent tactics for a new rule. People will.",
    ]


def _for_patches(scenario: Scenario) -> list[str]:
    both = scenario.in_force, scenario.drafted
    jobs = {job for ruleset in both for job in ruleset.desk}
    taken = {sheet.klass for sheet in scenario.sheets}
    empty = [name for name in scenario.drafted.classes if name not in taken]
    said = {
        "A player with no chips gets a refill when they next want to duel.": "refill" in jobs,
        f"With trading and no refills, a player with no chips asks someone, who gives {desk.GIFT} "
        f"if they hold {desk.GIVER_HAS} or more.": "trade" in jobs,
        f"{desk.CHANGE_CLASS:.0%} of those who may change class think of it once, and take the "
        "class with the lowest top level.": "class-change" in jobs,
        f"Nobody is a {' or '.join(empty)} yet, and without class changes nobody becomes one; "
        "an empty class has top level 0.": empty and "class-change" not in scenario.drafted.desk,
        f"Random teams form until {desk.JOIN_TEAMS:.0%} of players are in one. They always duel "
        "together, on the richest member's chips.": any(it.team_size > 1 for it in both),
        f"{simulation.RAIDS:.0%} of challenges take a full party to the raid boss, who always "
        f"has at least {desk.BOSS_CHIPS} chips.": any(it.raid for it in both),
        "A player who must wait for a rematch asks someone else.": any(
            it.settings.rematch_seconds for it in both
        ),
        f"Where a rule rewards a hand's colours, a player can match it {duels.SHAPES_HAND:.0%} "
        "of the time.": any(sentence.when.hand for it in both for sentence in it.sentences),
        "Timed rules start now, and run out on time.": any(it.deadlines for it in both),
    }
    return [sentence for sentence, applies in said.items() if applies]


def not_modelled(scenario: Scenario) -> list[str]:
    rules = [*scenario.in_force.rules.values(), *scenario.drafted.rules.values()]
    return [*dict.fromkeys(rule.text for rule in rules if isinstance(rule, HouseRule))]
