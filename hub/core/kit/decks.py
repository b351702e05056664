"""The kit's tagged cards, counted against the deck that the card game's settings ask for."""

from collections import Counter

from hub.core.kit.state import Kit
from hub.core.kit.tags import FACES, Face
from hub.games.wiki.rules.cards import CAST
from hub.games.wiki.rules.settings import Settings


def one_deck(settings: Settings) -> Counter[Face]:
    """With the role cards for the largest game."""
    wanted = Counter[Face](CAST)
    for card, copies in settings.deck.items():
        wanted[card] = copies
    return wanted


def enrolled(kit: Kit) -> Counter[Face]:
    return Counter(tag.card for tag in kit.real_tags if tag.card)


def whole_decks(kit: Kit, settings: Settings) -> int:
    have = enrolled(kit)
    return min(have[face] // copies for face, copies in one_deck(settings).items() if copies)


def next_short(kit: Kit, settings: Settings, decks: int, after: Face | None = None) -> Face | None:
    """The next face, going round, of which there are too few for so many decks."""
    have, wanted, faces = enrolled(kit), one_deck(settings), [*FACES]
    if after:
        faces = faces[faces.index(after) + 1 :] + faces[: faces.index(after)]
    return next((face for face in faces if have[face] < wanted[face] * decks), None)
