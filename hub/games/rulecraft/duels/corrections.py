"""Putting a recorded duel right."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from hub.core.tables.sides import SIDES, Side
from hub.errors import Invalid, NotFound, NotNow
from hub.games.rulecraft.duels.events import (
    DuelAmended,
    DuelReleased,
    DuelRestored,
    DuelReviewed,
    DuelVoided,
)
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.rules.duel import Concession, Outcome, Play
from hub.games.rulecraft.rules.engine.books import Books
from hub.games.rulecraft.rules.engine.dice import Dice, keeping
from hub.games.rulecraft.rules.ruleset import Ruleset
from hub.games.rulecraft.rules.scoring import Matchup
from hub.games.rulecraft.standings.tally import characters_of, sheets_before
from hub.games.rulecraft.standings.timeline import LoggedDuel
from hub.games.rulecraft.triggers import dice
from hub.words import _


def void_duel(game: Game, duel_id: int, chips_moved: bool = True) -> DuelVoided:
    if game.duel(duel_id).void:
        raise NotNow(
            "duel_void", _("Duel %(duel)s is already void; nothing needs doing.", duel=duel_id)
        )
    return DuelVoided(duel_id, chips_moved)


def restore_duel(game: Game, duel_id: int) -> DuelRestored:
    if not game.duel(duel_id).void:
        raise NotNow(
            "duel_not_void", _("Duel %(duel)s is not void; nothing needs doing.", duel=duel_id)
        )
    _require_different_people(duel_id, game.duel(duel_id).outcome)
    return DuelRestored(duel_id)


def release_duel(game: Game, duel_id: int) -> DuelReleased:
    if not game.duel(duel_id).is_waiting:
        raise NotNow(
            "duel_not_held",
            _("Duel %(duel)s is not waiting for a moderator; nothing needs doing.", duel=duel_id),
        )
    return DuelReleased(duel_id)


def review_duel(game: Game, duel_id: int) -> DuelReviewed:
    if not game.duel(duel_id).needs_review:
        raise NotNow(
            "duel_not_flagged",
            _(
                "Duel %(duel)s has no flag waiting for a moderator; nothing needs doing.",
                duel=duel_id,
            ),
        )
    return DuelReviewed(duel_id)


def amend_duel(
    game: Game,
    duel_id: int,
    players: Mapping[Side, Sequence[int]],
    plays: Sequence[dict[Side, Play]],
    thief: int | None = None,
    conceded: Concession | None = None,
    chips_moved: bool = True,
    declared: Side | None = None,
) -> DuelAmended:
    duel = game.duel(duel_id)
    outcome = rescore(game, duel, players, plays, thief, conceded, declared)
    return replace(_amended(duel, outcome), chips_moved=chips_moved)


def rescore(
    game: Game,
    duel: LoggedDuel,
    players: Mapping[Side, Sequence[int]],
    plays: Sequence[dict[Side, Play]],
    thief: int | None,
    conceded: Concession | None,
    declared: Side | None = None,
) -> Outcome:
    """How a duel would have come out, on the rules and levels of its own time."""
    books = books_then(game, duel)
    cast = books.characters
    sides = {side: tuple(cast[game.player(it).id] for it in players[side]) for side in SIDES}
    pickpocket = None if thief is None else cast[game.player(thief).id]
    matchup = Matchup(rules_then(game, duel), sides, books)
    return matchup.settle(plays, pickpocket, conceded, dice_of(duel), declared)


def dice_of(duel: LoggedDuel) -> Dice:
    """Its rolls stay. Any more that an amendment needs are the same at every preview."""
    rolls = [roll for it in duel.versions for roll in it.caused.rolls]
    return keeping(rolls, dice.seeded(f"{duel.id}/{duel.clock_ms}/{duel.versions[0].caused.rolls}"))


def revert_duel(game: Game, duel_id: int, version: int) -> DuelAmended:
    """Undoing an amendment is one more, so that no version is ever lost."""
    duel = game.duel(duel_id)
    if not 1 <= version <= len(duel.versions):
        raise NotFound(
            "no_such_version",
            _(
                "Duel %(duel)s has no version %(version)s; its latest is %(latest)s.",
                duel=duel_id,
                version=version,
                latest=len(duel.versions),
            ),
        )
    return replace(_amended(duel, duel.versions[version - 1]), back_to=version)


def _require_different_people(duel_id: int, outcome: Outcome) -> None:
    parts = outcome.parts
    if len(set(parts)) < len(parts):
        sentence = _(
            "Two players of duel %(duel)s have been merged since; separate them first, at People.",
            duel=duel_id,
        )
        raise NotNow("duelled_each_other", sentence)


def _amended(duel: LoggedDuel, outcome: Outcome) -> DuelAmended:
    _require_different_people(duel.id, outcome)
    if duel.void:
        raise NotNow("duel_void", _("Duel %(duel)s is void; restore it first.", duel=duel.id))
    if outcome == duel.outcome:
        raise NotNow(
            "duel_unchanged",
            _("Duel %(duel)s already stands like this; change what was wrong.", duel=duel.id),
        )
    return DuelAmended(duel.id, outcome)


def books_then(game: Game, duel: LoggedDuel) -> Books:
    """The room as it stood at a duel. Those who were in it are as it recorded them."""
    sheets, room = sheets_before(game.players, game.timeline, duel)
    first = duel.versions[0]
    cast = characters_of(sheets, game.rulesets[first.patch])
    cast |= {it.id: it for it in (*first.sides["a"], *first.sides["b"], first.thief) if it}
    began_ms = duel.clock_ms if first.began_ms is None else first.began_ms
    return Books(sheets, cast, room, began_ms, game.progress.ms_left(began_ms))


def rules_then(game: Game, duel: LoggedDuel) -> Ruleset:
    """A duel's ruleset, without the timed rules that had run out.

    Unless the rules had memory, the log has the time that a duel arrived, not the time that it
    began. So a rule that ran out in between is known by the duel's own arithmetic needing it.
    """
    first = duel.versions[0]
    ruleset = game.rulesets[first.patch]
    if first.began_ms is not None:
        return ruleset.at(first.began_ms)
    latest = min([duel.clock_ms, *game.published_ms[first.patch + 1 :]])
    before_deadlines = {it - 1 for it in ruleset.deadlines.values() if it <= latest}
    stages = [ruleset.at(it) for it in (latest, *sorted(before_deadlines, reverse=True))]
    return next((it for it in stages if _explains(it, first)), stages[0])


def _explains(ruleset: Ruleset, outcome: Outcome) -> bool:
    plays = [played.plays for played in outcome.rounds]
    try:
        again = Matchup(ruleset, outcome.sides).settle(
            plays, outcome.thief, outcome.conceded, declared=outcome.declared
        )
    except Invalid:
        return False
    return again == outcome
