"""Why a duel is illegal. Bots and forecasts ask all the time, so each is worded only if shown."""

from hub.messages import Phrase

# Who may meet
NAMED_TWICE = Phrase(
    "player_named_twice", "Nobody can duel themselves, or be named twice; name different players."
)
FORBIDDEN = Phrase(
    "duel_forbidden", "A rule forbids side %(side)s this duel; check the rules in force."
)
NO_RAID = Phrase("no_raid_rule", "These rules have no raid boss; patch one in first.")
BOSS_NOT_ALONE = Phrase("boss_not_alone", "A raid boss fights alone; take the others off.")
NOT_ONE_TEAM = Phrase(
    "not_one_team", "The players on side %(side)s are not one team; register them at the desk."
)
SIDE_TOO_LARGE = Phrase(
    "side_too_large",
    "Side %(side)s has %(num)s player; these rules allow %(most)s.",
    "Side %(side)s has %(num)s players; these rules allow %(most)s.",
)

# Bids and illusions
NO_BID = Phrase("no_bid", "Side %(side)s has no bid; a bid is at least one chip.")
BID_TOO_LARGE = Phrase(
    "bid_too_large",
    "Side %(side)s bid %(num)s chip; bid at most %(most)s under these rules.",
    "Side %(side)s bid %(num)s chips; bid at most %(most)s under these rules.",
)
NO_ILLUSION = Phrase(
    "no_illusion_power",
    "Side %(side)s has no power of Illusion in this duel; leave the illusion out.",
)
ILLUSION_NOT_WHITE = Phrase(
    "illusion_not_white",
    "Side %(side)s's illusion moves a chip that is not white; use whites only.",
)
ILLUSION_TOO_LARGE = Phrase(
    "illusion_too_large",
    "Side %(side)s's illusion is too large; move at most %(num)s chip.",
    "Side %(side)s's illusion is too large; move at most %(num)s chips.",
)
ILLUSION_OVERDRAWN = Phrase(
    "illusion_overdrawn",
    "Side %(side)s's illusion takes back chips that it did not bid; take back fewer.",
)
ILLUSION_EMPTIES_HAND = Phrase(
    "illusion_empties_hand", "Side %(side)s's illusion empties its hand; keep at least one chip."
)

# Pickpockets
THIEF_IS_DUELLING = Phrase(
    "thief_is_duelling", "A duellist cannot pickpocket their own duel; name another thief, or none."
)
NO_PICKPOCKET = Phrase(
    "no_pickpocket_power", "This %(klass)s cannot pickpocket here; name a thief who may, or nobody."
)
PROTECTED = Phrase(
    "duel_protected", "A rule protects this duel from pickpockets; leave the thief out."
)

# How it ends
NO_ROUNDS = Phrase("no_rounds", "The duel has no rounds; give at least one.")
ROUND_AFTER_WIN = Phrase(
    "round_after_win", "Round %(number)s was not a tie, so the duel ended there; drop the rest."
)
CONCEDED_AFTER_WIN = Phrase(
    "conceded_after_win", "Side %(side)s won, %(a)s to %(b)s; a concession can only follow a tie."
)
STILL_TIED = Phrase(
    "still_tied", "The last round is a tie, %(a)s to %(b)s; add a round, or say who conceded."
)

# Triggers
REFUSED = Phrase(
    "duel_refused_by_rule", "The rule %(rule)s refuses this duel; find another opponent."
)
NO_SUCH_ITEM = Phrase(
    "no_such_item", "These rules have no item %(item)s; check the rules in force."
)
ITEM_NOT_OWNED = Phrase(
    "item_not_owned", "Side %(side)s has only %(has)s of the item %(item)s; play no more than that."
)
IMPOSSIBLE_ROLL = Phrase(
    "impossible_roll", "The die of %(rule)s cannot show %(roll)s; give a roll from 1 to %(sides)s."
)
SPARE_ROLLS = Phrase(
    "spare_rolls",
    "Side %(side)s has %(num)s roll more than the rules ask for; leave it out.",
    "Side %(side)s has %(num)s rolls more than the rules ask for; leave them out.",
)
DECLARED_AND_CONCEDED = Phrase(
    "declared_and_conceded", "A duel is either conceded or given to a side; keep one of the two."
)
NOT_FOR_PLAYER = Phrase("rule_not_for_player", "%(rule)s is for other players; check its rule.")
NOT_ON_THEM = Phrase("rule_not_on_them", "%(rule)s cannot be used on that player; choose another.")
USED_UP = Phrase("rule_used_up", "%(rule)s has been used as often as its rule allows.")
COOLING = Phrase(
    "rule_cooling",
    "%(rule)s can be used again in %(num)s second.",
    "%(rule)s can be used again in %(num)s seconds.",
)
