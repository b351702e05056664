"""The deck as the kit knows it, and which card or role a tag is."""

from collections import Counter

from hub.core.kit.decks import Deck
from hub.core.kit.tags import Tag
from hub.games.wiki.matches import Matches
from hub.games.wiki.rules.cards import CARDS, CAST, ROLES, Card, Role
from hub.games.wiki.rules.settings import Settings
from hub.words import N_, ngettext


def one_deck(settings: Settings) -> Counter[str]:
    """With the role cards for the largest game."""
    return Counter[str]([*Counter(settings.box).elements(), *CAST])


def card_of(tag: Tag) -> Card | None:
    return next((card for card in CARDS if card == tag.card), None)


def role_of(tag: Tag) -> Role | None:
    return next((role for role in ROLES if role == tag.card), None)


DECK = Deck(
    name=N_("Wiki deck"),
    noun=lambda num: ngettext("wiki card", "wiki cards", num),
    faces={
        **{card: it.title for card, it in CARDS.items()},
        **{role: it.title for role, it in ROLES.items()},
    },
    wanted=lambda room: one_deck(room[Matches].settings),
    template="wiki/deck.html",
    stylesheet="wiki-cards.css",
)
