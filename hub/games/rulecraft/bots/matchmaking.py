"""Who takes on whom, among the free bots. Pure and seeded."""

from random import Random

from hub.core.tables.sides import SIDES, Side
from hub.games.rulecraft.bots import styles
from hub.games.rulecraft.bots.bots import Bot, party_of
from hub.games.rulecraft.rules.blocks import Places, Reward
from hub.games.rulecraft.rules.duel import Character
from hub.games.rulecraft.rules.engine.books import Books
from hub.games.rulecraft.rules.ruleset import Ruleset
from hub.games.rulecraft.rules.scoring import Matchup
from hub.games.rulecraft.rules.sentences import applying

# The bots on each side, captain first.
Sides = dict[Side, list[Bot]]

RAID_CHANCE = 0.15
HUNT_CHANCE = 0.5


def matchup_of(ruleset: Ruleset, sides: Sides, books: Books | None = None) -> Matchup:
    return Matchup(ruleset, {side: party_of(bots) for side, bots in sides.items()}, books)


def has_prize(ruleset: Ruleset, me: Character, other: Character) -> bool:
    """Whether this win would bring more than others do, as a bounty or an upset."""
    effects = (it.sentence and it.sentence.effect for it in applying(ruleset, (me,), (other,)))
    return any(
        (isinstance(it, Reward) and it.chips > 0) or (isinstance(it, Places) and it.places > 1)
        for it in effects
    )


def pickpocket_trays(matchup: Matchup, thief: Character) -> list[Side]:
    """Where the thief's tap would pick a pocket, and not be refused or join that side."""
    if matchup.pad and thief.id not in matchup.pad.books.sheets:
        return []  # They arrived after the news that this duel goes by.
    if matchup.pickpocket_fault(thief):
        return []
    sides = matchup.sides
    return [
        side
        for side in SIDES
        if Matchup(matchup.ruleset, {**sides, side: (*sides[side], thief)}).sides_fault()
    ]


class Matchmaker:
    def __init__(
        self,
        free: list[Bot],
        ruleset: Ruleset,
        clock_ms: int,
        rng: Random,
        books: Books | None = None,
    ) -> None:
        self._free = free
        self._ruleset = ruleset
        self._clock_ms = clock_ms
        self._rng = rng
        # Of all triggers, only those at the start can keep two bots apart.
        self._books = books if ruleset.on("start") else None

    def match(self, challenger: Bot) -> Sides | None:
        """None if the rules leave it nobody to meet."""
        able = [it for it in self._free if it.stash and self._may_meet([challenger], [it])]
        bosses = [it for it in able if it.character.boss]
        team = None if self._ruleset.has_guilds else challenger.character.team
        rivals = [it for it in able if it not in bosses and (not team or it.character.team != team)]
        if bosses and (not rivals or self._rng.random() < RAID_CHANCE):
            ours, theirs = self._raiders(challenger, bosses[0]), [bosses[0]]
        elif rivals:
            theirs = [self._opponent(challenger, rivals)]
            ours = self._joined([challenger], self._mates(challenger), theirs)
            theirs = self._joined(theirs, self._mates(theirs[0]), ours)
        else:
            return None
        return dict(zip(SIDES, self._rng.sample([ours, theirs], 2), strict=True))

    def _opponent(self, bot: Bot, rivals: list[Bot]) -> Bot:
        me, rng, ruleset = bot.character, self._rng, self._ruleset
        others = {rival.character: rival for rival in rivals}
        willing = [
            it
            for it in others
            if styles.accepts(others[it].style, it, me, rng) or has_prize(ruleset, it, me)
        ]
        prizes = [it for it in willing if has_prize(ruleset, me, it)]
        if prizes and rng.random() < HUNT_CHANCE:
            willing = prizes
        box = () if ruleset.settings.repeat_names else bot.box
        # If all refuse, one is talked round: a small room would otherwise stand still.
        return others[styles.choose_opponent(bot.style, box, willing or [*others], rng)]

    def _raiders(self, challenger: Bot, boss: Bot) -> list[Bot]:
        """The richest of the party is its captain, who has the stake to find."""
        others = [it for it in self._free if self._may_meet([it], [boss])]
        party = self._joined([challenger], self._rng.sample(others, len(others)), [boss])
        return sorted(party, key=lambda bot: -len(bot.stash))

    def _mates(self, captain: Bot) -> list[Bot]:
        team = captain.character.team
        return [bot for bot in self._free if team and bot.character.team == team]

    def _joined(self, party: list[Bot], eager: list[Bot], against: list[Bot]) -> list[Bot]:
        for bot in eager:
            if self._may_meet([*party, bot], against):
                party = [*party, bot]
        return party

    def _may_meet(self, ours: list[Bot], theirs: list[Bot]) -> bool:
        if wait_ms := self._ruleset.settings.rematch_seconds * 1000:
            met = (bot.met.get(other.character.id) for bot in ours for other in theirs)
            if any(at is not None and self._clock_ms < at + wait_ms for at in met):
                return False
        sides: Sides = {"a": ours, "b": theirs}
        if matchup_of(self._ruleset, sides).sides_fault():
            return False
        return (
            not self._books
            or not matchup_of(self._ruleset, sides, self._books).begun(None).refusal()
        )
