"""Checks the way to the hub, by ticking as this table and waiting for the answer."""

import queue
import secrets
import time

from table_node.config import Config
from table_node.connection import Connection
from table_node.doctor.report import Report
from table_node.messages import Tick, topic
from table_node.versions import SOFTWARE

PATIENCE_S = 3.0


def check_hub(config: Config, report: Report) -> None:
    states: queue.SimpleQueue[str | None] = queue.SimpleQueue()
    acks: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    room = config.broker.room
    connection = Connection(
        config.broker, [topic(config.table, "ack", room)], lambda _, ack: acks.put(ack), states.put
    )
    connection.start()
    try:
        if trouble := states.get():
            report.fault("Broker", trouble)
            return
        report.ok("Broker", f"Signed in at {config.broker}.")
        # A tick from a boot with no readings moves neither the table's clock nor its cursor.
        tick = Tick(boot=secrets.token_hex(8), seq=0, t_ms=0, software=SOFTWARE)
        asked_at = time.monotonic()
        connection.publish(topic(config.table, "tick", room), tick.encode())
        acks.get(timeout=PATIENCE_S)
        took_ms = (time.monotonic() - asked_at) * 1000
        report.ok("Hub", f"It answers table {config.table} in {took_ms:.0f} ms.")
    except queue.Empty:
        command = f"rulecraft hub --room {room}" if room else "rulecraft hub"
        report.fault("Hub", f"The broker works, but no hub answers; start {command} on it.")
    finally:
        connection.stop()
