"""The controls for an amount, and for the conditions that compare two."""

from dataclasses import dataclass, replace

from hub.games.rulecraft.builder import labels
from hub.games.rulecraft.builder.controls import (
    Part,
    Slot,
    bare,
    button,
    card,
    checkbox,
    choice,
    more,
    number,
    remover,
    row,
    text,
    wide,
    worded,
)
from hub.games.rulecraft.builder.work import measuring
from hub.games.rulecraft.rules import trigger_grammar as grammar
from hub.games.rulecraft.rules import trigger_wording
from hub.games.rulecraft.rules.blocks import (
    Amount,
    Comparator,
    Conditions,
    Counter,
    Quantity,
    Trigger,
)
from hub.games.rulecraft.rules.engine import measures
from hub.games.rulecraft.rules.engine.measures import PLAYED
from hub.games.rulecraft.rules.limits import MAX_VALUE
from hub.games.rulecraft.rules.stock import counter_label
from hub.games.rulecraft.rules.trigger_checks import MAX_NAME, MAX_PARTS
from hub.words import _, pgettext

_EVERYDAY = ("level", "chips", "wins", "losses", "win-streak", "loss-streak", *measures.OF_THE_ROOM)
_TOP = Amount(top="chips")
_OF_THE_LAST_DUEL = ("streak-over-them", "streak-with-them")
_OF_THE_DUEL = (*measures.OF_A_ROUND, *measures.OF_A_RESULT, *measures.OF_THE_DUEL)


@dataclass(frozen=True)
class Reach:
    """What one trigger can speak of. Picking ``next_handle`` begins a new counter."""

    rule: Trigger
    counters: dict[str, Counter]
    next_handle: str
    has_dice: bool = True

    @property
    def has_them(self) -> bool:
        return self.rule.on in grammar.WITH_THEM

    def called(self, name: str) -> str:
        counter = self.counters.get(name)
        return (counter_label(counter.name) or _("the new counter")) if counter else name


def conditions(slot: Slot[Conditions], reach: Reach, add: str) -> list[Part]:
    parts: list[Part] = [
        card(
            slot[place].name,
            _("Condition %(number)s", number=place + 1),
            remover(slot, place, _("Remove this condition")),
            amount(slot[place][0], pgettext("the left side of a comparison", "This"), reach),
            wide(bare(choice(slot[place][1], _("Comparison"), worded(labels.COMPARATORS)))),
            amount(slot[place][2], _("Compared with"), reach),
        )
        for place in range(len(slot.value))
    ]
    if len(slot.value) < MAX_PARTS:
        measure = Amount(room="minute") if reach.rule.once else Amount(my="level")
        first: tuple[Quantity, Comparator, Quantity] = measure, ">=", 3
        parts.append(button(slot, "new", add, (*slot.value, first)))
    return parts


def ready_made(slot: Slot[Conditions], reach: Reach) -> list[Part]:
    """Conditions that are often wanted, and that nobody would guess how to put together."""
    on, chips = reach.rule.on, Amount(my="chips")
    if reach.rule.once or len(slot.value) >= MAX_PARTS:
        return []
    found: list[tuple[Quantity, Comparator, Quantity]] = []
    if reach.has_them:
        met = _measuring(Amount(), "my", "streak-with-them", reach)
        beaten = _measuring(Amount(), "their", "streak-over-them", reach)
        found += [(met, ">=", 1), (beaten, ">=", 1), (Amount(their="chips"), "=", _TOP)]
    found += [(chips, "=", _TOP), (chips, "=", Amount(bottom="chips"))]
    if on in grammar.WITH_HANDS and on != "tie":
        found.append((Amount(room="round"), ">", 1))
    if on in grammar.WITH_HANDS and on != "pickpocket":
        found.append((Amount(my="illusion-size"), ">=", 1))
    if reach.has_them:
        found.append((Amount(my="same-team"), "=", 1))
    options = {"": _("Or pick a common one…")}
    options |= {str(n): trigger_wording.conditions((it,)) for n, it in enumerate(found)}
    picked = slot.derived("common", "", lambda it: (*slot.value, found[int(it)]))
    return [wide(bare(choice(picked, _("Add a common condition"), options)))]


