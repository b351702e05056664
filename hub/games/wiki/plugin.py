"""The wiki card game, as one object for the core."""

from pathlib import Path

from hub.core.plugins import Plugin
from hub.core.room import Room
from hub.games.wiki import api, pages
from hub.games.wiki.deck import pages as deck_pages
from hub.games.wiki.deck.tagged import DECK
from hub.games.wiki.matches import NAME, Matches, WikiEvent
from hub.games.wiki.phones.dealer import Dealer
from hub.games.wiki.streams import STREAMS
from hub.games.wiki.table import api as table_api
from hub.games.wiki.table.job import CardTable
from hub.games.wiki.virtual_table import pages as virtual_pages
from hub.web.navigation import Link
from hub.words import N_, count


def _summary(room: Room) -> str:
    return count(len(room[Matches].all), "card game") if room[Matches].all else ""


def _names(room: Room) -> list[str]:
    return [it.name for match in room[Matches].all.values() for it in match.sitters]


def _has_guest(room: Room, key: str) -> bool:
    """A match that is still on outlasts the room's game, and so does a seat in it."""
    return any(
        any(it.key == key for it in match.sitters)
        for match in room[Matches].all.values()
        if not match.called_off and (match.during == room.kit.game_id or not match.is_over)
    )


plugin = Plugin(
    name=NAME,
    folder=Path(__file__).parent,
    events=WikiEvent,
    state=lambda people: Matches(),
    jobs=[CardTable],
    timers=[Dealer],
    routes=[api.blueprint, table_api.blueprint, pages.blueprint, deck_pages.blueprint],
    menu=[Link(N_("Wiki card game"), "/wiki", 400, needs="phones")],
    streams=STREAMS,
    way_back=pages.way_back,
    deck=DECK,
    virtual_routes=[virtual_pages.blueprint],
    prefixed=False,
    summary=_summary,
    report=lambda room: {"settings": {"card_game": room[Matches].settings}},
    names=_names,
    has_guest=_has_guest,
)
