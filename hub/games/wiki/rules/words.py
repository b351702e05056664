"""A game's facts as sentences. Give it only facts that ``sight.told`` has passed."""

from collections.abc import Sequence
from typing import assert_never

from hub.games.wiki.rules.cards import CARDS, ROLES, Winner
from hub.games.wiki.rules.state import Fact
from hub.words import N_, _, listed, ngettext

WINNERS: dict[Winner, str] = {
    "founder": N_("The founder's side wins"),
    "vandals": N_("The vandals win"),
    "rogue": N_("The rogue admin wins"),
}
DEAL = N_("Everyone draws as many cards as they have points.")
DEAL_UNDONE = N_("Everyone puts their hand back in the deck.")


def sentence(fact: Fact, names: Sequence[str]) -> str:
    """With real cards, the same sentence tells people what to do."""
    who, other, num = _name(fact.seat, names), _name(fact.target, names), fact.count
    titles = [_(CARDS[card].title) for card in fact.cards]
    # Each redraw tells hundreds of facts, and few have cards enough for the cost of a list.
    cards = listed(titles, "unit") if len(titles) > 1 else "".join(titles)
    match fact.kind:
        case "turn":
            return _("%(who)s has the turn.", who=who)
        case "drew":
            if cards:
                return ngettext(
                    "%(who)s draws %(num)s card: %(cards)s.",
                    "%(who)s draws %(num)s cards: %(cards)s.",
                    num,
                    who=who,
                    cards=cards,
                )
            return ngettext(
                "%(who)s draws %(num)s card.", "%(who)s draws %(num)s cards.", num, who=who
            )
        case "played":
            if other:
                return _("%(who)s plays %(cards)s on %(other)s.", who=who, cards=cards, other=other)
            # Translators: a card's title is a name. Quote it in every sentence, with no article.
            return _("%(who)s plays %(cards)s.", who=who, cards=cards)
        case "answered":
            return _("%(who)s answers with %(card)s.", who=who, card=cards)
        case "passed":
            return _("%(who)s passes.", who=who)
        case "skipped":
            return _("%(who)s's turn is cut short.", who=who)
        case "hit":
            return _("%(who)s loses a point.", who=who)
        case "healed":
            return _("%(who)s wins back a point.", who=who)
        case "stole":
            if not fact.seen_by:
                return _("%(who)s takes %(other)s's %(card)s.", who=who, other=other, card=cards)
            if cards:
                return _(
                    "%(who)s takes a random card from %(other)s's hand: %(card)s.",
                    who=who,
                    other=other,
                    card=cards,
                )
            return _("%(who)s takes a random card from %(other)s's hand.", who=who, other=other)
        case "destroyed":
            if cards:
                return _(
                    "%(who)s throws away %(other)s's %(card)s.", who=who, other=other, card=cards
                )
            return _(
                "%(who)s throws away a random card from %(other)s's hand.", who=who, other=other
            )
        case "peeked":
            if cards:
                return ngettext(
                    "%(other)s shows %(who)s %(num)s random card: %(cards)s.",
                    "%(other)s shows %(who)s %(num)s random cards: %(cards)s.",
                    num,
                    who=who,
                    other=other,
                    cards=cards,
                )
            return ngettext(
                "%(other)s shows %(who)s %(num)s random card.",
                "%(other)s shows %(who)s %(num)s random cards.",
                num,
                who=who,
                other=other,
            )
        case "offered":
            if cards:
                return ngettext(
                    "%(who)s turns up %(num)s card: %(cards)s. Each takes one, %(who)s first.",
                    "%(who)s turns up %(num)s cards: %(cards)s. Each takes one, %(who)s first.",
                    num,
                    who=who,
                    cards=cards,
                )
            return ngettext(
                "%(who)s turns up %(num)s card. Each takes one, %(who)s first.",
                "%(who)s turns up %(num)s cards. Each takes one, %(who)s first.",
                num,
                who=who,
            )
        case "picked":
            return _("%(who)s takes %(card)s.", who=who, card=cards)
        case "discarded":
            if cards:
                return _("%(who)s discards %(card)s.", who=who, card=cards)
            return ngettext(
                "%(who)s keeps %(num)s card at most.",
                "%(who)s keeps %(num)s cards at most.",
                num,
                who=who,
            )
        case "out":
            role = _(ROLES[fact.role].title) if fact.role else ""
            return _("%(who)s (%(role)s) is out, and discards everything.", who=who, role=role)
        case "stripped":
            return _("%(who)s has put out an admin, and discards everything.", who=who)
        case "reshuffled":
            return _("The discards are shuffled into a new deck.")
        case "won":
            return _("The game is over.")
        case _:
            assert_never(fact.kind)


def put_back(fact: Fact, names: Sequence[str]) -> str | None:
    """What people do with real cards once this fact is undone, or None if it moved no card."""
    who, other = _name(fact.seat, names), _name(fact.target, names)
    cards = listed([_(CARDS[card].title) for card in fact.cards], "unit")
    match fact.kind:
        case "drew":
            return ngettext(
                "%(who)s puts %(num)s card back on the deck.",
                "%(who)s puts %(num)s cards back on the deck.",
                fact.count,
                who=who,
            )
        case "played" | "answered":
            return _("%(who)s takes back %(cards)s.", who=who, cards=cards)
        case "stole" | "destroyed" if cards:
            return _("%(card)s goes back in play before %(other)s.", card=cards, other=other)
        case "stole":
            return _("%(who)s gives the card back to %(other)s.", who=who, other=other)
        case "destroyed":
            return _("%(other)s takes back the card that was thrown away.", other=other)
        case "offered":
            return _("Everyone puts their card from the new feature back on the deck.")
        case "discarded":
            return _("%(who)s takes back any discards.", who=who)
        case "out" | "stripped":
            return _("%(who)s takes back their hand and their cards in play.", who=who)
        case _:
            return None


def _name(seat: int | None, names: Sequence[str]) -> str:
    """Isolated, so that a right-to-left name cannot reorder the words around it."""
    return "" if seat is None else f"\u2068{names[seat]}\u2069"
