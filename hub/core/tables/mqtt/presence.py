"""How hubs on one broker find each other (docs/reference/protocols.md, "One hub a room").

A hub says who it is every second, and whenever one that has just connected asks. Only a living
hub can answer, so one that was killed leaves nothing in the way of the next.
"""

import math
import secrets
import threading
from collections.abc import Callable
from typing import Literal

from pydantic import ValidationError

from table_node.messages import MAX_MESSAGE_BYTES, Message, Reading, Word

# No table can have this name, and it is among the topics that every ACL has given the hub.
SENDER, KIND = "_hub", "presence"
BEAT_S = 1.0
ANSWER_S = 0.4  # For another hub to answer, from when the broker has passed the question on.
ECHO_S = 2.0  # For the broker to do that. After it, the broker is taken to bar the topic.
SILENT_S = 3.0  # After it, another hub has gone, or the broker has stopped answering.
MAX_RIVAL_GAMES = 16

State = Literal["starting", "running", "leaving"]


class Beacon(Message):
    hub: Word
    state: State
    asking: bool = False
    game: Word | None = None


class Presence:
    """It has no thread, socket or clock of its own. Any thread may call it."""

    def __init__(self, publish: Callable[[bytes], None], now: Callable[[], float]) -> None:
        self.game: str | None = None
        self._publish = publish
        self._now = now
        self._lock = threading.Lock()
        self._id = secrets.token_hex(8)
        self._began_at = now()
        self._state: State = "starting"
        self._rivals: dict[str, float] = {}  # When each was last heard.
        self._rival_games: dict[str, str] = {}  # Each one's game, and this hub's at the time.
        self._echoed_at: float | None = None
        self._answer_s: float | None = None  # Set until its question has come back.
        self._listens_until = math.inf

    @property
    def has_rival(self) -> bool:
        """A hub that is only starting is none: it will hear this one, and give up."""
        return bool(self._rivals)

    @property
    def is_listening(self) -> bool:
        """Whether an answer to its question may yet come."""
        return self._now() < self._listens_until

    @property
    def may_serve(self) -> bool:
        return self._state == "running" and not self.is_listening and not self.has_rival

    @property
    def is_barred(self) -> bool:
        """Whether the broker has never passed this hub's beacon back."""
        return self._echoed_at is None

    @property
    def broker_is_silent(self) -> bool:
        return self._echoed_at is not None and self._now() - self._echoed_at > SILENT_S

    def connected(self, answer_s: float = ANSWER_S) -> None:
        with self._lock:
            # A rival is probably reconnecting too, so its silence counts from here.
            self._rivals = dict.fromkeys(self._rivals, self._now())
            self._ask(answer_s)

    def disconnected(self) -> None:
        with self._lock:
            self._listens_until = math.inf

    def run(self) -> None:
        """Of two hubs that do this at once, the later hears the other before its own echo."""
        with self._lock:
            self._state = "running"
            if not self.is_barred:
                self._ask(ANSWER_S if self.is_listening else 0)

    def beat(self) -> None:
        with self._lock:
            self._say()
            if self.is_barred:
                self._forget_the_silent()

    def leave(self) -> None:
        with self._lock:
            self._state = "leaving"
            self._say()

    def hear(self, payload: bytes) -> None:
        try:
            beacon = Beacon.model_validate_json(payload[:MAX_MESSAGE_BYTES])
        except ValidationError:
            return
        with self._lock:
            if beacon.hub == self._id:
                self._hear_echo(beacon)
            else:
                self._hear_another(beacon)

    def restamp(self, reading: Reading) -> Reading:
        """A tap that waited while two hubs met is this game's, whichever had last lit its table.

        One that is older than this run, or of unknown age, keeps its game.
        """
        ours = self._rival_games.get(reading.game or "")
        running_ms = (self._now() - self._began_at) * 1000
        if ours is None or reading.age_ms is None or reading.age_ms > running_ms:
            return reading
        return reading.model_copy(update={"game": ours})

    def _ask(self, answer_s: float) -> None:
        self._answer_s = answer_s
        # Where the broker is known to echo, no timeout stands in for that.
        self._listens_until = self._now() + ECHO_S if self.is_barred else math.inf
        self._say()

    def _say(self, answering: bool = False) -> None:
        asking = self._answer_s is not None and not answering
        beacon = Beacon(hub=self._id, state=self._state, asking=asking, game=self.game)
        self._publish(beacon.encode())

    def _hear_echo(self, beacon: Beacon) -> None:
        self._echoed_at = self._now()
        if beacon.asking and beacon.state == self._state and self._answer_s is not None:
            self._listens_until, self._answer_s = self._now() + self._answer_s, None
        # Only here, since a rival's silence means nothing while this hub hears nothing at all.
        self._forget_the_silent()

    def _hear_another(self, beacon: Beacon) -> None:
        if beacon.state == "leaving":
            self._rivals.pop(beacon.hub, None)
        elif beacon.state == "running":
            self._rivals[beacon.hub] = self._now()
            if beacon.game and self.game and beacon.game != self.game:
                self._rival_games[beacon.game] = self.game
                self._rival_games = dict(list(self._rival_games.items())[-MAX_RIVAL_GAMES:])
        if beacon.asking:
            self._say(answering=True)

    def _forget_the_silent(self) -> None:
        lately = self._now() - SILENT_S
        self._rivals = {hub: at for hub, at in self._rivals.items() if at >= lately}
