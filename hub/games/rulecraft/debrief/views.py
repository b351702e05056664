"""The story of a game that has ended. Typed words pass through ``naming``, which may hide them."""

from collections.abc import Mapping
from dataclasses import asdict, replace

from hub.core.log.archive import Recalled
from hub.games.rulecraft.balance import figures as balance
from hub.games.rulecraft.balance.views import rates
from hub.games.rulecraft.debrief import forecast_review
from hub.games.rulecraft.debrief.naming import Named
from hub.games.rulecraft.feedback import commands as complaints
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.poll.views import poll_result
from hub.games.rulecraft.rules import wording
from hub.games.rulecraft.rules.duel import Outcome
from hub.games.rulecraft.rules.ruleset import BASE_RULES
from hub.games.rulecraft.rules.timings import ms
from hub.games.rulecraft.rules.verdict import judge
from hub.untyped import Untyped


def heading(it: Recalled, naming: Named) -> Untyped:
    return {
        "number": it.number,
        "title": naming.typed(it.title),
        "phase": it.facts[Game].phase,
        "clock_ms": it.clock_ms,
        "names_hidden": naming.hides,
    }


def story(it: Recalled, naming: Named) -> Untyped | None:
    """None before the end, when the balance may still be hidden from the moderators."""
    game = it.facts[Game]
    if game.phase != "ended":
        return None
    snapshot = balance.snapshot(game, it.clock_ms)
    contests = balance.contests(snapshot)
    return {
        "clock_ms": it.clock_ms,
        "ended_early": it.clock_ms < ms(game.timings.game),
        "players": sum(not sheet.is_boss for sheet in game.players.values()),
        "duels": game.duels_counted,
        "classes": [
            {"class": naming.klass(name), "color": color}
            for name, color in game.class_colors.items()
        ],
        "verdict": _verdict(game, naming),
        "history": [
            {
                "clock_ms": moment.clock_ms,
                "top_levels": _by_class(moment.top_levels, naming),
                "class_sizes": _by_class(moment.class_sizes, naming),
            }
            for moment in balance.history(snapshot)
        ],
        "base_win_rates": _win_rates(game, contests, 0, naming),
        "patches": [
            _patch(game, number, naming)
            | {"win_rates": _win_rates(game, contests, number, naming)}
            | {"forecast": _forecast(game, number, naming)}
            for number in range(1, len(game.rulesets))
        ],
        "complaints": [
            {"id": c.id, "text": naming.typed(c.text), "votes": len(c.voters), "patch": c.patch}
            for c in complaints.having(game, "approved")
        ],
        "poll": asdict(poll_result(game.poll)),
    }


def _by_class(figures: Mapping[str, int], naming: Named) -> dict[str, int]:
    return {naming.klass(name): figure for name, figure in figures.items()}


def _verdict(game: Game, naming: Named) -> Untyped:
    verdict = judge(game.players.values(), game.ruleset.classes)
    return {
        "moderators_win": verdict.moderators_win,
        "level_gap": verdict.level_gap,
        "players_to_move": balance.players_to_move(verdict),
        "fair_share": {"min": verdict.fair_share.start, "max": verdict.fair_share.stop - 1},
        "classes": [
            {
                "class": naming.klass(name),
                "players": result.players,
                "top_level": result.top_level,
                "champions": [naming.player(it) for it in result.champions],
            }
            for name, result in verdict.classes.items()
        ],
    }


def _win_rates(game: Game, contests: list[Outcome], patch: int, naming: Named) -> list[Untyped]:
    tally = balance.tally(it for it in contests if it.patch == patch)
    rows = rates(tally, [*game.rulesets[patch].classes])["classes"]
    return [row | {"class": naming.klass(row["class"])} for row in rows]


def _patch(game: Game, number: int, naming: Named) -> Untyped:
    clock_ms, after = game.published_ms[number], game.rulesets[number]
    before, names = game.rulesets[number - 1].at(clock_ms), naming.names
    shown = [
        replace(it, rules={key: naming.rule(rule) for key, rule in it.rules.items()})
        for it in (before, after)
    ]
    # A note's key is left out, since it is made from the rule's own words.
    notes = wording.patch_notes(shown[0], shown[1], names)
    return {
        "patch": number,
        "title": naming.typed(after.title),
        "clock_ms": clock_ms,
        "changes": [{"old": note.old, "new": note.new} for note in notes],
    }


def _forecast(game: Game, patch: int, naming: Named) -> Untyped | None:
    if not (foretold := forecast_review.foretold(game, patch)):
        return None
    report, happened = foretold.report, forecast_review.happened(game, patch, foretold.clock_ms)
    # The headline may name a class, which a moderator may have named after someone.
    is_stock = all(row["class"] in (None, *BASE_RULES.classes) for row in report["rows"])
    return {
        "headline": report["headline"] if is_stock else naming.typed(report["headline"]),
        "runs": report["runs"],
        "stale": foretold.stale,
        "rows": [
            {key: row[key] for key in ("measure", "label", "unit", "without", "with")}
            | {"class": row["class"] and naming.klass(row["class"])}
            | {"happened": happened.get((row["measure"], row["class"]))}
            for row in report["rows"]
            if row["with"] and row["class"] in (None, *game.class_colors)
        ],
    }
