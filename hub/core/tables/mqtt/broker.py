"""Starts and stops the hub's own broker, in a process of its own."""

import json
import secrets
import subprocess
import sys
from collections.abc import Callable

from hub import ports
from hub.core.feed import topics as feed_topics
from hub.errors import CannotStart
from table_node.connection import BrokerAddress


class EmbeddedBroker:
    """Nodes sign in as ``node``. The hub has an account whose password lasts one run.

    The feed has an account only if it is given a password.
    """

    def __init__(
        self,
        host: str,
        port: int,
        node_password: str,
        feed_password: str = "",
        is_proxied: bool = False,
    ) -> None:
        with ports.listen(host, port, "--mqtt-port") as probe:
            port = probe.getsockname()[1]
        local = ports.reachable(host)
        self.for_nodes = BrokerAddress(local, port, "node", node_password)
        self.for_hub = BrokerAddress(local, port, "hub", secrets.token_urlsafe())
        passwords = {"node": node_password, "hub": self.for_hub.password}
        if feed_password:
            passwords[feed_topics.USER] = feed_password
        self._settings = {
            "host": host,
            "port": port,
            "passwords": passwords,
            "is_proxied": is_proxied,
        }
        self._process: subprocess.Popen[str] | None = None

    def start(self, meanwhile: Callable[[], object] = lambda: None) -> None:
        """``meanwhile`` is other work, to do while the process loads."""
        # -P keeps a folder called "hub" in the working directory from being imported.
        process = self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "hub.core.tables.mqtt.broker_process"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            start_new_session=True,
        )
        assert process.stdin is not None
        assert process.stdout is not None
        print(json.dumps(self._settings), file=process.stdin, flush=True)
        meanwhile()
        answer = process.stdout.readline()
        if error := json.loads(answer)["error"] if answer else "it stopped at once":
            raise CannotStart(
                "broker_did_not_start",
                f"The hub's own broker did not start ({error}); try another --mqtt-port, "
                "or name another broker with --broker.",
            )

    def revive(self) -> None:
        """Start it again if it has died. Nodes and the gateway reconnect by themselves."""
        if self._process and self._process.poll() is not None:
            self.stop()
            self.start()

    def stop(self) -> None:
        if self._process:
            self._process.kill()
            self._process.communicate()
            self._process = None
