"""Routes for card games. They give only what the whole room may know."""

from hub.games.wiki import commands, views
from hub.games.wiki.changes import SettingsBody, change_settings, delete_card_game, open_on_phones
from hub.games.wiki.matches import Matches
from hub.games.wiki.rules.settings import Settings
from hub.games.wiki.views import CardGame
from hub.view import View
from hub.web.api.routes import Api, Created
from hub.web.context import changing, hub, looking

blueprint = Api("wiki", __name__, "/wiki")


class DeletedCardGame(View):
    deleted: int


@blueprint.get("/games")
def list_games() -> list[CardGame]:
    """List card games."""
    with looking() as room:
        return [views.game(match) for match in room[Matches].all.values()]


@blueprint.post("/games")
def open_game() -> Created[CardGame]:
    """Open a card game on phones."""
    with changing() as room:
        return Created(views.game(open_on_phones(room)))


@blueprint.post("/games/<int:number>/call-off")
def call_off(number: int) -> CardGame:
    """End a card game with no winner."""
    with changing() as room:
        match = room[Matches].numbered(number)
        room.record(commands.call_off(match))
        return views.game(match)


@blueprint.post("/games/<int:number>/delete")
def delete(number: int) -> DeletedCardGame:
    """Erase a card game that is over."""
    delete_card_game(hub().room, number)
    return DeletedCardGame(deleted=number)


@blueprint.get("/settings")
def get_settings() -> Settings:
    """Read the card game's settings."""
    with looking() as room:
        return views.settings(room[Matches].settings)


@blueprint.post("/settings")
def set_settings(body: SettingsBody) -> Settings:
    """Change those of the card game's settings that are named."""
    with changing() as room:
        return change_settings(room, body)
