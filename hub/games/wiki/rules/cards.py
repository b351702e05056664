"""The seventeen cards and the four roles, as they are printed. Show their words with ``_``."""

from dataclasses import dataclass
from typing import Literal

from hub.messages import Phrase
from hub.words import N_

Card = Literal[
    "block",
    "unblock",
    "rfa",
    "hack_account",
    "vandalize",
    "wheel_war",
    "broken_bot",
    "new_feature",
    "good_article",
    "auto_block",
    "featured_article",
    "checkuser",
    "sock_puppet",
    "cabal_member",
    "wiki_vacation",
    "developers",
    "strong_password",
]
Role = Literal["founder", "admin", "vandal", "rogue"]
Winner = Literal["founder", "vandals", "rogue"]


@dataclass(frozen=True)
class Face:
    """``stays`` is how many may lie in front of one player; a card with 0 is used once."""

    title: str
    count: int
    effect: str
    aimed: bool = False
    stays: int = 0


CARDS: dict[Card, Face] = {
    "block": Face(
        N_("Block"),
        25,
        N_("Attack a player: they unblock or lose a point. One attack a turn."),
        aimed=True,
    ),
    "unblock": Face(N_("Unblock"), 12, N_("Stop an attack or an auto block. Only as an answer.")),
    "rfa": Face(N_("RfA"), 6, N_("Win back a lost point. Not with only two players left.")),
    "hack_account": Face(
        N_("Hack account"), 4, N_("Take a card in play, or a random one from a hand."), aimed=True
    ),
    "vandalize": Face(
        N_("Vandalize"),
        4,
        N_("Throw away another player's card in play, or a random one from their hand."),
        aimed=True,
    ),
    "wheel_war": Face(
        N_("Wheel war"),
        3,
        N_("Trade blocks, your target first. The first to stop loses a point."),
        aimed=True,
    ),
    "broken_bot": Face(N_("Broken bot"), 2, N_("Everyone else gives up a block or loses a point.")),
    "new_feature": Face(
        N_("New feature"), 2, N_("Turn up a card for each player. All take one, you first.")
    ),
    "good_article": Face(N_("Good article"), 2, N_("Draw two cards.")),
    "auto_block": Face(
        N_("Auto block"), 1, N_("Everyone else gives up an unblock or loses a point.")
    ),
    "featured_article": Face(N_("Featured article"), 1, N_("Draw three cards.")),
    "checkuser": Face(
        N_("Checkuser"), 3, N_("Peek at two random cards in a player's hand."), aimed=True
    ),
    "sock_puppet": Face(
        N_("Sock-puppet"), 5, N_("One more attack each turn. Up to three."), stays=3
    ),
    "cabal_member": Face(
        N_("Cabal member"),
        3,
        N_("An attack on you takes two blocks, except from the cabal."),
        stays=1,
    ),
    "wiki_vacation": Face(
        N_("Wiki-vacation"),
        3,
        N_("Lay it before another player, who draws one card fewer each turn."),
        aimed=True,
        stays=1,
    ),
    "developers": Face(N_("Developers"), 2, N_("Draw one card more each turn."), stays=1),
    "strong_password": Face(N_("Strong password"), 2, N_("Nobody can hack your account."), stays=1),
}
# For use as a value of another message, so that it too is in the reader's language.
TITLES = {card: Phrase("card_" + card, face.title)() for card, face in CARDS.items()}


@dataclass(frozen=True)
class RoleFace:
    title: str
    goal: str
    points: int
    wins_with: Winner


ROLES: dict[Role, RoleFace] = {
    "founder": RoleFace(
        N_("Founder"), N_("Put out every vandal and the rogue admin."), 5, "founder"
    ),
    "admin": RoleFace(N_("Admin"), N_("Keep the founder in. You win if they do."), 4, "founder"),
    "vandal": RoleFace(N_("Vandal"), N_("Put the founder out."), 4, "vandals"),
    "rogue": RoleFace(
        N_("Rogue admin"), N_("Be the last one in: put the founder out last."), 4, "rogue"
    ),
}

FEWEST_PLAYERS, MOST_PLAYERS = 4, 7
# A game of n players uses the first n.
CAST: tuple[Role, ...] = ("founder", "rogue", "vandal", "vandal", "admin", "vandal", "admin")
