"""What a decided duel gives each player: loot, names for the box, and chips from the bank."""

from functools import lru_cache

from hub.core.tables.sides import OTHER, Side
from hub.games.rulecraft.rules.chips import Hand
from hub.games.rulecraft.rules.duel import (
    Character,
    Concession,
    Loot,
    Outcome,
    Party,
    Round,
    Win,
    is_about,
)
from hub.games.rulecraft.rules.engine.books import Pad
from hub.games.rulecraft.rules.engine.scenes import Scene, Stake
from hub.games.rulecraft.rules.ruleset import Ruleset
from hub.games.rulecraft.rules.sentences import applying, level_of
from hub.games.rulecraft.rules.settings import Settings

_NO_LOOT = Loot()
_known_loot = lru_cache(maxsize=1024)(Loot)


def divide(
    ruleset: Ruleset,
    sides: dict[Side, Party],
    rounds: tuple[Round, ...],
    winner: Side | None,
    thief: Character | None,
    conceded: Concession | None,
    pad: Pad | None = None,
) -> Outcome:
    """A side's captain is taken to have put up its chips."""
    settings = ruleset.settings
    loot = _NO_LOOT
    wins: list[Win] = []
    shares: dict[int, int] = {}
    gains: dict[int, int] = {}
    rewards: dict[int, int] = {}
    if winner:
        of_a = of_b = blues = 0
        for played in rounds:
            a, b = played.plays["a"].hand, played.plays["b"].hand
            of_a, of_b, blues = of_a + a.size, of_b + b.size, blues + a.blue + b.blue
        loot = _loot(settings, of_a + of_b, of_a + of_b - blues if thief else None)
        for side, party in sides.items():
            chips = loot.winner if side == winner else loot.loser
            if len(party) == 1:
                shares[party[0].id] = chips
            else:
                shares |= _shares(settings, party, chips)
        gains |= shares
        gains[sides["a"][0].id] -= of_a
        gains[sides["b"][0].id] -= of_b
        party, beaten = sides[winner], sides[OTHER[winner]]
        if ruleset.on("result"):
            hand = rounds[-1].plays[winner].hand
            wins, rewards = _credits(ruleset, party, beaten, hand, len(rounds), pad)
        else:
            for member in party:
                wins.append(_win(settings, member, beaten))
        if thief:
            shares[thief.id], gains[thief.id] = loot.thief, loot.thief - 1
            if loot.thief and settings.pickpocket_wins:
                wins.append(_win(settings, thief, sides[winner]))
    return Outcome(
        ruleset.number,
        sides,
        thief,
        rounds,
        conceded,
        winner,
        loot,
        shares,
        gains,
        rewards,
        (*wins,),
    )


def _loot(settings: Settings, size: int, within_reach: int | None) -> Loot:
    """``within_reach`` is the chips that a pickpocket could take, if there is one."""
    stolen = 0
    if within_reach is not None:
        stolen = min(settings.pickpocket_take, within_reach)
        size += 1 - stolen  # The thief's blue goes in whatever they find.
    winner = (size - 1 if settings.odd_chip_to_loser else size) // 2 + 1
    return _known_loot(winner, size - winner, stolen)


def _shares(settings: Settings, party: Party, chips: int) -> dict[int, int]:
    """Without a rule on a team's loot, its captain takes it all."""
    each, odd = divmod(chips, len(party)) if settings.team_loot else (0, chips)
    shares = {member.id: each for member in party}
    shares[(min(party, key=lambda it: it.level) if settings.team_loot else party[0]).id] += odd
    return shares


def _credits(
    ruleset: Ruleset, party: Party, beaten: Party, hand: Hand, rounds: int, pad: Pad | None
) -> tuple[list[Win], dict[int, int]]:
    """Each winner's win, and their chips from the bank, as sentences make them."""
    programs = [it for it in applying(ruleset, party, beaten) if it.on == "result"]
    wins, rewards = [], {}
    for member in party:
        places, reward = 1, 0
        for program in programs:
            if not is_about(program.who, member) or (pad and not pad.allows(program, member.id)):
                continue
            scene = Scene(Stake(hand, level_of(party)), Stake(level=level_of(beaten)), rounds)
            for step, amount in program.run(scene) or ():
                if step.target == "places":
                    places = amount
                else:
                    reward += amount
                if pad and (amount or step.target == "places"):
                    pad.fired(program, member.id)
        wins.append(_win(ruleset.settings, member, beaten, places))
        if reward:
            rewards[member.id] = reward
    return wins, rewards


def _win(settings: Settings, player: Character, beaten: Party, places: int = 1) -> Win:
    return Win(player.id, beaten[0].id, settings.box_size, places, bool(settings.repeat_names))
