"""Keeps two nodes that share a table's name from playing in each other's duels."""

import math
from dataclasses import dataclass

from table_node.messages import OFFLINE_AFTER_S, Reading, Tick


def is_of_another_node(message: Reading | Tick, boot: str | None) -> bool:
    """A message that names no node is taken to be from the same one, after a reboot."""
    return bool(message.node and boot and not boot.startswith(message.node))


@dataclass
class NameClaim:
    """The node whose boot a table runs on holds the name, until it has been silent for 6 s.

    ``contested`` needs the holder to speak after a rival did, which a replaced node never does.
    """

    holder_heard_at: float = -math.inf
    rival_heard_at: float = -math.inf
    contested: bool = False

    def admits(self, message: Reading | Tick, boot: str | None, now: float) -> bool:
        if is_of_another_node(message, boot):
            if now - self.holder_heard_at <= OFFLINE_AFTER_S:
                self.rival_heard_at = now
                return False
            self.rival_heard_at, self.contested = -math.inf, False
        # A backlog is no sign of life: its outbox may have been moved to another machine.
        elif isinstance(message, Tick) or message.age_ms is not None:
            self.holder_heard_at = now
            self.contested = now - self.rival_heard_at <= OFFLINE_AFTER_S
        return True
