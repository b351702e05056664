"""What only some rules ask of an entered round: items, and real dice."""

from contextlib import suppress

from hub.core.tables.sides import Side
from hub.errors import Invalid
from hub.games.rulecraft.rules.duel import Play
from hub.games.rulecraft.rules.engine.dice import Dice
from hub.games.rulecraft.rules.scoring import Matchup
from hub.games.rulecraft.rules.stock import rule_name
from hub.view import View


class ItemChoice(View):
    name: str
    played: int
    owned: int


class Die(View):
    """``real`` is what the moderator typed. Without it the hub's roll stands, once it is known."""

    rule: str
    sides: int
    real: int | None
    rolled: int | None


class Extras(View):
    items: list[ItemChoice]
    dice: list[Die]


def extras(
    matchup: Matchup | None, plays: list[dict[Side, Play]], roll: Dice, side: Side
) -> Extras:
    """For the latest round. An item that is played stays listed, so that it can be taken back."""
    if matchup is None:
        return Extras(items=[], dice=[])
    play, rolled = plays[-1][side], []
    with suppress(Invalid):  # The preview tells of it.
        matchup = matchup.played(plays[:-1], roll)
        if all(it.bid.size for it in plays[-1].values()):
            course = matchup.played(plays, roll).course
            mine = matchup.sides[side][0].id, len(plays)
            rolls = course.caused.rolls if course else ()
            rolled = [it.value for it in rolls if (it.player, it.round) == mine]
    owned = dict.fromkeys(play.items, 0) | matchup.items_owned(side)
    return Extras(
        items=[
            ItemChoice(name=name, played=play.items.count(name), owned=count)
            for name, count in sorted(owned.items())
            if count or name in play.items
        ],
        dice=[
            Die(
                rule=rule_name(program.name),
                sides=sides,
                real=play.rolls[place] if place < len(play.rolls) else None,
                rolled=rolled[place] if place < len(rolled) else None,
            )
            for place, (program, sides) in enumerate(matchup.dice_wanted(side))
        ],
    )
