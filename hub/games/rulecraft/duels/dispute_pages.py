"""/duels: every duel, and the page on which one is put right."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from flask import render_template, request

from hub.games.rulecraft.desk.page_views import roster
from hub.games.rulecraft.duels import hand_backs, page_views
from hub.games.rulecraft.duels.correction_views import chip_words, hand_back_words
from hub.games.rulecraft.duels.corrections import rules_then
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.rules.stock import patch_title
from hub.games.rulecraft.rules.wording import describe
from hub.games.rulecraft.standings.timeline import LoggedDuel
from hub.web.api.routes import Pages
from hub.web.context import looking
from hub.web.live import LiveView, draw_parts
from hub.web.roles import for_students

PAGE_LENGTH = 30
REDRAW_S = 0.5

KINDS: dict[str, Callable[[LoggedDuel], bool]] = {
    "all": lambda duel: True,
    "flagged": lambda duel: duel.needs_review,
    "held": lambda duel: duel.is_waiting,
    "corrected": lambda duel: duel.void or bool(duel.earlier),
}

blueprint = Pages("disputes", __name__)


@dataclass(frozen=True)
class Filter:
    """A ``player`` or ``before`` of 0 rules nothing out."""

    show: str
    player: int
    before: int


@blueprint.live_by_address("duels")
@for_students
def _list_view(rest: str) -> LiveView | None:
    match rest.split("/"):
        case [show, player, before] if show in KINDS and _are_numbers(player, before):
            wanted = Filter(show, int(player), int(before))
            return LiveView(partial(_list_parts, wanted), interval_s=REDRAW_S)
    return None


@blueprint.live_by_address("dispute")
@for_students
def _duel_view(rest: str) -> LiveView | None:
    with looking() as room:
        exists = _are_numbers(rest) and 1 <= int(rest) <= len(room[Game].duels)
    return LiveView(partial(_duel_parts, int(rest)), interval_s=REDRAW_S) if exists else None


def _are_numbers(*texts: str) -> bool:
    return all(text.isdecimal() and len(text) < 10 for text in texts)


@blueprint.get("/duels")
@for_students
def list_page() -> str:
    show = request.args.get("show", "")
    player, before = (request.args.get(name, "") for name in ("player", "before"))
    wanted = Filter(
        show if show in KINDS else "all",
        *(int(it) if _are_numbers(it) else 0 for it in (player, before)),
    )
    with looking() as room:
        players = roster(room[Game])
    parts = _list_parts(wanted)
    return render_template("duels/disputes/list.html", parts=parts, wanted=wanted, players=players)


@blueprint.get("/duels/<int:duel_id>")
@for_students
def duel_page(duel_id: int) -> str:
    return render_template("duels/disputes/page.html", parts=_duel_parts(duel_id), duel_id=duel_id)


def _list_parts(wanted: Filter) -> dict[str, str]:
    with looking() as room:
        game = room[Game]
        theirs = [it for it in game.duels if not wanted.player or _took_part(wanted.player, it)]
        found = [
            duel
            for duel in filter(KINDS[wanted.show], reversed(theirs))
            if not wanted.before or duel.id < wanted.before
        ]
        data = {
            "counts": {name: sum(map(test, theirs)) for name, test in KINDS.items()},
            "duels": [page_views.duel(game, it) for it in found[:PAGE_LENGTH]],
            "more": len(found) > PAGE_LENGTH,
        }
    return draw_parts("duels/disputes", ("kinds", "found"), wanted=wanted, **data)


def _took_part(player: int, duel: LoggedDuel) -> bool:
    thief = duel.outcome.thief
    return player in duel.outcome.duellists or bool(thief and thief.id == player)


def _duel_parts(duel_id: int) -> dict[str, str]:
    with looking() as room:
        game = room[Game]
        duel = game.duel(duel_id)
        ruleset, names = rules_then(game, duel), game.names
        bare = replace(duel, void=False, held=None, late=False, flags=[], earlier=[], level_ups={})
        data = {
            "duel": page_views.duel(game, duel),
            "needs_review": duel.needs_review,
            "title": patch_title(ruleset.title),
            "rules": [describe(rule, ruleset, names) for rule in ruleset.rules.values()],
            "earlier": [page_views.duel(game, replace(bare, outcome=it)) for it in duel.earlier],
            # For a moderator who did not make the correction, or has closed what it said.
            "ruled": duel.rulings[-1] if duel.rulings else None,
            "hand_back": chip_words(game, duel),
            "if_void": hand_back_words(game, hand_backs.between(duel.outcome.gains, {})),
        }
    return draw_parts("duels/disputes", ("case",), **data)
