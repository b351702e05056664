"""What a table stores for the moderators: flags, why a duel is held, and why one was dropped."""

from hub.messages import Phrase

FUMBLE = Phrase("chip_after_reveal", "A chip arrived after the reveal.")
AFTER_RESULT = Phrase("chip_after_result", "A chip arrived just after the result.")
ITEM_AFTER_RESULT = Phrase("item_after_result", "An item arrived just after the result.")
UNKNOWN_TAG = Phrase("unknown_tag_read", "An unknown tag was read.")

HELD_AFTER_END = Phrase("held_after_end", "It reached the hub after the game had ended.")
HELD_MAYBE_PRACTICE = Phrase(
    "held_maybe_practice", "Its table lost the hub before the start, so it may have been practice."
)
HELD_ENTERED_BY_HAND = Phrase(
    "held_entered_by_hand", "The same pair was entered by hand meanwhile, as duel %(duel)s."
)

DROPPED_ABANDONED = Phrase(
    "table_duel_abandoned",
    "Table %(table)s dropped the duel of %(names)s: nothing was read for %(seconds)g seconds. "
    "Their chips go back.",
)
DROPPED_AFTER_BELL = Phrase(
    "table_duel_after_bell",
    "Table %(table)s dropped the duel of %(names)s: it was unfinished %(seconds)g seconds "
    "after the bell. Their chips go back.",
)
DROPPED_READINGS_LOST = Phrase(
    "table_duel_readings_lost",
    "Table %(table)s dropped the duel of %(names)s: the hub lost %(num)s reading. "
    "Their chips go back.",
    "Table %(table)s dropped the duel of %(names)s: the hub lost %(num)s readings. "
    "Their chips go back.",
)
DROPPED_NAME_TAKEN = Phrase(
    "table_duel_name_taken",
    "Table %(table)s dropped the duel of %(names)s: another node took its name. "
    "Their chips go back.",
)
DROPPED_BY_PATCH = Phrase(
    "table_duel_emergency_patch",
    "Table %(table)s dropped the duel of %(names)s: an emergency patch stopped it. "
    "Their chips go back.",
)
