"""Guessing who is on which side, from who has attacked whom, and so whom a seat wants to harm."""

from collections.abc import Iterable

from hub.games.wiki.rules.cards import CAST, Card, Role
from hub.games.wiki.rules.sight import Sight
from hub.games.wiki.rules.state import Fact

# How much ill will it shows to aim each card at someone.
ILL_WILL: dict[Card, float] = {
    "block": 1,
    "wheel_war": 1,
    "wiki_vacation": 1,
    "hack_account": 0.7,
    "vandalize": 0.7,
}
# What a blow at each role says about the striker: above 0 is a vandal's deed.
TELLS: dict[Role, float] = {"founder": 2, "admin": 0.5, "vandal": -1, "rogue": -0.2}


class Grudges:
    """The ill will that each seat has shown to each other. It rests on public facts alone."""

    def __init__(self, history: Iterable[Fact] = ()) -> None:
        self.blows: dict[tuple[int, int], float] = {}
        self.hear(history)

    def hear(self, facts: Iterable[Fact]) -> None:
        for fact in facts:
            if fact.seat is None or fact.target is None:
                continue
            if fact.kind == "played":
                weight = ILL_WILL.get(fact.cards[0], 0)
            elif fact.kind in ("stole", "destroyed") and _lifts_vacation(fact):
                weight = -2 * ILL_WILL["vandalize"]  # What looked like a blow was a favour.
            else:
                continue
            pair = fact.seat, fact.target
            self.blows[pair] = self.blows.get(pair, 0) + weight


def _lifts_vacation(fact: Fact) -> bool:
    """One that is vandalized out of a hand reads the same, and misleads a bot a little."""
    return fact.seen_by is None and fact.cards == ("wiki_vacation",)


def enmities(sight: Sight, grudges: Grudges) -> dict[int, float]:
    """For each seat still in, how much the player of this turn gains by harming it, 1 at most."""
    me, seats = sight.seats[sight.turn], sight.seats
    founder = next(number for number, seat in enumerate(seats) if seat.role == "founder")
    hidden = list(CAST[: len(seats)])
    for seat in seats:
        if seat.role:
            hidden.remove(seat.role)
    vandals, admins, rogues = hidden.count("vandal"), hidden.count("admin"), hidden.count("rogue")
    suspects = vandal_chances(sight, grudges, vandals)

    # What harm to each role is worth.
    if me.role == "vandal":
        to_founder, to_vandal, to_admin, to_rogue = 1.0, -0.5, 0.3, 0.2
    elif me.role != "rogue":
        to_founder, to_vandal, to_admin = -1.0, 1.0, -0.7
        to_rogue = 0.6 if vandals else 1.0
    elif not suspects:
        to_founder, to_vandal, to_admin, to_rogue = 1.0, 0.0, 0.0, 0.0
    else:  # The rogue wears down the stronger side, but needs the founder to go last.
        rioting = sum(chance * seats[seat].points for seat, chance in suspects.items())
        others = sum(seats[seat].points for seat in suspects)
        lead = seats[founder].points + others - 2 * rioting
        ahead = seats[founder].points > 3 and lead > 3
        to_founder = 0.2 if seats[founder].points > 3 and (ahead or not vandals) else -1.0
        to_vandal, to_admin, to_rogue = (0.4, 0.8, 0.0) if ahead or not vandals else (1.0, 0.1, 0.0)

    to_other = (admins * to_admin + rogues * to_rogue) / (admins + rogues or 1)
    found = {seat: it * to_vandal + (1 - it) * to_other for seat, it in suspects.items()}
    return found | {founder: to_founder, sight.turn: -1.0}


def vandal_chances(sight: Sight, grudges: Grudges, vandals: int) -> dict[int, float]:
    """For each seat whose role is hidden, roughly the chance that it is one of those vandals."""
    roles = [seat.role for seat in sight.seats]
    hidden = [seat for seat, role in enumerate(roles) if role is None]
    if vandals in (0, len(hidden)):
        return dict.fromkeys(hidden, float(vandals > 0))
    direct = [0.0] * len(roles)
    for (striker, struck), weight in grudges.blows.items():
        if role := roles[struck]:
            direct[striker] += weight * TELLS[role]
    # A blow at someone who has behaved like a vandal speaks for the striker.
    evidence = direct.copy()
    for (striker, struck), weight in grudges.blows.items():
        if roles[struck] is None and direct[struck] > 0:
            evidence[striker] -= weight
    # Those with the most against them fill the vandals' places.
    ranked = sorted((evidence[seat] for seat in hidden), reverse=True)
    line = (ranked[vandals - 1] + ranked[vandals]) / 2
    before = vandals / (len(hidden) - vandals)
    odds = {seat: before * 2 ** max(-9, min(9, evidence[seat] - line)) for seat in hidden}
    return {seat: it / (1 + it) for seat, it in odds.items()}
