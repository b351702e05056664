"""Changes to who sits where, which phones and moderators both make. Call inside ``changing()``."""

import secrets

from hub.core.people.identity import Identity
from hub.core.room import Room
from hub.games.wiki import commands
from hub.games.wiki.matches import Match

BOT_NAMES = ("Typo Bot", "Stub Bot", "Cite Bot", "Link Bot", "Undo Bot", "Talk Bot", "Diff Bot")


def add_bot(room: Room, match: Match) -> None:
    """It has no key, so no phone can ever sit there."""
    taken = {sitter.name for sitter in match.sitters}
    name = next((it for it in BOT_NAMES if it not in taken), BOT_NAMES[0])
    room.record(commands.sit(match, name, Identity(""), bot=True))


def deal(room: Room, match: Match) -> None:
    room.record(commands.deal(match, secrets.token_hex(16)))
