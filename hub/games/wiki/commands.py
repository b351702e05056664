"""Commands on card games. Each returns an event, or raises and changes nothing."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import replace

from hub.core.people.identity import Identity
from hub.errors import NotFound, NotNow
from hub.games.wiki import matches
from hub.games.wiki.matches import Match, Matches, Sitter
from hub.games.wiki.rules import engine
from hub.games.wiki.rules.cards import MOST_PLAYERS, Role
from hub.games.wiki.rules.settings import Settings, check
from hub.games.wiki.rules.state import Move, State
from hub.messages import Phrase
from hub.words import _, one_line

MAX_OPEN = 50
MAX_NAME = 60

# A table keeps its last refusal to show later, so these are messages.
TOO_MANY_OPEN = Phrase("too_many_card_games", "%(most)s card games are open; call one off first.")
FULL = Phrase("card_game_full", "This game has its %(most)s players; join another.")
NOT_DEALT = Phrase("not_dealt", "The cards are not dealt yet; start the game first.")
MOVE_STANDS = Phrase(
    "move_stands", "A move by phone may have shown secret cards, so it stands; play on."
)
NO_MOVE_MADE = Phrase("no_move_to_undo", "No move has been made; there is nothing to undo.")
OVER_ALREADY = Phrase("card_game_over_already", "This game is over already; start another.")
NO_SUCH_SEAT = Phrase("no_such_seat", "This game has no seat %(seat)s; check its players.")
CALLED_OFF = Phrase("card_game_called_off", "This game was called off; start another.")
BEGUN = Phrase("card_game_begun", "This game has begun; join the next one.")


def set_settings(settings: Settings) -> matches.WikiSettingsSet:
    check(settings)
    return matches.WikiSettingsSet(settings)


def open_match(
    wiki: Matches, table: str | None, during: str, after: int | None = None
) -> matches.WikiOpened:
    if sum(not it.is_over for it in wiki.all.values()) >= MAX_OPEN:
        raise NotNow.of(TOO_MANY_OPEN(most=MAX_OPEN))
    return matches.WikiOpened(wiki.last_number + 1, table, during, after)


def sit(match: Match, name: str, who: Identity, bot: bool = False) -> matches.WikiSeated:
    _in_lobby(match)
    if len(match.sitters) >= MOST_PLAYERS:
        raise NotNow.of(FULL(most=MOST_PLAYERS))
    sitter = Sitter(one_line(name, _("name"), MAX_NAME), who.key, bot, who.person, match.changes)
    return matches.WikiSeated(match.id, len(match.sitters), sitter)


def reseat(match: Match, seat: int, who: Identity) -> matches.WikiSeated:
    """Gives a seat to another phone or badge alone, since its last may be lost."""
    old = person_in(match, seat)
    new = replace(old, key=who.key, bot=False, person=who.person, since=match.changes)
    return matches.WikiSeated(match.id, seat, new)


def hand_over(match: Match, seat: int, *, bot: bool) -> matches.WikiSeated:
    """To a bot, or back from one."""
    return matches.WikiSeated(match.id, seat, replace(person_in(match, seat), bot=bot))


def unseat(match: Match, seat: int) -> matches.WikiUnseated:
    _in_lobby(match)
    sitter_in(match, seat)
    return matches.WikiUnseated(match.id, seat)


def deal(match: Match, seed: str) -> matches.WikiDealt:
    """Whoever knows ``seed`` knows every card, so take it from ``secrets``."""
    _in_lobby(match)
    state, facts = engine.deal(len(match.sitters), seed, match.settings)
    return matches.WikiDealt(match.id, match.settings, state, tuple(facts))


def referee(match: Match, roles: Sequence[Role]) -> matches.WikiDealt:
    _in_lobby(match)
    state, facts = engine.referee(roles, match.settings)
    return matches.WikiDealt(match.id, match.settings, state, tuple(facts))


def move(match: Match, seat: int, wanted: Move) -> matches.WikiMoved:
    state = _copy_to_play_on(match)
    facts = engine.play(state, seat, wanted)
    return matches.WikiMoved(match.id, state, tuple(facts))


def skip(match: Match) -> matches.WikiMoved:
    """Ends the turn of whoever it waits for, or passes for them."""
    state = _copy_to_play_on(match)
    if state.waiting_on is None:
        raise NotNow.of(OVER_ALREADY())
    facts = engine.skip(state, state.waiting_on)
    return matches.WikiMoved(match.id, state, tuple(facts))


def undo(match: Match) -> matches.WikiUndone:
    _not_called_off(match)
    if match.table is None:
        raise NotNow.of(MOVE_STANDS())
    if not match.steps:
        raise NotNow.of(NO_MOVE_MADE())
    return matches.WikiUndone(match.id)


def call_off(match: Match) -> matches.WikiCalledOff:
    if match.is_over:
        raise NotNow.of(OVER_ALREADY())
    return matches.WikiCalledOff(match.id)


def sitter_in(match: Match, seat: int) -> Sitter:
    if not 0 <= seat < len(match.sitters):
        raise NotFound.of(NO_SUCH_SEAT(seat=seat))
    return match.sitters[seat]


def person_in(match: Match, seat: int) -> Sitter:
    sitter = sitter_in(match, seat)
    if match.is_over:
        raise NotNow("card_game_over", _("This game is over; start another."))
    if not sitter.key:
        raise NotNow("seat_is_a_bot", _("That seat has always been a bot's; choose a person's."))
    return sitter


def _copy_to_play_on(match: Match) -> State:
    _not_called_off(match)
    if match.state is None:
        raise NotNow.of(NOT_DEALT())
    return deepcopy(match.state)


def _not_called_off(match: Match) -> None:
    if match.called_off:
        raise NotNow.of(CALLED_OFF())


def _in_lobby(match: Match) -> None:
    _not_called_off(match)
    if match.steps:
        raise NotNow.of(BEGUN())
