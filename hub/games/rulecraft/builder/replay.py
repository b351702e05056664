"""One recorded duel, with the same bids, under other rules."""

from dataclasses import dataclass

from hub.core.tables.sides import SIDES
from hub.errors import HubError
from hub.games.rulecraft.builder.past import Then
from hub.games.rulecraft.duels.corrections import dice_of
from hub.games.rulecraft.rules.caused import NOTHING, Caused
from hub.games.rulecraft.rules.duel import Outcome, Round
from hub.games.rulecraft.rules.ruleset import Ruleset
from hub.games.rulecraft.rules.scoring import Matchup
from hub.games.rulecraft.standings.tally import count_outcome
from hub.words import _

# By player, or None for the room: how many chips, levels, places or of a counter they end with.
Holdings = dict[int | None, dict[str, int]]


@dataclass(frozen=True)
class Replay:
    """With neither a ``refusal`` nor an ``outcome``, its last round is a tie."""

    refusal: str | None = None
    rounds: tuple[Round, ...] = ()
    outcome: Outcome | None = None
    caused: Caused = NOTHING
    no_pickpocket: str | None = None


def replay(then: Then, ruleset: Ruleset) -> Replay:
    """It keeps the dice that were rolled. Any more are made up, and the same at every look."""
    if (
        then.met_ms_ago is not None
        and 0 <= then.met_ms_ago < 1000 * ruleset.settings.rematch_seconds
    ):
        return Replay(_("It was too soon for a rematch."))
    try:
        return _replay(then, ruleset)
    except HubError as error:
        return Replay(str(error))


def _replay(then: Then, ruleset: Ruleset) -> Replay:
    was, dice = then.duel.outcome, dice_of(then.duel)
    fresh = Matchup(ruleset, was.sides, then.books)
    matchup = fresh.begun(dice)
    assert matchup.course
    if fault := fresh.sides_fault() or matchup.refusal():
        return Replay(str(fault), caused=Caused(rolls=matchup.course.caused.rolls))
    plays = []
    for played in was.rounds:
        for side in SIDES:
            play = played.plays[side]
            if fault := matchup.bid_fault(side, play.bid) or matchup.illusion_fault(side, play):
                return Replay(str(fault))
        plays.append(played.plays)
        matchup = matchup.played(plays, dice)
        if matchup.rounds[-1].winner:
            break
    conceded = None if matchup.rounds[-1].winner else was.conceded
    if not (matchup.rounds[-1].winner or conceded or was.declared):
        assert matchup.course
        return Replay(rounds=matchup.rounds, caused=Caused(rolls=matchup.course.caused.rolls))
    fault = fresh.pickpocket_fault(was.thief) if was.thief else None
    outcome = matchup.settle(plays, None if fault else was.thief, conceded, dice, was.declared)
    return Replay(None, outcome.rounds, outcome, outcome.caused, str(fault) if fault else None)


def holdings(then: Then, ruleset: Ruleset, outcome: Outcome, players: set[int]) -> Holdings:
    """After that outcome. ``ruleset`` has the counters to look at."""
    sheets = {it: then.books.sheets[it].copy() for it in sorted(players) if it in then.books.sheets}
    room, counters = then.books.room.copy(), ruleset.counters.values()
    count_outcome(sheets, outcome, then.books.clock_ms, room)
    held: Holdings = {
        sheet.id: {"chips": sheet.chips_gained, "level": sheet.level, "places": len(sheet.box)}
        | {it.name: sheet.value_of(it) for it in counters if not it.shared}
        for sheet in sheets.values()
    }
    return held | {None: {it.name: room.value_of(it) for it in counters if it.shared}}
