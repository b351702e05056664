"""The ways to build a table, and the config file for each."""

from dataclasses import dataclass
from urllib.parse import quote

from hub.words import N_, _
from table_node.connection import BrokerAddress


@dataclass(frozen=True)
class Build:
    label: str
    hint: str
    readers: tuple[str, str]
    leds_on_pi: bool = True


BUILDS = {
    "rc522": Build(N_("RC522 on the Pi"), N_("Slot trays"), ("rc522:0.0", "rc522:0.1")),
    "pn5180": Build(N_("PN5180 on the Pi"), N_("Flat trays"), ("pn5180:0.0", "pn5180:0.1")),
    "pico": Build(N_("Pico bridge"), N_("Either tray, by USB"), ("serial:auto",) * 2, False),
}


def config_text(name: str, build: Build, broker: BrokerAddress) -> str:
    # Percent-encoding leaves nothing that a URL or a TOML string would read as its own.
    user, password = (quote(it or "", safe="") for it in (broker.username, broker.password))
    account = f"{user}:{password}@" if user or password else ""
    lines = [
        "# " + _("A Rulecraft table: %(build)s. Keep this file private.", build=_(build.label)),
        f'table = "{name}"',
        f'broker = "{"mqtts" if broker.tls else "mqtt"}://{account}{broker}"',
    ]
    if broker.room:
        lines.append(f'room = "{broker.room}"')
    if broker.tls and broker.ca:  # In the file itself, which is all that the installer copies.
        lines.append(f'ca = """\n{broker.ca}"""')
    for tray, reader in zip("ab", build.readers, strict=True):
        lines += ["", f"[trays.{tray}]", f'reader = "{reader}"']
        if not build.leds_on_pi:
            lines.append("led = false")
    return "\n".join(lines) + "\n"
