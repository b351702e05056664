"""What a draft would have done in the last few duels, and whom its other rules would reach now.

Each duel is replayed twice, under the rules in force and with the draft, so that only the draft's
own doing is told. Nothing is stored.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from hub.core.tables.sides import SIDES, Side
from hub.games.rulecraft.builder.past import Past, Then, last_duels
from hub.games.rulecraft.builder.replay import Replay, holdings, replay
from hub.games.rulecraft.rules.blocks import DeskAction, HouseRule, PlayerClass, Trigger
from hub.games.rulecraft.rules.duel import Outcome, Round
from hub.games.rulecraft.rules.engine import outside
from hub.games.rulecraft.rules.engine.books import Books, Pad
from hub.games.rulecraft.rules.ruleset import Ruleset
from hub.games.rulecraft.rules.stock import counter_label, rule_name, term_label
from hub.games.rulecraft.rules.who_wording import Names
from hub.games.rulecraft.rules.wording import describe
from hub.games.rulecraft.triggers.dice import seeded
from hub.view import View
from hub.words import _, in_a_row, listed, ngettext

MOST_NAMES = 4
_OUTSIDE_DUELS = ("use", "clock", "publish")
_NOT_IN_A_REPLAY = (DeskAction, HouseRule, PlayerClass)


class Tried(View):
    """A duel, and each thing that would have gone otherwise.

    ``made_up`` is the rolls that nobody made. One that ``is_older`` came before the latest patch.
    """

    id: int
    title: str
    changes: list[str]
    made_up: list[str]
    is_older: bool


class Tryout(View):
    """``duels`` has the newest first, and is None if no change is about duels."""

    duels: list[Tried] | None
    other_rules: list[str]


def of(past: Past, in_force: Ruleset, drafted: Ruleset) -> Tryout:
    other_rules, about_duels = [], False
    for key, rule in (in_force.rules | drafted.rules).items():
        if in_force.rules.get(key) == drafted.rules.get(key):
            continue
        ruleset = drafted if key in drafted.rules else in_force
        if isinstance(rule, Trigger) and rule.on in _OUTSIDE_DUELS:
            other_rules.append(_reach(past, ruleset, key, repealed=ruleset is in_force))
            was = in_force.triggers.get(key, rule)
            about_duels |= was.on not in _OUTSIDE_DUELS
        elif isinstance(rule, _NOT_IN_A_REPLAY):
            said = describe(rule, ruleset, past.names)
            other_rules.append(_("A replay cannot show this one: %(rule)s", rule=said))
        else:
            about_duels |= rule.block != "counter" or key in in_force.rules
    if other_rules and not about_duels:
        return Tryout(duels=None, other_rules=other_rules)
    duels = [_tried(it, in_force, drafted, past.names) for it in last_duels(past)]
    return Tryout(duels=duels[::-1], other_rules=other_rules)


def _tried(then: Then, in_force: Ruleset, drafted: Ruleset, names: Names) -> Tried:
    was = then.duel.outcome
    sides = {side: listed(names.players[it.id] for it in was.sides[side]) for side in SIDES}
    old, new = replay(then, in_force), replay(then, drafted)
    changes = [*_of_the_result(old, new, sides), *_of_the_scores(old.rounds, new.rounds, sides)]
    if old.outcome and new.outcome:
        changes += _of_the_holdings(then, drafted, old.outcome, new.outcome, names)
    announced = [it for it in new.caused.announcements if it not in old.caused.announcements]
    changes += [_("The projector would have said “%(text)s”.", text=it.text) for it in announced]
    rolled = {(it.key, it.sides) for version in then.duel.versions for it in version.caused.rolls}
    return Tried(
        id=then.duel.id,
        title=_(
            "Duel %(duel)s: %(a)s against %(b)s", duel=then.duel.id, a=sides["a"], b=sides["b"]
        ),
        changes=changes,
        made_up=[str(it.value) for it in new.caused.rolls if (it.key, it.sides) not in rolled],
        is_older=was.patch != in_force.number,
    )


def _of_the_result(old: Replay, new: Replay, sides: dict[Side, str]) -> Iterator[str]:
    winner, was = (it.outcome.winner if it.outcome else None for it in (new, old))
    if new.refusal:
        if not old.refusal:
            yield _("It would have been refused. %(why)s", why=new.refusal)
    elif old.refusal:
        yield _("It would be allowed, which today it is not.")
    elif old.outcome and not new.outcome:
        yield _("It would have been a tie, and gone to another round.")
    elif winner and was and winner != was:
        yield _("%(new)s would have won, not %(old)s.", new=sides[winner], old=sides[was])
    elif winner and (not was or len(new.rounds) < len(old.rounds)):
        yield _(
            "%(name)s would have won in round %(round)s.", name=sides[winner], round=len(new.rounds)
        )
    if new.no_pickpocket and not old.no_pickpocket:
        yield _("There would have been no pickpocket. %(why)s", why=new.no_pickpocket)


def _of_the_scores(
    old: Sequence[Round], new: Sequence[Round], sides: dict[Side, str]
) -> Iterator[str]:
    """Of the last round that both have."""
    for before, after in [*zip(old, new, strict=False)][-1:]:
        if after.decided_by and after.decided_by != before.decided_by:
            yield _("%(rule)s would have decided the round.", rule=rule_name(after.decided_by))
        for side in SIDES:
            points: dict[str, int] = defaultdict(int)
            for sign, played in ((1, after), (-1, before)):
                for term in played.terms[side]:
                    points[term.label] += sign * term.points
            if terms := [f"{term_label(it)} {_signed(n)}" for it, n in points.items() if n]:
                yield _(
                    "%(name)s would have scored %(new)s, not %(old)s: %(terms)s.",
                    name=sides[side],
                    new=after.scores[side],
                    old=before.scores[side],
                    terms=listed(terms),
                )


def _of_the_holdings(
    then: Then, drafted: Ruleset, old: Outcome, new: Outcome, names: Names
) -> Iterator[str]:
    players = {*old.concerned, *new.concerned}
    before, after = (holdings(then, drafted, it, players) for it in (old, new))
    alike: dict[str, list[int]] = defaultdict(list)
    for player, held in after.items():
        more = {what: n - before[player][what] for what, n in held.items()}
        if more.get("level") and more["level"] * more["places"] < 0:
            del more["places"]  # A full box is emptied, which is no loss.
        if not (said := [_difference(what, n) for what, n in more.items() if n]):
            continue
        if player is None:
            yield _("For the room: %(changes)s.", changes=listed(said))
        else:
            alike[listed(said)].append(player)
    for changes, its in alike.items():
        yield _("For %(names)s: %(changes)s.", names=_some_of(its, names), changes=changes)


def _difference(what: str, more: int) -> str:
    size, change = abs(more), _signed(more)
    match what:
        case "chips":
            return ngettext("%(change)s chip", "%(change)s chips", size, change=change)
        case "level":
            return ngettext("%(change)s level", "%(change)s levels", size, change=change)
        case "places":
            return ngettext("%(change)s box place", "%(change)s box places", size, change=change)
    return _("%(change)s %(counter)s", change=change, counter=counter_label(what))


def _signed(number: int) -> str:
    return f"{number:+}".replace("-", "\N{MINUS SIGN}")


def _some_of(players: Sequence[int], names: Names) -> str:
    shown = players if len(players) <= MOST_NAMES else players[: MOST_NAMES - 1]
    rest = len(players) - len(shown)
    others = [ngettext("%(num)s other", "%(num)s others", rest)] if rest else []
    return listed([*(names.players[it] for it in shown), *others])


def _reach(past: Past, ruleset: Ruleset, key: str, repealed: bool) -> str:
    rule = ruleset.triggers[key]
    said = [_("%(rule)s is not about duels.", rule=rule_name(rule.name))]
    if rule.on == "use":
        players = _able_to_use(ruleset, past.now, key)
    else:
        caused = outside.for_everyone(ruleset, past.now, [key], seeded(key))
        reached = (
            it.player for its in (caused.firings, caused.impacts) for it in its if it.rule == key
        )
        players = [*dict.fromkeys(it for it in reached if it)]
    whom = _some_of(players, past.names) if players else _("no player")
    if repealed:
        said.append(_("Right now, its repeal would affect %(names)s.", names=whom))
    elif rule.on != "use":
        said.append(_("Right now it would reach %(names)s.", names=whom))
    elif rule.needs_them or ruleset.program(key).dice:
        said.append(_("Right now %(names)s could try it.", names=whom))
    else:
        said.append(_("Right now %(names)s could use it.", names=whom))
    if rule.on != "use" and ruleset.program(key).dice:
        said.append(_("The dice for that are made up."))
    return in_a_row(said)


def _able_to_use(ruleset: Ruleset, books: Books, key: str) -> list[int]:
    """Conditions are left aside where they may depend on a die, or on whom it is used."""
    pad, program = Pad(books, ruleset), ruleset.program(key)
    players = [it.id for it in pad.in_the_room() if not outside.use_fault(pad, program, it.id)]
    if ruleset.triggers[key].needs_them:
        return players
    return [it for it in players if outside.unmet(ruleset, books, key, it, None) is None]
