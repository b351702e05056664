"""What may be said at each moment. The checks hold triggers to it, and the builder offers it."""

from hub.games.rulecraft.rules.blocks import Moment, Whom
from hub.games.rulecraft.rules.engine import measures

AFTER_A_RESULT: tuple[Moment, ...] = ("win", "lose", "pickpocket")
WITH_HANDS: tuple[Moment, ...] = ("score", "tie", *AFTER_A_RESULT)
IN_A_DUEL: tuple[Moment, ...] = ("start", *WITH_HANDS)
WITH_THEM: tuple[Moment, ...] = (*IN_A_DUEL, "use")
FOR_THE_ROOM: tuple[Moment, ...] = ("clock", "publish")
ANY: tuple[Moment, ...] = (*WITH_THEM, "level-up", *FOR_THE_ROOM)
# Those for whom an action can be, even where there is no me.
IN_THE_ROOM: tuple[Whom, ...] = ("everyone", "richest", "poorest")

# Each with the moments at which it may be used. Any other name is a counter's, and always may.
PLAYER_MEASURES = (
    dict.fromkeys(measures.OF_A_PLAYER, ANY)
    | dict.fromkeys(measures.BY_OPPONENT, WITH_THEM)
    | dict.fromkeys(measures.OF_A_ROUND, WITH_HANDS)
    | dict.fromkeys(measures.OF_A_RESULT, AFTER_A_RESULT)
)
ROOM_MEASURES = dict.fromkeys(measures.OF_THE_ROOM, ANY) | dict.fromkeys(
    measures.OF_THE_DUEL, IN_A_DUEL
)
TARGETS: dict[str, dict[str, tuple[Moment, ...]]] = {
    "add": {
        "chips": ANY,
        "level": ANY,
        "places": ANY,
        "score": ("score",),
        "illusions": ("start",),
    },
    "set": {"level": ANY, "max-bid": ("start",)},
    "take": {"chips": WITH_THEM, "places": WITH_THEM},
}
OUTCOMES: dict[str, tuple[Moment, ...]] = {"win": ("score",), "refuse": ("start",)}
RESERVED = {*PLAYER_MEASURES, *ROOM_MEASURES, *(it for verb in TARGETS.values() for it in verb)}
