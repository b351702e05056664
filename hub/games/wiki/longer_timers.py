"""Whose timers are longer: a person's as the core has it, and a guest's as their seat does."""

from dataclasses import replace

from hub.core.facts import Facts
from hub.core.people import longer_timers
from hub.core.people.events import TimersStretched
from hub.games.wiki import commands
from hub.games.wiki.matches import Match, Sitter, WikiSeated


def factor_of(facts: Facts, sitter: Sitter) -> float:
    person = sitter.identity.on_list(facts.people, facts.kit.game_id)
    own = 1 if person is None else facts.people.timer_factor(person)
    # One who was given it as a guest keeps it when they check in.
    return max(own, sitter.timer_factor)


def limit_s(facts: Facts, match: Match) -> float:
    """``Match.limit_s``, for whoever it waits on."""
    seat = match.state.waiting_on if match.state else None
    return 0 if seat is None else match.limit_s * factor_of(facts, match.sitters[seat])


def stretch(
    facts: Facts, match: Match, seat: int, factor: float
) -> list[TimersStretched | WikiSeated]:
    """Someone on the list gets it as if on their card, so that it holds in any game."""
    sitter, factor = commands.person_in(match, seat), longer_timers.checked(factor)
    person = sitter.identity.on_list(facts.people, facts.kit.game_id)
    events: list[TimersStretched | WikiSeated] = []
    if person is not None:
        events.append(longer_timers.stretch(facts.people, person, factor))
    if (as_guest := factor if person is None else 1) != sitter.timer_factor:
        events.append(WikiSeated(match.id, seat, replace(sitter, timer_factor=as_guest)))
    return events
