"""Changes that the pages and the API both make."""

from dataclasses import replace

from pydantic import ConfigDict, Field

from hub.core.log.schema import match_stream
from hub.core.log.upkeep import erase
from hub.core.room import Room
from hub.errors import NotNow
from hub.games.wiki import commands, views
from hub.games.wiki.matches import NAME, Match, Matches
from hub.games.wiki.rules.cards import Card
from hub.games.wiki.rules.settings import Settings
from hub.web.api.bodies import Body
from hub.words import _


class SettingsBody(Body):
    """Whatever is left out stays as it is, so a misspelling must not pass for that.

    Counts in `deck` turn `fair_deck` off, unless that is given too.
    """

    model_config = ConfigDict(extra="forbid")

    deck: dict[Card, int] = Field(default_factory=dict)
    answer_s: float | None = None
    whole_table_war: bool | None = None
    rescue: bool | None = None
    turn_s: float | None = None
    fair_deck: bool | None = None


def change_settings(room: Room, given: SettingsBody) -> Settings:
    old = room[Matches].settings
    changes = given.model_dump(include=set(SettingsBody.model_fields), exclude_none=True)
    changes["deck"] = old.deck | given.deck
    if given.deck:
        changes.setdefault("fair_deck", False)
    room.record(commands.set_settings(replace(old, **changes)))
    return views.settings(room[Matches].settings)


def open_on_phones(room: Room, after: int | None = None) -> Match:
    opened = commands.open_match(room[Matches], None, room.kit.game_id, after)
    room.record(opened)
    return room[Matches].numbered(opened.match)


def delete_card_game(room: Room, number: int) -> None:
    """Unlike the others, it takes the room's lock itself."""

    def streams() -> list[str]:
        if not room[Matches].numbered(number).is_over:
            raise NotNow("card_game_open", _("That card game is still open; call it off first."))
        return [match_stream(NAME, number)]

    erase(room, streams)
