"""The room as it stood at each of its last few duels."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from hub.games.rulecraft.game import Game
from hub.games.rulecraft.rules.duel import Outcome
from hub.games.rulecraft.rules.engine.books import Books
from hub.games.rulecraft.rules.ruleset import Ruleset
from hub.games.rulecraft.rules.sheet import Memory
from hub.games.rulecraft.rules.who_wording import Names
from hub.games.rulecraft.standings.tally import characters_of, copy_of, count_entry, count_outcome
from hub.games.rulecraft.standings.timeline import LoggedDuel, TimelineEntry

LAST_FEW = 5


@dataclass(frozen=True)
class Past:
    """Copied under the room's lock, to be gone through without it.

    ``outcomes`` has those that count, and ``latest`` the last few of them, by the duel's number.
    """

    now: Books
    names: Names
    rulesets: list[Ruleset]
    timeline: list[TimelineEntry]
    outcomes: dict[int, Outcome]
    latest: dict[int, LoggedDuel]
    ms_left: dict[int, int]


@dataclass(frozen=True)
class Then:
    """``met_ms_ago`` is how long before it any two of its opponents had last met."""

    duel: LoggedDuel
    books: Books
    met_ms_ago: int | None


def recall(game: Game, clock_ms: int) -> Past:
    last_few = islice((it for it in reversed(game.duels) if it.counts), LAST_FEW)
    latest = {it.id: replace(it, earlier=[*it.earlier]) for it in last_few}
    now = replace(
        game.books(clock_ms), sheets=copy_of(game.players), room=game.triggers.room.copy()
    )
    return Past(
        now,
        game.names,
        [*game.rulesets],
        [*game.timeline],
        {it.id: it.outcome for it in game.duels if it.counts},
        latest,
        {it.id: game.progress.ms_left(_began_ms(it)) for it in latest.values()},
    )


def last_duels(past: Past) -> Iterator[Then]:
    """Oldest first, in one pass. Each has the books on which an amendment would score it."""
    sheets, room = copy_of(past.now.sheets), Memory()
    for sheet in sheets.values():
        sheet.wipe()
    met: dict[frozenset[int], int] = {}
    for entry in past.timeline:
        if not isinstance(entry, LoggedDuel):
            count_entry(sheets, entry, room)
        elif outcome := past.outcomes.get(entry.id):
            pairs = [
                frozenset((a.id, b.id)) for a in outcome.sides["a"] for b in outcome.sides["b"]
            ]
            if duel := past.latest.get(entry.id):
                here, first = copy_of(sheets), duel.versions[0]
                for sheet in here.values():
                    sheet.left |= sheet.idle_since_ms is None
                cast = characters_of(here, past.rulesets[first.patch])
                cast |= {
                    it.id: it for it in (*first.sides["a"], *first.sides["b"], first.thief) if it
                }
                books = Books(here, cast, room.copy(), _began_ms(duel), past.ms_left[duel.id])
                gaps = (books.clock_ms - met[it] for it in pairs if it in met)
                yield Then(duel, books, min(gaps, default=None))
            count_outcome(sheets, outcome, entry.clock_ms, room)
            met |= dict.fromkeys(pairs, entry.clock_ms)


def _began_ms(duel: LoggedDuel) -> int:
    began_ms = duel.versions[0].began_ms
    return duel.clock_ms if began_ms is None else began_ms
