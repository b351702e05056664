"""The embedded broker's process: amqtt, with a password check of our own.

It reads its settings as one JSON line on standard input, answers with one JSON line on standard
output, and exits when standard input closes, so it never outlives the hub, even after kill -9.
"""

import asyncio
import hmac
import json
import logging
import os
import signal
import sys
from dataclasses import dataclass, field

from amqtt.broker import Broker
from amqtt.errors import BrokerError
from amqtt.plugins.base import BaseAuthPlugin
from amqtt.session import Session

FORGET_REFUSED_S = 0.5


class PasswordCheck(BaseAuthPlugin):
    """amqtt's own check hashes on the event loop, stalling every table at each connect."""

    @dataclass
    class Config:
        passwords: dict[str, str] = field(default_factory=dict)

    async def authenticate(self, *, session: Session) -> bool:
        expected = self.config.passwords.get(session.username)
        given = session.password or ""
        if expected is not None and hmac.compare_digest(expected.encode(), given.encode()):
            return True
        # amqtt goes on to store a refused session as connected, and would keep its 30 kB for ever.
        session.clean_session = True
        asyncio.get_running_loop().call_later(FORGET_REFUSED_S, session.transitions.disconnect)
        return False


def new_broker(host: str, port: int, passwords: dict[str, str]) -> Broker:
    return Broker(
        {
            "listeners": {"default": {"type": "tcp", "bind": f"{host}:{port}"}},
            "plugins": {
                "hub.core.tables.mqtt.broker_process.PasswordCheck": {"passwords": passwords}
            },
        }
    )


async def serve(host: str, port: int, passwords: dict[str, str]) -> None:
    broker = new_broker(host, port, passwords)
    try:
        await broker.start()
    except BrokerError as error:
        print(json.dumps({"error": str(error)}), flush=True)
        return
    print(json.dumps({"error": None}), flush=True)
    await asyncio.to_thread(sys.stdin.read)
    # The broker holds nothing worth saving, and its own shutdown waits for every client.
    os._exit(0)


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the hub's to handle.
    logging.disable(logging.CRITICAL)  # amqtt logs a traceback for each dropped client.
    if settings := sys.stdin.readline():
        try:
            asyncio.run(serve(**json.loads(settings)))
        except BrokenPipeError:  # The hub died before it could hear the answer.
            os._exit(0)
