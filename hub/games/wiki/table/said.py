"""What a card table keeps to show: why it refused a tap, or which tap it undid."""

from hub.games.wiki.rules.cards import TITLES
from hub.games.wiki.table.taps import Tap
from hub.messages import Message, Phrase

UNKNOWN_TAG = Phrase("tag_not_in_kit", "That tag is not in the kit; ask a moderator to enrol it.")
CHIP = Phrase("chip_at_card_table", "This table is playing cards; take chips to another.")
NO_GAME = Phrase(
    "no_card_game_at_table", "No game is being played; tap a badge to take the first seat."
)
NOTHING_TAPPED = Phrase(
    "no_tap_to_undo", "Nothing has been tapped in this game; there is nothing to undo."
)
REFUSED = Phrase("tap_refused", "That tap cannot be taken; ask a moderator.")

# Before the deal.
ROLE_BEFORE_BADGE = Phrase(
    "role_before_badge", "A role card follows its owner's badge; tap the badge first."
)
ROLE_TAKEN = Phrase("role_card_taken", "That very card was tapped for another seat; tap your own.")
NOT_STARTED = Phrase(
    "card_before_start", "The game has not started; tap only badges and role cards."
)
ROLE_OWED = Phrase("role_card_owed", "A seat has no role yet; tap its role card first.")
TOO_FEW = Phrase("too_few_seated", "The game needs %(fewest)s players to start; tap another badge.")
REDEAL = Phrase(
    "roles_to_deal_again",
    "Those are not the role cards for %(players)s players; "
    "deal them again, or undo if more are to sit.",
)

# During play.
ROLE_IN_PLAY = Phrase("role_card_in_play", "That is a role card; keep it face down.")
NO_SEAT = Phrase(
    "badge_not_seated", "That badge has no seat in this game; if yours is lost, ask a moderator."
)
TOO_LATE = Phrase("tap_too_late", "The time ran out just before that tap; look again, or undo.")
TAPPED_TWICE = Phrase(
    "card_tapped_twice", "That very card is part of this move already; it counts only once."
)
SPENT = Phrase("card_spent", "That very card has just been played; leave it with the discards.")
LIES_IN_PLAY = Phrase(
    "card_lies_in_play", "That card lies in play; put it back, and play one from your hand."
)
NOT_ASKED = Phrase("badge_not_asked", "That player is not being asked; wait for the one who is.")
OUT_OF_TURN = Phrase(
    "badge_out_of_turn", "That player does not have the turn; to aim at them, tap the card first."
)
ONE_BLOCK = Phrase(
    "one_block_only", "That player takes only one block; aim at a cabal member, or undo a block."
)
SECOND_BLOCK = Phrase(
    "second_block_owed", "A cabal member takes two blocks; tap a second, or another badge."
)
LIES_ELSEWHERE = Phrase(
    "card_lies_elsewhere", "That card lies before another player; tap one of the target's."
)
OWN_VACATION = Phrase(
    "own_vacation_only", "You can hack only your own Wiki-vacation; tap that card, or undo."
)
NO_TARGET = Phrase("nobody_to_aim_at", "%(card)s can be aimed at nobody now; play another card.")
TARGET_OWED = Phrase("target_owed", "%(card)s still needs its target; tap a badge, or undo.")

BADGE_UNDONE = Phrase("badge_tap_undone", "Undone: a badge.")
CARD_UNDONE = Phrase("card_tap_undone", "Undone: %(card)s.")
ROLE_UNDONE = Phrase("role_tap_undone", "Undone: a role card.")
SILENCE_UNDONE = Phrase("silence_undone", "Undone: a pass by silence.")
SKIP_UNDONE = Phrase("skip_undone", "Undone: a turn that was cut short.")


def undone(tap: Tap) -> Message:
    if tap.card:
        return CARD_UNDONE(card=TITLES[tap.card])
    phrases = {"role": ROLE_UNDONE, "silence": SILENCE_UNDONE, "skip": SKIP_UNDONE}
    return phrases.get(tap.kind, BADGE_UNDONE)()
