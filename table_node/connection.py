"""An MQTT connection that mends itself. Nodes and the hub both use it."""

import logging
import re
import secrets
import socket
import ssl
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Self, cast
from urllib.parse import unquote, urlsplit

from paho.mqtt.client import Client, MQTTMessage
from paho.mqtt.enums import CallbackAPIVersion, MQTTErrorCode
from paho.mqtt.reasoncodes import ReasonCode

from table_node.messages import topic_root

log = logging.getLogger(__name__)

KEEPALIVE_S = 3  # A half-open link is given up after twice this, as its table goes offline.
CONNECT_TIMEOUT_S = 4.0
RETRY_S = 0.5
KEPT_OF_A_PACKET = 131_072  # More than the longest topic and the longest message together.


@dataclass(frozen=True)
class BrokerAddress:
    """``room`` is the part of the broker that a kit uses, where several share it.

    ``ca`` holds the certificates to trust in place of the system's, as PEM.
    """

    host: str
    port: int = 1883
    username: str | None = None
    password: str | None = field(default=None, repr=False)
    tls: bool = False
    room: str | None = None
    ca: str | None = field(default=None, repr=False)

    @classmethod
    def parse(cls, url: str) -> Self:
        # The message never quotes the URL, which may hold a password.
        wrong = ValueError(
            "the broker's address must look like mqtt://user:password@host:1883 (or mqtts://), "
            "with any / ? or # in the password percent-encoded"
        )
        try:
            parts = urlsplit(url.strip())
            port = parts.port
            (parts.hostname or "").encode("idna")
        except ValueError:
            raise wrong from None
        extras = parts.path.strip("/") or parts.query or parts.fragment
        if parts.scheme not in ("mqtt", "mqtts") or not parts.hostname or port == 0 or extras:
            raise wrong
        tls = parts.scheme == "mqtts"
        return cls(
            host=parts.hostname,
            port=port or (8883 if tls else 1883),
            username=unquote(parts.username) if parts.username else None,
            password=unquote(parts.password) if parts.password else None,
            tls=tls,
        )

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


def parse_ca(text: str) -> str:
    """The certificates alone, so that a key in the same file goes no further."""
    found = re.findall(
        r"-----BEGIN CERTIFICATE-----[\sA-Za-z0-9+/=]+-----END CERTIFICATE-----", text
    )
    pem = "".join(f"{line.strip()}\n" for it in found for line in it.splitlines() if line.strip())
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT).load_verify_locations(cadata=pem)
    except (ssl.SSLError, ValueError):
        raise ValueError(
            "this holds no whole certificate; give the authority's own as PEM text, "
            "which begins -----BEGIN CERTIFICATE-----"
        ) from None
    return pem


class _Waker:
    """Stands for the socket by which paho wakes its network thread for each packet. Made on that
    thread, which is awake whenever it publishes, it spares an answer that trip through the kernel.
    """

    def __init__(self, sock: socket.socket) -> None:
        self._sock, self.close = sock, sock.close
        self._network_thread = threading.get_ident()

    def send(self, data: bytes) -> None:
        if threading.get_ident() != self._network_thread:
            self._sock.send(data)


class _OneShotClient(Client):
    """Never reconnects, and sets ``ended`` however its network thread ends."""

    def __init__(self, ended: threading.Event) -> None:
        super().__init__(
            CallbackAPIVersion.VERSION2,
            client_id=f"rc{secrets.token_hex(10)}",
            clean_session=True,
            reconnect_on_failure=False,
        )
        self.ended = ended
        self.finished = threading.Event()
        self._network_thread: int | None = None

    def write_now(self) -> None:
        """An answer would otherwise wait for the rest of its callback, and a turn of the loop."""
        if threading.get_ident() == self._network_thread:
            self.loop_write()

    def loop_forever(
        self, timeout: float = 1.0, retry_first_connection: bool = False
    ) -> MQTTErrorCode:
        self._network_thread = threading.get_ident()
        try:
            if self._sockpairW:
                self._sockpairW = cast(socket.socket, _Waker(self._sockpairW))
            return super().loop_forever(timeout, retry_first_connection)
        except Exception:  # paho raises on some bytes that are not MQTT.
            log.debug("The MQTT client failed.", exc_info=True)
            return MQTTErrorCode.MQTT_ERR_PROTOCOL
        finally:
            self.finished.set()
            self.ended.set()

    def _sock_recv(self, bufsize: int) -> bytes:
        """Keep only the start of a long packet. paho has no limit, and a broker may send 256 MB.

        What is left is still too long for a message. Hanging up instead would never get past a
        retained one.
        """
        del self._in_packet["packet"][KEPT_OF_A_PACKET:]
        return super()._sock_recv(min(bufsize, KEPT_OF_A_PACKET))


