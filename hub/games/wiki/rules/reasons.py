"""Why a move is refused. All are made at import, since a simulation meets millions of them."""

from hub.games.wiki.rules.cards import CARDS, TITLES, Card
from hub.messages import Message, Phrase


def _by_card(phrase: Phrase) -> dict[Card, Message]:
    return {card: phrase(card=title) for card, title in TITLES.items()}


GAME_OVER = Phrase("card_game_over", "The game is over; start another.")()
YOU_ARE_OUT = Phrase("seat_is_out", "You are out of this game; wait for the next.")()
NOT_YOUR_MOVE = Phrase("not_your_move", "It is not your move; wait until you are asked.")()
MUST_PICK = Phrase("must_pick", "A new feature is on offer; take one of its cards.")()
MUST_DISCARD = Phrase("must_discard", "You hold more cards than points; discard one.")()
MUST_PLAY = Phrase("must_play_or_end", "It is your turn; play a card, or end the turn.")()
ONLY_AN_ANSWER = Phrase(
    "only_an_answer", "Unblock is only an answer; keep it until you are attacked."
)()
TWO_LEFT = Phrase(
    "two_players_left", "RfA cannot be played with two players left; choose another card."
)()
POINTS_FULL = Phrase("points_full", "You have all your points; keep the RfA for later.")()
NO_ATTACK_LEFT = Phrase(
    "no_attack_left", "You have no attack left this turn; play another card, or end the turn."
)()
TARGET_IS_OUT = Phrase("target_is_out", "That player is out; choose another.")()
AIMED_AT_SELF = Phrase("aimed_at_self", "You cannot aim that at yourself; choose another player.")()
IN_THE_CABAL = Phrase(
    "target_in_cabal", "A cabal member takes two blocks at once; choose another player."
)()
ON_VACATION = Phrase("target_on_vacation", "That player is on vacation already; choose another.")()
HAS_PASSWORD = Phrase(
    "target_has_password", "A strong password stops every hack; choose another player."
)()
HAND_EMPTY = Phrase(
    "target_hand_empty", "That player's hand is empty; choose a card in play, or another player."
)()

_NOTHING_TO_TAKE = Phrase(
    "nothing_to_take", "Nobody has a card that this can take; keep it for later."
)()
# The other aimed cards always have a target.
NO_TARGET: dict[Card, Message] = {
    "block": Phrase(
        "all_in_cabal", "Everyone else is in the cabal; an attack on them takes two blocks."
    )(),
    "wiki_vacation": Phrase(
        "all_on_vacation", "Everyone else is on vacation already; keep it for later."
    )(),
    "hack_account": _NOTHING_TO_TAKE,
    "vandalize": _NOTHING_TO_TAKE,
}
WRONG_ANSWER = _by_card(Phrase("not_the_answer", "Only %(card)s answers this; play it, or pass."))
NOT_HELD = _by_card(Phrase("card_not_held", "You hold no %(card)s; choose a card in your hand."))
TAKES_NOTHING = _by_card(Phrase("card_takes_nothing", "%(card)s takes no card in play; name none."))
NOT_AIMED = _by_card(Phrase("card_not_aimed", "%(card)s has no target; play it by itself."))
NEEDS_TARGET = _by_card(Phrase("card_needs_target", "%(card)s needs a target; choose a player."))
NOT_IN_PLAY = _by_card(
    Phrase("card_not_in_play", "That player has no %(card)s in play; choose another card.")
)
_MOST_IN_PLAY = Phrase(
    # Translators: the title has no plural, so write the number as "3 x".
    "most_in_play",
    "You have %(most)s %(card)s in play, the most allowed; keep this one.",
)
MOST_IN_PLAY = {card: _MOST_IN_PLAY(most=it.stays, card=TITLES[card]) for card, it in CARDS.items()}
