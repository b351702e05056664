"""A room of bots around a hub. They know it only by its address, its broker and its password."""

import math
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from random import Random

from hub.errors import CannotStart
from hub.games.rulecraft.bots.between_duels import Errands
from hub.games.rulecraft.bots.bot_table import BotTable
from hub.games.rulecraft.bots.client import HubClient
from hub.games.rulecraft.bots.clock import TableClock
from hub.games.rulecraft.bots.crowd import Crowd
from hub.games.rulecraft.bots.desk import Desk
from hub.games.rulecraft.bots.moderator import BOT_TABLES, Moderator
from hub.games.rulecraft.bots.trays import Trays
from table_node.connection import BrokerAddress
from table_node.errors import NodeError
from table_node.messages import topic_root
from table_node.simulated import SimulatedTable

DEFAULT_PLAYERS = 30
PLAYERS_PER_TABLE = 5
TABLES_READY_S = 60
GLANCE_S = 0.2
GET_UP_S = 0.5  # For all the tables together.


@dataclass(frozen=True)
class Plan:
    """``players`` None is as many as an earlier run had. ``tables`` None is enough for them."""

    players: int | None = None
    tables: int | None = None
    speed: float = 1
    seed: int = 1


class Demo:
    """One game's bots. ``folder`` is for the nodes' outboxes. Always call ``stop``.

    Whatever waits here raises ``GameGone`` if a moderator starts a new game.
    """

    def __init__(self, hub: HubClient, broker: BrokerAddress, folder: Path, plan: Plan) -> None:
        self.desk = Desk(hub)
        self.nodes: list[SimulatedTable] = []
        self.players = plan.players or len(self.desk.bot_ids()) or DEFAULT_PLAYERS
        self._hub = hub
        self._broker = broker
        self._folder = folder
        self._plan = plan
        self._crowd = Crowd(hub, Errands(hub, self.desk, Random(f"{plan.seed} errands")))
        self._stopping = threading.Event()
        self._threads: dict[BotTable, threading.Thread] = {}
        self._moderator = Moderator(hub, plan.speed)

    def start(self) -> None:
        """Return with the game running, or as an earlier run left it."""
        self.check_in()
        if self._hub.game()["phase"] == "setup":
            self._hub.post("game/start")
        self.play()

    def check_in(self) -> None:
        plan, players = self._plan, self.players
        game = self._hub.game()  # From here on, any other game is a new one.
        if game["phase"] == "setup" and game["chips"] == "virtual":
            self._hub.post("game/settings", {"chips": "real"})  # Bots play at tables.
        self.desk.sign_in(players, plan.seed)
        count = plan.tables or math.ceil(players / PLAYERS_PER_TABLE)
        tables = [self._open_table(f"{BOT_TABLES}{n + 1:0{len(str(count))}}") for n in range(count)]
        # An earlier run's last readings may still move chips, so the deal waits for them.
        if not all(table.cleared.wait(TABLES_READY_S) for table in tables):
            raise CannotStart(
                "broker_unreachable",
                f"The demo's tables cannot reach the hub through the broker at {self._broker}; "
                f"check that it lets them use the {topic_root(self._broker.room)}/ topics.",
            )

    def play(self) -> None:
        """Wait for the start, and let the bots loose."""
        while self._hub.game()["phase"] == "setup":
            time.sleep(GLANCE_S)
        if self._hub.game()["chips"] == "virtual":
            return  # The visitor has chosen so, and a table would seat no bot.
        bots = self.desk.deal(self.players)
        self._crowd.join(*Random(self._plan.seed).sample(bots, len(bots)))

    def wait_for_the_end(self) -> None:
        """Moderate until the bell has rung and the last duel is over."""
        while True:
            game = self._hub.game()
            tables = [table for table, thread in self._threads.items() if thread.is_alive()]
            is_over = game["phase"] == "ended" or self._stopping.is_set()
            if is_over and all(it.is_resting for it in tables):
                return
            self.desk.name_guests()
            self._moderator.glance(game)
            time.sleep(GLANCE_S)

    def wait_for_a_reopening(self) -> None:
        while self._hub.game()["phase"] == "ended":
            time.sleep(GLANCE_S)

    def stop(self) -> None:
        self._moderator.end_freeze()
        self._stopping.set()
        self._crowd.disperse()
        deadline = time.monotonic() + GET_UP_S
        for thread in self._threads.values():
            thread.join(max(0, deadline - time.monotonic()))
        with ThreadPoolExecutor(len(self.nodes) or 1) as pool:
            list(pool.map(SimulatedTable.stop, self.nodes))

    def _open_table(self, name: str) -> BotTable:
        clock = TableClock(self._plan.speed)
        node = SimulatedTable(name, self._broker, self._folder / name, clock_ms=clock.ms)
        self.nodes.append(node)
        try:
            node.start()
        except NodeError as error:
            raise CannotStart("table_did_not_start", str(error)) from None
        trays = Trays(node, clock, self._stopping)
        rng = Random(f"{self._plan.seed} {name}")
        table = BotTable(trays, self._crowd, self.desk, self._hub, rng)
        thread = threading.Thread(target=table.run, name=name, daemon=True)
        thread.start()
        self._threads[table] = thread
        return table
