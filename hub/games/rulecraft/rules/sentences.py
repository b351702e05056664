"""Which sentences apply to whom, and by how much."""

from typing import assert_never

from hub.games.rulecraft.rules.blocks import Per, Permission, Power, Sentence, When, Who
from hub.games.rulecraft.rules.chips import Hand
from hub.games.rulecraft.rules.duel import Character, Party
from hub.games.rulecraft.rules.ruleset import Ruleset


def level_of(party: Party) -> int:
    return party[0].level if len(party) == 1 else max(member.level for member in party)


def is_about(who: Who, it: Character) -> bool:
    return (
        who.klass in (None, it.klass)
        and who.player in (None, it.id)
        and (who.min_level is None or it.level >= who.min_level)
        and (who.max_level is None or it.level <= who.max_level)
        and (it.leader or not who.leader)
        and who.team in (None, it.team)
        and who.in_team in (None, it.team is not None)
    )


def applying(ruleset: Ruleset, party: Party, opponents: Party) -> list[Sentence]:
    """The sentences that hold for any of ``party`` in this duel, whatever it bids."""
    gap = level_of(party) - level_of(opponents)
    standing = "lower" if gap < 0 else "higher" if gap else "equal"
    return [
        sentence
        for sentence in ruleset.sentences
        if sentence.when.standing in (None, standing)
        and any(is_about(sentence.who, member) for member in party)
        and ((who := sentence.when.against) is None or any(is_about(who, it) for it in opponents))
    ]


def fits_hand(when: When, hand: Hand, after_tie: bool) -> bool:
    if when.after_tie and not after_tie:
        return False
    if when.hand is None:
        return True
    colors = (hand.red > 0) + (hand.white > 0) + (hand.blue > 0)
    return colors == (3 if when.hand == "rainbow" else 1)


def ruling(sentences: list[Sentence], power: Power) -> bool | None:
    """True if granted, False if banned, and None if no sentence speaks of it."""
    effects = [sentence.effect for sentence in sentences]
    said = [it.allowed for it in effects if isinstance(it, Permission) and it.power == power]
    return all(said) if said else None


def times(per: Per, hand: Hand, level: int, their_level: int) -> int:
    match per:
        case "once":
            return 1
        case "level":
            return level
        case "level-gap":
            return abs(level - their_level)
        case "red" | "white" | "blue":
            return hand.count(per)
        case _:
            assert_never(per)


def capped(amount: int, cap: int | None) -> int:
    """A cap limits a penalty as it does a bonus."""
    return amount if cap is None else max(-cap, min(amount, cap))
