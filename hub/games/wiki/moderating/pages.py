"""/wiki, where a moderator runs the card games. It shows no more than the shared screens do."""

import secrets

from flask import jsonify, render_template
from flask.typing import ResponseReturnValue
from pydantic import ConfigDict

from hub.core.people.identity import Identity
from hub.games.wiki import commands, views
from hub.games.wiki.changes import SettingsBody, change_settings
from hub.games.wiki.matches import Match, Matches
from hub.games.wiki.phones import seating, seats
from hub.games.wiki.rules import settings, words
from hub.games.wiki.table import views as card_tables
from hub.web.api.bodies import Body, NameBody
from hub.web.api.routes import Pages
from hub.web.context import changing, hub, looking
from hub.web.live import draw_parts

PARTS = ("open_games", "table_panel", "finished_games")

blueprint = Pages("moderator", __name__)


class HandOverBody(Body):
    bot: bool


class SettingsForm(SettingsBody):
    """A radio button sends its truth as text."""

    model_config = ConfigDict(strict=False)


class ModeratedGame(views.CardGame):
    """``people`` is whether each seat is a person's, even while a bot plays it."""

    step: int
    people: list[bool]


def _moderated(match: Match) -> ModeratedGame:
    people = [bool(it.key) for it in match.sitters]
    return ModeratedGame(**vars(views.game(match)), step=match.changes, people=people)


@blueprint.live("wiki", interval_s=0.3)
def _parts() -> dict[str, str]:
    with looking() as room:
        games = [_moderated(match) for match in room[Matches].all.values()]
        tables = card_tables.panel(room, hub().floor)
    return draw_parts(
        "wiki", PARTS, games=games, tables=tables, verdicts=words.WINNERS, longest=commands.MAX_NAME
    )


@blueprint.get("", strict_slashes=False)
def page() -> ResponseReturnValue:
    return render_template("wiki/moderator.html", parts=_parts())


@blueprint.get("/settings")
def settings_page() -> ResponseReturnValue:
    with looking() as room:
        chosen = views.settings(room[Matches].settings)
    standard = views.settings(settings.Settings())
    return render_template("wiki/settings.html", chosen=chosen, standard=standard, limits=settings)


@blueprint.post("/settings")
def save_settings(body: SettingsForm) -> ResponseReturnValue:
    with changing() as room:
        return jsonify(change_settings(room, body))


@blueprint.post("/<int:number>/moderate/add-bot")
def add_bot(number: int) -> None:
    with changing() as room:
        seating.add_bot(room, seats.on_phones(room, number))


@blueprint.post("/<int:number>/moderate/add-person")
def add_person(number: int, body: NameBody) -> None:
    """No phone has this key, so the seat waits for its code to be scanned."""
    with changing() as room:
        room.record(
            commands.sit(seats.on_phones(room, number), body.name, Identity(secrets.token_hex(16)))
        )


@blueprint.post("/<int:number>/moderate/start")
def start(number: int) -> None:
    with changing() as room:
        seating.deal(room, seats.on_phones(room, number))


@blueprint.post("/<int:number>/moderate/<int:seat>/remove")
def remove(number: int, seat: int, body: seats.StepBody) -> None:
    with changing() as room:
        match = seats.on_phones(room, number)
        body.check(match)
        room.record(commands.unseat(match, seat))


@blueprint.post("/<int:number>/moderate/<int:seat>/hand-over")
def hand_over(number: int, seat: int, body: HandOverBody) -> None:
    with changing() as room:
        seating.hand_over(room, seats.on_phones(room, number), seat, bot=body.bot)


@blueprint.get("/<int:number>/moderate/<int:seat>/code")
def code_page(number: int, seat: int) -> ResponseReturnValue:
    with looking() as room:
        match = seats.on_phones(room, number)
        seating.person_in(match, seat)
        name, code = views.labels(match)[seat], seats.seat_code(match, seat)
    return render_template("wiki/seat_code.html", name=name, path=f"/wiki/{number}/claim/{code}")