class Connection:
    """Keeps one client subscribed to ``topics``, and replaces it whenever it is lost.

    Each attempt is a new client with a clean session and a random id, because amqtt lets a
    reused id silence its owner. Nothing is queued while the link is down: the protocol resends.

    ``on_state`` gets None once subscribed, or a sentence whenever the trouble changes. Both
    callbacks run on background threads. ``status_topic`` holds a retained online or offline.
    The broker may refuse ``optional_topics``.
    """

    def __init__(
        self,
        address: BrokerAddress,
        topics: Sequence[str],
        on_message: Callable[[str, bytes], None],
        on_state: Callable[[str | None], None],
        status_topic: str | None = None,
        optional_topics: Sequence[str] = (),
    ) -> None:
        self._address = address
        self._topics = topics
        self._optional_topics = optional_topics
        self._on_message = on_message
        self._on_state = on_state
        self._status_topic = status_topic
        self._client: _OneShotClient | None = None
        self._trouble: str | None = None
        self._ended = threading.Event()
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._keep_connected, name="mqtt", daemon=True)

    @property
    def is_up(self) -> bool:
        return self._client is not None

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self._ended.set()
        # A connect to a silent host cannot be interrupted; that daemon thread is left to time out.
        if self._thread.is_alive():
            self._thread.join(0.3)

    def publish(self, topic: str, payload: bytes, qos: int = 0) -> None:
        if client := self._client:
            client.publish(topic, payload, qos)
            client.write_now()

    def _keep_connected(self) -> None:
        while not self._stopping.is_set():
            trouble = self._run_one_client()
            if not self._stopping.is_set():
                self._report(trouble)
                self._stopping.wait(RETRY_S)

    def _report(self, trouble: str | None) -> None:
        if trouble is None or trouble != self._trouble:
            self._trouble = trouble
            self._on_state(trouble)

    def _run_one_client(self) -> str:
        """Connect, stay until the link ends, and say why it did."""
        address = self._address
        ended = self._ended = threading.Event()
        trouble = (
            f"The MQTT broker at {address} did not answer as a broker should; "
            "check the address and port."
        )

        def on_connect(client: Client, _: Any, __: Any, reason: ReasonCode, ___: Any) -> None:
            nonlocal trouble
            if reason.is_failure:
                trouble = (
                    f"The MQTT broker at {address} refused the sign-in ({reason}); "
                    "check the user name and password."
                )
                ended.set()
            else:
                client.subscribe([(name, 1) for name in (*self._topics, *self._optional_topics)])

        def on_subscribe(
            _: Client, __: Any, ___: int, reasons: list[ReasonCode], ____: Any
        ) -> None:
            nonlocal trouble
            if any(reason.is_failure for reason in reasons[: len(self._topics)]):
                trouble = (
                    f"The MQTT broker at {address} refused a subscription; "
                    f"give this user access to the {topic_root(address.room)}/ topics."
                )
                ended.set()
                return
            trouble = f"Lost the MQTT broker at {address}; check the network if this lasts."
            if self._status_topic:
                client.publish(self._status_topic, "online", retain=True)
            self._client = client
            self._report(None)

        client = self._new_client(ended)
        client.on_connect = on_connect
        client.on_subscribe = on_subscribe
        try:
            client.connect(address.host, address.port, KEEPALIVE_S)
        except ssl.SSLCertVerificationError as error:
            return (
                f"The certificate of the MQTT broker at {address} is not trusted "
                f"({error.verify_message.rstrip('.')}); check the address, this machine's date, "
                "and the ca in a table's file or the hub's --broker-ca."
            )
        except ssl.SSLError as error:
            return (
                f"TLS with the MQTT broker at {address} failed ({error.reason}); "
                "check its certificate, or use mqtt:// if it has none."
            )
        except OSError as error:
            return (
                f"Cannot reach the MQTT broker at {address} ({error.strerror or error}); "
                "check the address, and that the broker is running."
            )
        client.loop_start()
        if not self._stopping.is_set() and not ended.wait(CONNECT_TIMEOUT_S) and self.is_up:
            ended.wait()
        if self._status_topic:
            client.publish(self._status_topic, "offline", retain=True)
        # This ends paho's thread. Its loop_stop can wait a second, and raises if it loses a race.
        client.disconnect()
        client.finished.wait(0.2)
        self._client = None
        return trouble

    def _new_client(self, ended: threading.Event) -> _OneShotClient:
        client = _OneShotClient(ended)
        client.connect_timeout = CONNECT_TIMEOUT_S
        if self._address.username:
            client.username_pw_set(self._address.username, self._address.password)
        if self._address.ca:
            client.tls_set_context(ssl.create_default_context(cadata=self._address.ca))
        elif self._address.tls:
            client.tls_set()
        if self._status_topic:
            client.will_set(self._status_topic, "offline", retain=True)
        client.on_socket_open = _turn_nagle_off
        client.on_message = self._deliver
        return client

    def _deliver(self, _: Client, __: Any, message: MQTTMessage) -> None:
        # An exception here would end paho's thread while it still claimed to be connected.
        try:
            self._on_message(message.topic, bytes(message.payload))
        except Exception:
            log.exception("An MQTT message could not be handled.")


def _turn_nagle_off(_: Client, __: Any, sock: Any) -> None:
    """Small messages would otherwise wait some 30 ms for company."""
    sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
