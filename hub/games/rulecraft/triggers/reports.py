"""What rules caused, in words. Duel cards, phones, the desk and the log all show these lines."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from markupsafe import Markup

from hub.core.kit.colors import Color
from hub.core.tables.sides import SIDES, Side
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.rules.caused import Caused, Impact, Roll
from hub.games.rulecraft.rules.duel import Outcome, Party, Round
from hub.games.rulecraft.rules.stock import counter_label, rule_name
from hub.games.rulecraft.rules.trigger_wording import IN_COLOR
from hub.games.rulecraft.triggers.events import AWARD
from hub.view import View
from hub.web.languages import isolated, listed, marked_up, nmarked_up
from hub.words import N_, _

MOST_NAMED = 3
_UNPLAYED = {
    "not-owned": N_("%(name)s has no %(item)s left to play, so that tag did nothing"),
    "no-item": N_("%(name)s put in %(item)s, which is no item in these rules, so it did nothing"),
    "late": N_("%(name)s put in %(item)s after the reveal, so it did nothing"),
}


class Line(View):
    """An ``order`` is for somebody to carry out with real chips. ``text`` is safe markup."""

    kind: Literal["item", "roll", "outright", "ruling", "order", "change"]
    text: str


def name_of(game: Game, player: int | None) -> str:
    """As they are now known: since then, they may have been merged into another, or removed."""
    if player is None:
        return _("the room")
    sheet = game.players.get(game.people.who(player))
    return sheet.label if sheet else _("someone")


def rule_of(game: Game, key: str) -> str:
    return _("Award") if key == AWARD else rule_name(game.rule_called(key))


def of_duel(game: Game, outcome: Outcome, void: bool = False) -> list[Line]:
    """What a void duel changed has been undone, so only its play is told."""
    lines = of_rounds(game, outcome.sides, outcome.rounds, outcome.caused.rolls)
    if outcome.declared:
        winner = _captain(game, outcome.sides[outcome.declared])
        text = marked_up("A moderator gives the duel to %(name)s", name=winner)
        lines.append(Line(kind="ruling", text=text))
    return lines if void else [*lines, *_changes(game, outcome.caused.impacts)]


def of_rounds(
    game: Game, sides: dict[Side, Party], rounds: Sequence[Round], rolls: Sequence[Roll]
) -> list[Line]:
    """For rounds that have been revealed. The last may be the only one, and then has no number."""
    lines = [*_rolls(game, (it for it in rolls if not it.round))]
    for number, played in enumerate(rounds, 1):
        told = [
            *_items(game, sides, played),
            *_rolls(game, (it for it in rolls if it.round == number)),
            *_rulings(game, sides, played),
        ]
        for it in told if len(rounds) > 1 else ():
            it.text = marked_up("Round %(round)s · %(what)s", round=number, what=it.text)
        lines += told
    return lines


def outside_a_duel(game: Game, caused: Caused) -> list[Line]:
    return [*_rolls(game, caused.rolls), *_changes(game, caused.impacts)]


def chips_ordered(caused: Caused, player: int) -> int:
    """What they are to get at the desk, or to pay if it is negative."""
    return sum(it.amount for it in caused.impacts if it.player == player and it.to == "chips")


def charges(game: Game) -> bool:
    """Whether a trigger has ever moved chips. A debt need not then be something to give back."""
    rules = (it for ruleset in game.rulesets for it in ruleset.triggers.values())
    return any(action.target == "chips" for it in rules for action in it.do)


def _captain(game: Game, party: Party) -> Markup:
    return isolated(name_of(game, party[0].id))


def _counter(name: str) -> Markup:
    return isolated(counter_label(name))


def _items(game: Game, sides: dict[Side, Party], played: Round) -> Iterator[Line]:
    for side in SIDES:
        if items := played.plays[side].items:
            some = listed(
                marked_up("%(item)s \N{MULTIPLICATION SIGN}%(num)s", item=_counter(it), num=n)
                for it, n in Counter(items).items()
            )
            text = marked_up(
                "%(name)s plays %(items)s", name=_captain(game, sides[side]), items=some
            )
            yield Line(kind="item", text=text)
        for idle in dict.fromkeys(played.plays[side].unplayed):
            name, item = _captain(game, sides[side]), _counter(idle.item)
            yield Line(kind="item", text=marked_up(_UNPLAYED[idle.why], name=name, item=item))


def _rulings(game: Game, sides: dict[Side, Party], played: Round) -> Iterator[Line]:
    if played.decided_by and played.winner:
        text = marked_up(
            "%(rule)s: %(name)s wins the round outright",
            rule=isolated(rule_name(played.decided_by)),
            name=_captain(game, sides[played.winner]),
        )
        yield Line(kind="outright", text=text)
    for note in dict.fromkeys(it.note for it in played.plays.values() if it.note):
        yield Line(kind="ruling", text=marked_up("Ruling: “%(note)s”", note=isolated(note)))


def _rolls(game: Game, rolls: Iterable[Roll]) -> Iterator[Line]:
    throws: dict[tuple[str, int | None], list[Roll]] = defaultdict(list)
    for it in rolls:
        throws[it.rule, it.player].append(it)
    for (rule, player), dice in throws.items():
        shown = [
            marked_up("<b>%(roll)s</b> of %(sides)s", roll=it.value, sides=it.sides) for it in dice
        ]
        text = marked_up(
            "%(rule)s: %(name)s rolls %(dice)s",
            rule=isolated(rule_of(game, rule)),
            name=isolated(name_of(game, player)),
            dice=listed(shown),
        )
        yield Line(kind="roll", text=text)


def _changes(game: Game, impacts: Iterable[Impact]) -> Iterator[Line]:
    """One line for all to whom a rule did the same. That a played item is used up goes unsaid."""
    totals: Counter[tuple[str, str, Color | None, int | None]] = Counter()
    for it in impacts:
        if it.rule != f"counter:{it.to}":
            totals[it.rule, it.to, it.color, it.player] += it.amount
    alike: dict[tuple[str, str, Color | None, int], list[int | None]] = defaultdict(list)
    for (rule, to, color, player), amount in totals.items():
        if amount:
            alike[rule, to, color, amount].append(player)
    for (rule, to, color, amount), players in alike.items():
        values = {"rule": isolated(rule_of(game, rule)), "who": _each(game, players)}
        is_order = to == "chips" and not game.virtual_chips
        text = _order(amount, **values) if is_order else _change(to, amount, **values)
        if color:
            text = marked_up(IN_COLOR[color], payment=text)
        yield Line(kind="order" if is_order else "change", text=text)


def _each(game: Game, players: list[int | None]) -> Markup:
    if len(players) > MOST_NAMED:
        return nmarked_up("each of %(num)s player", "each of %(num)s players", len(players))
    names = listed(isolated(name_of(game, it)) for it in players)
    return marked_up("each of %(names)s", names=names) if len(players) > 1 else names


def _order(amount: int, **values: object) -> Markup:
    if amount > 0:
        return nmarked_up(
            "%(rule)s: the desk gives %(num)s chip to %(who)s",
            "%(rule)s: the desk gives %(num)s chips to %(who)s",
            amount,
            **values,
        )
    return nmarked_up(
        "%(rule)s: the desk takes %(num)s chip from %(who)s",
        "%(rule)s: the desk takes %(num)s chips from %(who)s",
        -amount,
        **values,
    )


def _change(to: str, amount: int, **values: object) -> Markup:
    size = abs(amount)
    values["signed"] = f"{amount:+}".replace("-", "\N{MINUS SIGN}")
    match to:
        case "chips":
            return nmarked_up(
                "%(rule)s: %(signed)s chip for %(who)s",
                "%(rule)s: %(signed)s chips for %(who)s",
                size,
                **values,
            )
        case "level":
            return nmarked_up(
                "%(rule)s: %(signed)s level for %(who)s",
                "%(rule)s: %(signed)s levels for %(who)s",
                size,
                **values,
            )
        case "places":
            return nmarked_up(
                "%(rule)s: %(signed)s place in the box for %(who)s",
                "%(rule)s: %(signed)s places in the box for %(who)s",
                size,
                **values,
            )
    return marked_up("%(rule)s: %(signed)s %(counter)s for %(who)s", counter=_counter(to), **values)
