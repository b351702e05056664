"""Puts a hub together from its parts, and takes it apart again."""

import logging
import os
import secrets
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from flask import Flask

from hub import ports, tuning
from hub.app import create_app
from hub.core.feed import topics as feed_topics
from hub.core.feed.relay import feeding
from hub.core.log import run_log
from hub.core.log.backing_up import backing_up, tidy_if_possible
from hub.core.log.folder import NODE_PASSWORD, DataFolder
from hub.core.log.log import Log
from hub.core.plugins import installed
from hub.core.room import Room
from hub.core.tables.floor import Floor
from hub.core.tables.mqtt.broker import EmbeddedBroker
from hub.core.tables.mqtt.gateway import Gateway
from hub.core.tables.mqtt.rivalry import Rivalry
from hub.errors import HubError
from hub.threads import in_background
from hub.web.context import Context
from hub.web.front import Front
from hub.web.transport.serving import WebServer
from table_node.connection import BrokerAddress
from table_node.watchdog import notify

log = logging.getLogger(__name__)

HOUSEKEEPING_S = 0.2


@dataclass(frozen=True)
class Options:
    """``broker`` None starts the hub's own. A port of 0 takes any that is free.

    ``table_broker`` is where tables call the broker, if not where the hub does.
    """

    data: Path
    host: str
    port: int
    mqtt_port: int
    broker: BrokerAddress | None = None
    speed: float = 1
    room: str | None = None
    front: Front = field(default_factory=Front)
    table_broker: BrokerAddress | None = None


@dataclass(frozen=True)
class RunningHub:
    """``url`` and ``broker`` are how a program or a node on this machine reaches it."""

    url: str
    port: int
    broker: BrokerAddress
    folder: DataFolder
    app: Flask
    context: Context

    def sign_in_link(self) -> str:
        token = secrets.token_urlsafe(16)
        self.context.sign_in_tokens.add(token)
        return f"{self.context.front.url or self.url}/sign-in/{token}"


# Adds routes to a hub before it serves, and puts its own clean-up on the stack.
Extension = Callable[[RunningHub, ExitStack], None]


@contextmanager
def running_hub(options: Options, extensions: Sequence[Extension] = ()) -> Iterator[RunningHub]:
    with ExitStack() as stack:
        open_files = ports.raise_open_files()
        # Whatever can fail comes before the first write to the data folder.
        folder = DataFolder(options.data)
        listener = stack.enter_context(ports.listen(options.host, options.port, "--port"))
        chores: list[Callable[[], None]] = []
        feed_password = os.getenv(feed_topics.PASSWORD_VARIABLE, "")
        if options.broker:
            for_hub = for_nodes = options.broker
        else:
            broker = EmbeddedBroker(
                options.host,
                options.mqtt_port,
                folder.passwords.node,
                feed_password,
                options.front.is_proxied,
            )
            stack.callback(broker.stop)
            broker.start(meanwhile=_load_games)
            chores.append(broker.revive)
            for_hub, for_nodes = broker.for_hub, broker.for_nodes
        for_hub, for_nodes = (replace(it, room=options.room) for it in (for_hub, for_nodes))
        gateway = Gateway(for_hub, broker_is_new=not options.broker)
        stack.callback(gateway.stop)
        gateway.start()
        _load_games()  # On another broker, this fills the time that another hub has to answer.
        gateway.claim_topics()

        folder.claim()
        stack.callback(folder.release)
        stack.enter_context(run_log.to_file(folder.run_log_file))
        event_log = stack.enter_context(closing(Log(folder.log_file)))
        with tuning.starting_up():
            room = Room(event_log, options.speed)
            tidy_if_possible(room)
        log.info("Start %d, in game %d.", room.starts, room.game_number)
        stack.callback(_close, gateway, room, event_log)
        stack.enter_context(backing_up(room))
        stack.enter_context(feeding(room, gateway.publish, options.room))
        rivalry = Rivalry(room, gateway.presence)
        floor = gateway.floor = Floor(room, gateway.send)

        node_broker = _with_node_account(for_nodes)
        context = Context(
            room,
            floor,
            folder.passwords.moderator,
            lambda: gateway.is_up,
            web_binds=options.host,
            front=options.front,
            node_broker=_called_at(options.table_broker, node_broker),
            broker_binds=ports.EVERY_INTERFACE if options.broker else options.host,
            nodes_share_account=bool(for_hub.password) and node_broker == for_hub,
            run_log_file=folder.run_log_file,
            other_broker=options.broker,
            passwords=(folder.passwords.node, for_hub.password or "", feed_password),
        )
        stack.enter_context(context.closing)
        app = create_app(context, folder.passwords.cookie_key)
        # First, so that systemd restarts the hub when a chore hangs, but not when one fails.
        feed_watchdog = partial(notify, "WATCHDOG=1")
        chores = [
            feed_watchdog,
            *room.chores,
            floor.notice_silence,
            tuning.Sweeper(room),
            rivalry.notice,
            *chores,
        ]
        stack.enter_context(_housekeeping(chores))

        port = listener.getsockname()[1]
        url = ports.url(ports.reachable(options.host), port)
        hub = RunningHub(url, port, for_nodes, folder, app, context)
        for extend in extensions:
            extend(hub, stack)
        web = WebServer(app, listener, open_files)
        web.start()
        stack.callback(web.stop)
        notify("READY=1")
        yield hub


def _load_games() -> None:
    with tuning.starting_up():
        installed()


def _with_node_account(broker: BrokerAddress) -> BrokerAddress:
    """Another broker cannot know a password that the hub made up, so only a given one counts."""
    password = os.getenv(NODE_PASSWORD)
    return replace(broker, username="node", password=password) if password else broker


def _called_at(public: BrokerAddress | None, broker: BrokerAddress) -> BrokerAddress:
    if public is None:
        return broker
    return replace(broker, host=public.host, port=public.port, tls=public.tls, ca=public.ca)


def _close(gateway: Gateway, room: Room, event_log: Log) -> None:
    gateway.floor = None
    gateway.stop()
    with room.looking():
        with room.changing("hub"):
            room.save_clock()
        event_log.close()
    log.info("Stopped.")


def _housekeeping(chores: Sequence[Callable[[], None]]) -> AbstractContextManager[None]:
    def keep_house(stopping: threading.Event) -> None:
        # One that fails rests alone, so that a full disk does not keep a dead broker down.
        rests_until = dict.fromkeys(chores, 0.0)
        while not stopping.wait(HOUSEKEEPING_S):
            for chore in chores:
                try:
                    if time.monotonic() >= rests_until[chore]:
                        chore()
                except Exception as error:
                    if isinstance(error, HubError):
                        log.error("%s", error)
                    else:  # A bug in one game's timer must not stop every other timer.
                        log.exception("A chore failed.")
                    rests_until[chore] = time.monotonic() + 5

    return in_background("housekeeping", keep_house)
