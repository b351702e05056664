"""The kinds of table that can be plugged in, and their words. Each is imported at first use."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from hub.words import N_
from table_node.plugged.kind import READY, STARTING, UNPLUGGED, Kind
from table_node.plugged.supervisor import FAILED

INSTALLING = "installing"
STATES = {
    STARTING: N_("Connecting…"),
    READY: N_("Ready to play."),
    UNPLUGGED: N_("Unplugged. It comes back by itself, in any USB socket."),
    INSTALLING: N_("Installing the firmware. Leave it plugged in…"),
    FAILED: N_("This table cannot run, and the hub keeps trying."),
}


@dataclass(frozen=True)
class Offer:
    """``install`` takes an identity, and is offered in the states that it ``cures``.

    A kind that ``is_paired`` is chosen on a page of its own, and has only its screen for lights.
    """

    title: str
    load: Callable[[], Kind]
    states: Mapping[str, str] = field(default_factory=dict)
    install: Callable[[str], None] | None = None
    cures: tuple[str, ...] = ()
    is_paired: bool = False
    has_gains: bool = False


def _picos() -> Kind:
    from table_node.plugged.pico import Picos

    return Picos()


def _install_on_pico(identity: str) -> None:
    from table_node.plugged.pico import install_firmware

    install_firmware(identity)


def _pairs() -> Kind:
    from table_node.plugged.pcsc import Pairs

    return Pairs()


OFFERS = {
    "pico": Offer(
        N_("Pico"),
        _picos,
        {
            "no_firmware": N_("This Pico does not answer as a table; install the firmware."),
            "other_protocol": N_("This hub cannot talk to this Pico's firmware; install its own."),
            "other_firmware": N_(
                "Ready to play, but its firmware differs from the hub's, and may ignore its gain."
            ),
            "denied": N_(
                "The hub may not open this Pico's port. On Linux, run “sudo usermod -aG dialout "
                "$USER”, log in again, and restart the hub."
            ),
            "busy": N_("Another program, such as Thonny, is using this Pico; close it."),
            "does_not_open": N_(
                "This Pico's port does not open; close any program that uses it, or replug it."
            ),
            "twins": N_("Two Picos have this serial number; unplug one."),
        },
        _install_on_pico,
        cures=("no_firmware", "other_protocol", "other_firmware"),
        has_gains=True,
    ),
    "pcsc": Offer(
        N_("Two card readers"),
        _pairs,
        {
            UNPLUGGED: N_(
                "Its readers are unplugged, or the smart card service has stopped. "
                "It comes back by itself."
            )
        },
        is_paired=True,
    ),
}
