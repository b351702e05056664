"""A bot, and the chips in its pocket."""

from dataclasses import dataclass, field

from hub.core.kit.colors import COLORS, Color
from hub.games.rulecraft.bots import styles
from hub.games.rulecraft.bots.news import Sheet, character_of
from hub.games.rulecraft.rules.chips import Hand
from hub.games.rulecraft.rules.duel import Character, Party

# Particular chips: UID to colour.
Chips = dict[str, Color]


def hand_of(chips: Chips) -> Hand:
    return Hand.of(chips.values())


def pick(chips: Chips, hand: Hand) -> Chips:
    """Those of ``chips`` that make up ``hand``."""
    return {
        uid: color
        for color in COLORS
        for uid in [uid for uid in chips if chips[uid] == color][: hand.count(color)]
    }


def without(chips: Chips, gone: Chips) -> Chips:
    return {uid: color for uid, color in chips.items() if uid not in gone}


@dataclass(eq=False)
class Bot:
    """Only the table that has called a bot may change it.

    ``met`` is when it last faced each opponent, on the game clock. ``item_tags`` has the UID of
    its tag for each item that it has ever owned.
    """

    character: Character
    badge: str
    style: styles.Style
    stash: Chips
    box: set[int] = field(default_factory=set)
    met: dict[int, int] = field(default_factory=dict)
    item_tags: dict[str, str] = field(default_factory=dict)

    def read(self, sheet: Sheet) -> None:
        """Levels, classes and teams come from the hub, since a moderator can change them."""
        self.character = character_of(sheet)
        if not sheet["progress"]:
            self.box.clear()


def party_of(bots: list[Bot]) -> Party:
    return tuple(bot.character for bot in bots)
