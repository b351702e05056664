"""The two brokers that the kit supports, on loopback, stoppable and restartable."""

import getpass
import subprocess
from pathlib import Path

from hub.core.tables.mqtt.broker import EmbeddedBroker
from table_node.connection import BrokerAddress
from tests.support.programs import free_port, is_listening, system_program, wait_for

NODE_PASSWORD, HUB_PASSWORD, FEED_PASSWORD = "node-secret", "hub-secret", "feed-secret"
SHIPPED = Path(__file__).parents[2] / "hardware" / "pi" / "files"
# What a Pi has until its installer is run again.
RELEASED_ACL = """user hub
topic readwrite rulecraft/v1/#
user node
topic write rulecraft/v1/+/reading
topic write rulecraft/v1/+/tick
topic write rulecraft/v1/+/status
topic read rulecraft/v1/+/ack
topic read rulecraft/v1/+/lights
"""


def embedded_broker():
    return EmbeddedBroker("127.0.0.1", free_port(), NODE_PASSWORD)


class Mosquitto:
    def __init__(self, folder):
        self.program = system_program("mosquitto")
        self.port = free_port()
        self.url = f"mqtt://127.0.0.1:{self.port}"
        self.config = folder / "mosquitto.conf"
        self.config.write_text(
            f"listener {self.port} 127.0.0.1\nallow_anonymous true\nset_tcp_nodelay true\n"
        )

    def start(self):
        self.process = subprocess.Popen(
            [self.program, "-c", self.config], stderr=subprocess.DEVNULL
        )
        wait_for(lambda: is_listening(self.port), "Mosquitto")

    def stop(self):
        self.process.kill()
        self.process.wait()


class ShippedMosquitto(Mosquitto):
    """With the config and access list that the Pi installer uses. Use it in a ``with`` block."""

    def __init__(self, folder, acl=None):
        super().__init__(folder)
        self.hub_url = f"mqtt://hub:{HUB_PASSWORD}@127.0.0.1:{self.port}"
        self.for_nodes = BrokerAddress("127.0.0.1", self.port, "node", NODE_PASSWORD)
        accounts = folder / "rulecraft.passwd"
        accounts.write_text(f"hub:{HUB_PASSWORD}\nnode:{NODE_PASSWORD}\nfeed:{FEED_PASSWORD}\n")
        subprocess.run([system_program("mosquitto_passwd"), "-U", accounts], check=True)
        (folder / "rulecraft.acl").write_text(acl or (SHIPPED / "rulecraft.acl").read_text())
        config = (SHIPPED / "rulecraft.conf").read_text().replace("/etc/mosquitto", str(folder))
        config = config.replace("listener 1883", f"listener {self.port} 127.0.0.1")
        self.config.write_text(f"{config}user {getpass.getuser()}\n")

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
