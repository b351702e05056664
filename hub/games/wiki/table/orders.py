"""What people must now do with the real cards, which the hub does not see."""

from collections.abc import Sequence

from hub.games.wiki import views
from hub.games.wiki.matches import Match
from hub.games.wiki.rules import words
from hub.games.wiki.rules.sight import told
from hub.games.wiki.rules.state import Fact
from hub.games.wiki.table.taps import Tap, of_step
from hub.words import _

MOST_PUT_BACK = 8  # Lines that a screen has room for.


def orders(match: Match, taps: Sequence[Tap], withdrawn: Tap | None) -> list[str]:
    """After an undo, the last move's have been carried out already and are not given again."""
    if match.undone:
        return _to_put_back(match, taps)
    if withdrawn:
        return _to_withdraw(match, taps, withdrawn)
    if not match.steps:
        return []
    last, names = len(match.steps) - 1, views.labels(match)
    # With the hack or vandalize that this move settled, which has had no moment of its own.
    first = min((tap.since for tap in of_step(taps, last)), default=last)
    facts = told((fact for step in match.steps[first:] for fact in step.facts), None)
    if last == 0:  # One sentence for the deal, or seven would crowd out what to tap next.
        return [_(words.DEAL), *(words.sentence(it, names) for it in facts[len(names) :])]
    return [words.sentence(it, names) for it in facts]


def _to_put_back(match: Match, taps: Sequence[Tap]) -> list[str]:
    """For every undo since the last move, since several may come before anyone looks up."""
    if not match.steps:
        return [_(words.DEAL_UNDONE)] if match.sitters else []
    facts = [fact for step in match.undone for fact in reversed(told(step.facts, None))]
    if facts[-1].kind == "played" and of_step(taps, len(match.steps)):
        facts.pop()  # Only its target was undone, and the card waits for another.
    names = views.labels(match)
    return [line for it in facts if (line := words.put_back(it, names))][-MOST_PUT_BACK:]


def _to_withdraw(match: Match, taps: Sequence[Tap], tap: Tap) -> list[str]:
    """The card of a move that was never completed."""
    if not (match.state and tap.card) or tap in taps:
        return []
    line = words.put_back(Fact("played", match.state.turn, cards=(tap.card,)), views.labels(match))
    return [line] if line else []
