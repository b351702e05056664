"""The controls for what a trigger does: what changes, in which way, by how much and for whom."""

from dataclasses import replace

from hub.games.rulecraft.builder import labels
from hub.games.rulecraft.builder.amounts import Reach, amount, conditions
from hub.games.rulecraft.builder.controls import (
    Control,
    Part,
    Slot,
    bare,
    card,
    choice,
    more,
    remover,
    text,
    wide,
    worded,
)
from hub.games.rulecraft.rules import trigger_grammar as grammar
from hub.games.rulecraft.rules.blocks import Action, Quantity, Whom
from hub.games.rulecraft.rules.limits import MAX_VALUE
from hub.games.rulecraft.rules.trigger_checks import MAX_ANNOUNCEMENT, MAX_PARTS
from hub.words import _, pgettext

# In the list of what changes, beside the targets. No counter's name may hold an @.
_WIN, _REFUSE, _ANNOUNCE = "@win", "@refuse", "@announce"
_WITH_NO_AMOUNT = {
    _WIN: Action(outcome="win"),
    _REFUSE: Action(outcome="refuse"),
    _ANNOUNCE: Action(announce=""),
}


def actions(slot: Slot[tuple[Action, ...]], reach: Reach) -> list[Part]:
    done = slot.value
    parts: list[Part] = [
        card(
            slot[place].name,
            _("Action %(number)s", number=place + 1),
            remover(slot, place, _("Remove this action")),
            *_action(slot[place], reach),
        )
        for place in range(len(done))
    ]
    if len(done) < MAX_PARTS:
        new = slot.derived("new", "", lambda it: (*done, _aimed_at(Action(add=1), it, reach)))
        prompt = _("And also…") if done else _("Choose what changes…")
        parts.append(wide(_what(new, _("Add an action"), reach, {"": prompt})))
    return parts


def _action(slot: Slot[Action], reach: Reach) -> list[Part]:
    it = slot.value
    subject = f"@{it.outcome}" if it.outcome else it.target or _ANNOUNCE
    aim = slot.derived("what", subject, lambda new: _aimed_at(it, new, reach))
    what = _what(aim, _("What changes"), reach, {})
    parts: list[Part] = [wide(what)]
    if subject == _ANNOUNCE:
        words = slot["announce"].seen_as(it.announce or "", str)
        parts.append(text(words, _("The projector says"), MAX_ANNOUNCEMENT))
    elif not it.outcome:
        way, size = _way(it), _size(it)
        how = slot.derived("how", way, lambda new: _doing(it, new, it.target, size, reach))
        ways = {each: _(labels.WAYS[each]) for each in _ways(it.target, reach)}
        sized = slot.derived("by", size, lambda new: _doing(it, way, it.target, new, reach))
        parts = [
            what,
            bare(choice(how, _("In which way"), ways, misfit=_(labels.WAYS[way]))),
            amount(sized, _("How much"), reach, 1 if way in ("add", "lose") else -MAX_VALUE),
        ]
    if it.target == "chips":
        colors = {None: _("Any colour")} | worded(labels.COLORS)
        parts.append(wide(bare(choice(slot["color"], _("Colour"), colors))))
    rarer = conditions(slot["conditions"], reach, _("+ Only this action, if…"))
    label = _("Its own condition")
    if (whoms := _whoms(it, reach)) != [it.whom]:
        words_for = worded(labels.WHOM)
        fitting = {each: words_for[each] for each in whoms}
        rarer.insert(
            0,
            wide(
                choice(
                    slot["whom"], pgettext("for whom", "For"), fitting, misfit=words_for[it.whom]
                )
            ),
        )
        label = _("For whom, and its own condition")
    in_use = it.conditions or it.whom != "me" or it.whom not in whoms
    return [*parts, more(f"{slot.name}.more", label, *rarer, in_use=in_use)]


def _what(slot: Slot[str], label: str, reach: Reach, first: dict[str, str]) -> Control:
    words = worded(labels.TARGETS) | {f"@{it}": _(said) for it, said in labels.OUTCOMES.items()}
    fitting = [it for it in labels.TARGETS if _ways(it, reach)]
    fitting += [f"@{it}" for it, moments in grammar.OUTCOMES.items() if reach.rule.on in moments]
    options = first | {it: words[it] for it in fitting} | {_ANNOUNCE: _("An announcement")}
    counters = {it: reach.called(it) for it in reach.counters}
    counters[reach.next_handle] = _("A new counter or item…")
    headed = {_("Counters and items"): counters}
    return bare(choice(slot, label, options, headed, words.get(slot.value)))


def _is_shared(target: str, reach: Reach) -> bool:
    return target in reach.counters and reach.counters[target].shared


def _ways(target: str, reach: Reach) -> list[str]:
    """To lose is to add a negative amount."""
    if target in grammar.RESERVED:
        verbs = [it for it, its in grammar.TARGETS.items() if reach.rule.on in its.get(target, ())]
    else:
        verbs = [
            "add",
            "set",
            *(["take"] if reach.has_them and not _is_shared(target, reach) else []),
        ]
    return [it for it in labels.WAYS if it in verbs or (it == "lose" and "add" in verbs)]


def _whoms(it: Action, reach: Reach) -> list[Whom]:
    if it.outcome == "win":
        return ["me", "them"]
    if not it.to or _is_shared(it.to, reach):
        return ["me"]
    if reach.rule.once:
        return [*grammar.IN_THE_ROOM]
    return [each for each in labels.WHOM if each != "them" or reach.has_them]


def _way(it: Action) -> str:
    if it.add is None:
        return "set" if it.take is None else "take"
    return "lose" if (it.add if isinstance(it.add, int) else it.add.times) < 0 else "add"


def _size(it: Action) -> Quantity:
    return -it.quantity if _way(it) == "lose" else it.quantity


def _aimed_at(old: Action, subject: str, reach: Reach) -> Action:
    """It keeps all that still fits."""
    if subject in _WITH_NO_AMOUNT:
        return replace(_WITH_NO_AMOUNT[subject], conditions=old.conditions)
    ways = _ways(subject, reach)
    way, size = (_way(old), _size(old)) if old.target else (ways[0], 1)
    return _doing(old, way if way in ways else ways[0], subject, size, reach)


def _doing(old: Action, way: str, target: str, size: Quantity, reach: Reach) -> Action:
    if way == "take":
        new = Action(take=size, of=target)
    elif way == "set":
        new = Action(set=size, to=target)
    else:
        new = Action(add=-size if way == "lose" else size, to=target)
    whoms = _whoms(new, reach)
    # With a choice to make, nobody else is picked unasked.
    whom = old.whom if old.whom in whoms or ("me" in whoms and len(whoms) > 1) else whoms[0]
    color = old.color if target == "chips" else None
    return replace(new, whom=whom, color=color, conditions=old.conditions)