def amount(slot: Slot[Quantity], label: str, reach: Reach, least: int = -MAX_VALUE) -> Part:
    """``least`` is 1 where another control gives its sign."""
    it = slot.value
    scopes = worded(labels.SCOPES)
    left_out = {"my": reach.rule.once, "their": not reach.has_them}
    # A die that a rules file put there is legal, so it is not marked.
    left_out["dice"] = not reach.has_dice and _scope_of(it) != "dice"
    fitting = {scope: words for scope, words in scopes.items() if not left_out.get(scope)}
    scope = _scope_of(it)
    source = slot.derived("from", scope, lambda new: _rescoped(it, new, reach))
    first = bare(choice(source, _("Kind of amount"), fitting, misfit=scopes[scope]))
    if isinstance(it, int):
        return row(slot.name, label, first, bare(number(slot, _("Number"), least)))
    if scope == "dice":
        second = number(slot["dice"], _("Sides of the die"), 1)
    else:
        measure = it.measures[0][1]
        picked = slot.derived("measure", measure, lambda new: _measuring(it, scope, new, reach))
        headed = _measures(scope, reach)
        second = choice(
            picked, _("Measure"), headed.pop(""), headed, _called(scope, measure, reach)
        )
    return row(slot.name, label, first, bare(second), _arithmetic(slot, it, reach, least))


def _arithmetic(slot: Slot[Quantity], it: Amount, reach: Reach, least: int) -> Part:
    parts = [
        number(slot["times"], pgettext("multiplied by", "Times"), least),
        number(slot["over"], _("Divided by"), -MAX_VALUE),
        number(slot["plus"], _("Plus"), -MAX_VALUE),
        number(slot["cap"], _("At most"), blank=_("No cap")),
    ]
    if abs(it.over) > 1:
        parts.append(checkbox(slot["up"], _("Round up, not down")))
    in_a_duel = reach.rule.on in (*grammar.IN_A_DUEL, "level-up")
    if it.dice is not None:
        name = slot["name"].seen_as(it.name or "", lambda new: new or None)
        parts.append(text(name, _("Dice with one name share a roll"), MAX_NAME, _("No name")))
    elif it.before or (in_a_duel and not any(_is_of_the_duel(name) for _, name in it.measures)):
        parts.append(checkbox(slot["before"], _("As it stood before the duel")))
    in_use = (it.times, it.over, it.plus, it.cap) != (1, 1, 0, None) or it.name or it.before
    return more(f"{slot.name}.sums", _("Multiply, divide or cap"), *parts, in_use=in_use)


def _scope_of(it: Quantity) -> str:
    if isinstance(it, int):
        return "number"
    return it.measures[0][0] if it.measures else "dice"


def _rescoped(old: Quantity, scope: str, reach: Reach) -> Quantity:
    """It keeps its arithmetic, and its measure if that still fits."""
    if scope == "number":
        return 1
    kept = old if isinstance(old, Amount) else Amount()
    if scope == "dice":
        return replace(measuring(kept, "", ""), dice=6, before=False)
    fitting = [name for group in _measures(scope, reach).values() for name in group]
    measure = next((it for _, it in kept.measures if it in fitting), fitting[0])
    return _measuring(kept, scope, measure, reach)


def _measuring(old: Amount, scope: str, measure: str, reach: Reach) -> Amount:
    # After a result, the last duel between these two is this one, which is seldom what is meant.
    looks_back = measure in _OF_THE_LAST_DUEL and reach.rule.on in ("win", "lose")
    before = looks_back or (old.before and not _is_of_the_duel(measure))
    return replace(measuring(old, scope, measure), before=before)


def _is_of_the_duel(measure: str) -> bool:
    return measure in _OF_THE_DUEL or measure.startswith(PLAYED)


def _measures(scope: str, reach: Reach) -> dict[str, dict[str, str]]:
    """Those that fit, under their headings."""
    known = grammar.ROOM_MEASURES if scope == "room" else grammar.PLAYER_MEASURES
    names = [it for it, moments in known.items() if reach.rule.on in moments]
    if scope in ("top", "bottom"):
        names = [it for it in names if it in measures.OF_A_PLAYER]
    own = [name for name, it in reach.counters.items() if it.shared == (scope == "room")]
    counters = {it: reach.called(it) for it in own} | {reach.next_handle: _("a new counter…")}
    of_the_duel = {it: _called(scope, it, reach) for it in names if it in _OF_THE_DUEL}
    if scope in ("my", "their") and reach.rule.on in grammar.WITH_HANDS:
        items = (PLAYED + name for name, it in reach.counters.items() if it.item)
        of_the_duel |= {it: _called(scope, it, reach) for it in items}
        counters[PLAYED + reach.next_handle] = _("a new item, as played…")
    rest = {it: _called(scope, it, reach) for it in names if it not in _OF_THE_DUEL}
    return {
        "": {it: words for it, words in rest.items() if it in _EVERYDAY},
        _("In this duel"): of_the_duel,
        _("Counters and items"): counters,
        _("Less often"): {it: words for it, words in rest.items() if it not in _EVERYDAY},
    }


def _called(scope: str, measure: str, reach: Reach) -> str:
    if measure.startswith(PLAYED):
        return _("%(item)s played", item=reach.called(measure.removeprefix(PLAYED)))
    words = labels.MEASURES | (labels.THEIRS if scope == "their" else {})
    return _(words[measure]) if measure in words else reach.called(measure)
