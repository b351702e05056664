"""What people must do to make the deck out of a box of real cards."""

from hub.games.wiki.rules.cards import CARDS, Card
from hub.games.wiki.rules.decks import SIZES, beyond
from hub.games.wiki.rules.settings import Settings
from hub.words import _, listed


def counted(cards: dict[Card, int]) -> str:
    each = (
        _("%(count)s \u00d7 %(card)s", count=n, card=_(CARDS[it].title)) for it, n in cards.items()
    )
    return listed([*each])


def leaving_out(settings: Settings, players: int) -> str | None:
    if not (spare := beyond(settings.box, settings.deck_for(players))):
        return None
    return _(
        "With %(players)s players, leave out %(cards)s.", players=players, cards=counted(spare)
    )


def fair_guide() -> list[str]:
    return [*filter(None, (leaving_out(Settings(fair_deck=True), it) for it in SIZES))]
