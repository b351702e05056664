"""What keeps a player out of a duel by phone, and how each reader is told."""

from dataclasses import dataclass

from hub.words import N_


@dataclass(frozen=True)
class Hindrance:
    """It is worded for the player, for a list of opponents, and as a refusal."""

    code: str
    own: str
    brief: str
    refusal: str


PLAYER_LEFT = Hindrance(
    "player_left",
    N_("You have left the game, so you cannot duel by phone."),
    N_("has left the game"),
    N_("%(name)s has left the game; try later, or ask a moderator."),
)
NO_PHONE = Hindrance(
    "no_phone",
    N_("You have no phone in the game, so you cannot duel by phone."),
    N_("has no phone in the game"),
    N_("%(name)s has no phone in the game; try later, or ask a moderator."),
)
AT_TABLE = Hindrance(
    "at_table",
    N_("You are at table %(table)s, so you cannot duel by phone."),
    N_("is at table %(table)s"),
    N_("%(name)s is at table %(table)s; try later, or ask a moderator."),
)
IN_ANOTHER_DUEL = Hindrance(
    "in_another_duel",
    N_("You are in another duel, so you cannot duel by phone."),
    N_("is in another duel"),
    N_("%(name)s is in another duel; try later, or ask a moderator."),
)
OUT_OF_CHIPS = Hindrance(
    "out_of_chips",
    N_("You are out of chips, by the hub's estimate, so you cannot duel by phone."),
    N_("is out of chips, by the hub's estimate"),
    N_("%(name)s is out of chips, by the hub's estimate; try later, or ask a moderator."),
)
EMPTY_STASH = Hindrance(
    "out_of_chips",
    N_("You are out of chips, so you cannot duel."),
    N_("is out of chips"),
    N_("%(name)s is out of chips; choose another player."),
)
