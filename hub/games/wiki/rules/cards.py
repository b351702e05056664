"""The seventeen cards and the four roles, as they are printed."""

from dataclasses import dataclass
from typing import Literal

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
        "Block", 25, "Attack a player: they unblock or lose a point. One attack a turn.", aimed=True
    ),
    "unblock": Face("Unblock", 12, "Stop an attack or an auto block. Only as an answer."),
    "rfa": Face("RfA", 6, "Win back a lost point. Not with only two players left."),
    "hack_account": Face(
        "Hack account", 4, "Take a card in play, or a random one from a hand.", aimed=True
    ),
    "vandalize": Face(
        "Vandalize",
        4,
        "Throw away another player's card in play, or a random one from their hand.",
        aimed=True,
    ),
    "wheel_war": Face(
        "Wheel war",
        3,
        "Trade blocks, your target first. The first to stop loses a point.",
        aimed=True,
    ),
    "broken_bot": Face("Broken bot", 2, "Everyone else gives up a block or loses a point."),
    "new_feature": Face(
        "New feature", 2, "Turn up a card for each player. All take one, you first."
    ),
    "good_article": Face("Good article", 2, "Draw two cards."),
    "auto_block": Face("Auto block", 1, "Everyone else gives up an unblock or loses a point."),
    "featured_article": Face("Featured article", 1, "Draw three cards."),
    "checkuser": Face("Checkuser", 3, "Peek at two random cards in a player's hand.", aimed=True),
    "sock_puppet": Face("Sock-puppet", 5, "One more attack each turn. Up to three.", stays=3),
    "cabal_member": Face(
        "Cabal member", 3, "An attack on you takes two blocks, except from the cabal.", stays=1
    ),
    "wiki_vacation": Face(
        "Wiki-vacation",
        3,
        "Lay it before another player, who draws one card fewer each turn.",
        aimed=True,
        stays=1,
    ),
    "developers": Face("Developers", 2, "Draw one card more each turn.", stays=1),
    "strong_password": Face("Strong password", 2, "Nobody can hack your account.", stays=1),
}


@dataclass(frozen=True)
class RoleFace:
    title: str
    goal: str
    points: int
    wins_with: Winner


ROLES: dict[Role, RoleFace] = {
    "founder": RoleFace("Founder", "Put out every vandal and the rogue admin.", 5, "founder"),
    "admin": RoleFace("Admin", "Keep the founder in. You win if they do.", 4, "founder"),
    "vandal": RoleFace("Vandal", "Put the founder out.", 4, "vandals"),
    "rogue": RoleFace("Rogue admin", "Be the last one in: put the founder out last.", 4, "rogue"),
}

FEWEST_PLAYERS, MOST_PLAYERS = 4, 7
# A game of n players uses the first n.
CAST: tuple[Role, ...] = ("founder", "rogue", "vandal", "vandal", "admin", "vandal", "admin")
