"""Changes to who sits where, which phones and moderators both make. Call inside ``changing()``."""

import secrets
from dataclasses import replace

from hub.core.people.identity import Identity
from hub.core.people.phones import Phone
from hub.core.room import Room
from hub.errors import NotNow
from hub.games.wiki import commands
from hub.games.wiki.matches import Match, Sitter, WikiSeated
from hub.words import _

BOT_NAMES = ("Typo Bot", "Stub Bot", "Cite Bot", "Link Bot", "Undo Bot", "Talk Bot", "Diff Bot")


def add_bot(room: Room, match: Match) -> None:
    """It has no key, so no phone can ever sit there."""
    taken = {sitter.name for sitter in match.sitters}
    name = next((it for it in BOT_NAMES if it not in taken), BOT_NAMES[0])
    room.record(commands.sit(match, name, Identity(""), bot=True))


def deal(room: Room, match: Match) -> None:
    room.record(commands.deal(match, secrets.token_hex(16)))


def hand_over(
    room: Room, match: Match, seat: int, *, bot: bool, phone: Phone | None = None
) -> None:
    """To a bot, back from one, or to one ``phone`` alone, since their last may be lost."""
    sitter = person_in(match, seat)
    if phone:
        sitter = replace(sitter, key=phone.guest_key, person=None)
    room.record(WikiSeated(match.id, seat, replace(sitter, bot=bot)))


def person_in(match: Match, seat: int) -> Sitter:
    sitter = commands.sitter_in(match, seat)
    if match.is_over:
        raise NotNow("card_game_over", _("This game is over; start another."))
    if not sitter.key:
        raise NotNow("seat_is_a_bot", _("That seat has always been a bot's; choose a person's."))
    return sitter
