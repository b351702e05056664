"""The embedded broker's process: amqtt, behind a door of our own.

It reads its settings as one JSON line on standard input, answers with one JSON line on standard
output, and exits when standard input closes, so it never outlives the hub, even after kill -9.
"""

import asyncio
import json
import logging
import os
import signal
import socket
import sys
import time

from amqtt.broker import Broker
from amqtt.plugins.base import BaseAuthPlugin
from amqtt.session import Session

from hub import ports
from hub.core.feed.fence import FencedBroker
from hub.core.tables.mqtt.door import LISTENER, Door
from hub.core.tables.mqtt.sign_ins import SignIns

MAX_CONNECTIONS = 800
WINDOWS_CONNECTIONS = 480  # Its selector loop holds 512 sockets.
OTHER_FILES = 32


class LetInByTheDoor(BaseAuthPlugin):
    """amqtt admits nobody without a plugin, and sees only those whose password was right."""

    async def authenticate(self, *, session: Session) -> bool:
        return True


def new_broker() -> Broker:
    return FencedBroker(
        {
            "listeners": {LISTENER: {"type": "external"}},
            "plugins": {"hub.core.tables.mqtt.broker_process.LetInByTheDoor": {}},
        }
    )


def most_connections() -> int:
    most = WINDOWS_CONNECTIONS if sys.platform == "win32" else MAX_CONNECTIONS
    return min(most, ports.raise_open_files() - OTHER_FILES)


async def serve(host: str, port: int, passwords: dict[str, str], is_proxied: bool = False) -> None:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=1024)
    except OSError as error:
        print(json.dumps({"error": str(error)}), flush=True)
        return
    broker = new_broker()
    await broker.start()
    door = Door(broker, SignIns(passwords, time.monotonic, is_proxied), most_connections())
    print(json.dumps({"error": None}), flush=True)
    # Should the door fail, the process ends too, and the hub starts another.
    work = [door.keep(listener), asyncio.to_thread(sys.stdin.read)]
    await asyncio.wait([*map(asyncio.create_task, work)], return_when=asyncio.FIRST_COMPLETED)
    # The broker holds nothing worth saving, and its own shutdown waits for every client.
    os._exit(0)


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the hub's to handle.
    logging.disable(logging.CRITICAL)  # amqtt logs a traceback for each dropped client.
    if settings := sys.stdin.readline():
        try:
            # Windows' default loop closes a listener for good when a caller resets during accept.
            with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
                runner.run(serve(**json.loads(settings)))
        except BrokenPipeError:  # The hub died before it could hear the answer.
            os._exit(0)
