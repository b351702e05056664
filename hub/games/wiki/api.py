"""Routes for card games. They give only what the whole room may know."""

from dataclasses import replace

from flask import Blueprint
from flask.typing import ResponseReturnValue
from pydantic import ConfigDict, Field

from hub.core.log.archive import erase
from hub.core.log.schema import match_stream
from hub.core.room import Room
from hub.errors import NotNow
from hub.games.wiki import commands, views
from hub.games.wiki.matches import NAME, Match, Matches
from hub.games.wiki.rules.cards import Card
from hub.games.wiki.table import api as card_tables
from hub.untyped import Untyped
from hub.web.api.bodies import Body, body
from hub.web.context import changing, hub, looking

blueprint = Blueprint("wiki", __name__, url_prefix="/wiki")
blueprint.register_blueprint(card_tables.blueprint)


class SettingsBody(Body):
    """Whatever is left out stays as it is, so a misspelling must not pass for that."""

    model_config = ConfigDict(extra="forbid")

    deck: dict[Card, int] = Field(default_factory=dict)
    answer_s: float | None = None
    whole_table_war: bool | None = None
    rescue: bool | None = None


def open_on_phones(room: Room) -> Match:
    opened = commands.open_match(room[Matches], None, room.kit.game_id)
    room.record(opened)
    return room[Matches].numbered(opened.match)


def change_settings(given: SettingsBody) -> Untyped:
    with changing() as room:
        old = room[Matches].settings
        changes = given.model_dump(exclude_none=True)
        changes["deck"] = old.deck | given.deck
        room.record(commands.set_settings(replace(old, **changes)))
        return views.settings(room[Matches].settings)


@blueprint.get("/games")
def list_games() -> ResponseReturnValue:
    with looking() as room:
        return [views.game(match) for match in room[Matches].all.values()]


@blueprint.post("/games")
def open_game() -> ResponseReturnValue:
    with changing() as room:
        return views.game(open_on_phones(room)), 201


@blueprint.post("/games/<int:number>/call-off")
def call_off(number: int) -> ResponseReturnValue:
    with changing() as room:
        match = room[Matches].numbered(number)
        room.record(commands.call_off(match))
        return views.game(match)


@blueprint.post("/games/<int:number>/delete")
def delete(number: int) -> ResponseReturnValue:
    delete_card_game(hub().room, number)
    return {"deleted": number}


@blueprint.get("/settings")
def get_settings() -> ResponseReturnValue:
    with looking() as room:
        return views.settings(room[Matches].settings)


@blueprint.post("/settings")
def set_settings() -> ResponseReturnValue:
    return change_settings(body(SettingsBody))


def delete_card_game(room: Room, number: int) -> None:
    def streams() -> list[str]:
        if not room[Matches].numbered(number).is_over:
            raise NotNow("That card game is still open; call it off first.")
        return [match_stream(NAME, number)]

    erase(room, streams)
