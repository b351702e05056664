"""The templates that are made of counters and triggers. Each is a function of its first number."""

from hub.games.rulecraft.rules import stock
from hub.games.rulecraft.rules.blocks import (
    ANYONE,
    Action,
    Amount,
    Comparator,
    Counter,
    Moment,
    Places,
    Quantity,
    Rule,
    Sentence,
    Teams,
    Trigger,
    Who,
)

Condition = tuple[Quantity, Comparator, Quantity]
Rules = tuple[Rule, ...]

_CHIPS = Amount(my="chips")
_BEATS = {"red": "blue", "blue": "white", "white": "red"}


def _add(amount: Quantity, to: str, *conditions: Condition) -> Action:
    return Action(add=amount, to=to, conditions=conditions)


def _gives(name: str, on: Moment, amount: Quantity, to: str, *conditions: Condition) -> Trigger:
    return Trigger(name, on, (_add(amount, to),), conditions=conditions)


def _scores(name: str, amount: Quantity, *conditions: Condition) -> Trigger:
    return _gives(name, "score", amount, "score", *conditions)


def _every(name: str, minutes: int, chips: int, condition: Condition) -> Trigger:
    do = (_add(chips, "chips"),)
    return Trigger(name, "clock", do, conditions=(condition,), every=60 * minutes)


def _sells(name: str, price: int, what: str, *more: Condition, uses: int | None = None) -> Trigger:
    do = _add(-price, "chips"), _add(1, what)
    return Trigger(name, "use", do, conditions=((_CHIPS, ">=", price), *more), uses=uses)


def hot_streak(points: int) -> Rule:
    return _scores(stock.HOT_STREAK, points, (Amount(my="win-streak"), ">=", 3))


def pity(points: int) -> Rule:
    return _scores(stock.PITY, points, (Amount(my="loss-streak"), ">=", 3))


def streak_breaker(chips: int) -> Rule:
    streak = Amount(their="win-streak", before=True)
    return _gives(stock.STREAK_BREAKER, "win", chips, "chips", (streak, ">=", 3))


def dice_bonus(sides: int) -> Rule:
    return _scores(stock.LUCK, Amount(dice=sides))


def critical_hit(points: int) -> Rule:
    return _scores(stock.CRITICAL_HIT, points, (Amount(dice=6), "=", 6))


def second_wind(points: int) -> Rules:
    """The first round spends it, even if nobody wins; later ones read it as the duel began."""
    armed: Condition = Amount(my=stock.WINDS, before=True), ">=", 1
    do = _add(points, "score"), Action(set=0, to=stock.WINDS)
    return (
        Trigger(stock.SECOND_WIND, "use", (_add(1, stock.WINDS),), uses=1),
        Trigger(stock.SECOND_WIND, "score", do, conditions=(armed,)),
        Counter(stock.WINDS, max=1),
    )


def consolation(chips: int) -> Rule:
    return _gives(stock.CONSOLATION, "lose", chips, "chips")


def entry_fee(chips: int) -> Rule:
    return _gives(stock.ENTRY_FEE, "start", -chips, "chips")


def winner_takes_all(_: int) -> Rule:
    return Trigger(stock.WINNER_TAKES_ALL, "win", (Action(take=Amount(their="loot"), of="chips"),))


def wealth_tax(minutes: int) -> Rule:
    return _every(stock.WEALTH_TAX, minutes, -1, (_CHIPS, ">", 10))


def basic_income(minutes: int) -> Rule:
    return _every(stock.BASIC_INCOME, minutes, 1, (_CHIPS, "<", 3))


def shop_sword(price: int) -> Rules:
    swords = Amount(my=stock.SWORDS)
    return (
        _sells(stock.BUY_A_SWORD, price, stock.SWORDS, (swords, "<", 1)),
        _scores(stock.SWORD, 1, (swords, ">=", 1)),
        Counter(stock.SWORDS, max=1),
    )


def shop_potion(price: int) -> Rules:
    return (
        _sells(stock.BUY_A_POTION, price, stock.POTIONS),
        _scores(stock.POTION, Amount(my=f"played:{stock.POTIONS}", times=3)),
        Counter(stock.POTIONS, item=True),
    )


def level_for_sale(price: int) -> Rule:
    return _sells(stock.BUY_A_LEVEL, price, "level", uses=1)


def jackpot(chips: int) -> Rules:
    """It grows on a win, which a duel has only one of.

    Both rules read the pot as that moment began, so the prize adds this duel's part itself.
    """
    prize = _add(Amount(room=stock.POT, plus=chips), "chips"), Action(set=0, to=stock.POT)
    rainbow: Condition = Amount(my="colors"), "=", 3
    captain: Condition = Amount(my="leads-side"), "=", 1
    return (
        _gives(stock.GROWING_POT, "win", chips, stock.POT),
        Trigger(stock.JACKPOT, "win", prize, conditions=(rainbow, captain)),
        Counter(stock.POT, shared=True),
    )


def quest_classes(levels: int) -> Rule:
    done: Condition = Amount(my="classes-beaten"), ">=", Amount(room="classes")
    return Trigger(stock.QUEST, "win", (_add(levels, "level"),), conditions=(done,), uses=1)


def color_triangle(points: int) -> Rule:
    do = (
        _add(Amount(my=mine, times=points), "score", (Amount(their=beaten), ">=", 1))
        for mine, beaten in _BEATS.items()
    )
    return Trigger(stock.COLOR_TRIANGLE, "score", (*do,))


def half_level(_: int) -> Rule:
    return _scores(stock.HALF_LEVEL, Amount(my="level-bonus", times=-1, over=2))


def double_illusion(per_level: int) -> Rule:
    """For anyone, since it adds nothing for a side that has no illusions."""
    more = Amount(my="level", times=per_level - 1)
    return _gives(stock.GRAND_ILLUSION, "start", more, "illusions")


def steal_a_win(places: int) -> Rule:
    return Trigger(stock.STOLEN_WIN, "win", (Action(take=places, of="places"),), Who("thief"))


def no_bullying(gap: int) -> Rule:
    above: Condition = Amount(my="level"), ">=", Amount(their="level", plus=gap)
    no_boss = Who(boss=False)
    refuse = (Action(outcome="refuse"),)
    return Trigger(stock.NO_BULLYING, "start", refuse, no_boss, no_boss, (above,))


def revenge(points: int) -> Rule:
    behind: Condition = Amount(their="wins-over-them"), ">", Amount(my="wins-over-them")
    return _scores(stock.REVENGE, points, behind)


def guilds(size: int) -> Rules:
    pride = _add(Amount(my="team-wins", over=5, cap=3), "score")
    return Teams(size, solo=True), Trigger(stock.GUILD_PRIDE, "score", (pride,), Who(in_team=True))


def happy_hour(minutes: int) -> Rule:
    return Sentence(stock.HAPPY_HOUR, ANYONE, Places(2), minutes=minutes)
