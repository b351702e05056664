"""What stands in the way of starting, each with its remedy. It advises, and blocks nothing."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict, dataclass

from hub.core.kit.colors import COLORS
from hub.core.kit.jobs import Counting, Enrolling
from hub.core.kit.tags import is_virtual
from hub.core.kit.views import real_tables
from hub.core.room import Room
from hub.core.tables.floor import Floor
from hub.core.tables.table_alerts import DISK_FAILING, NAME_SHARED
from hub.games.rulecraft.game import Game
from hub.untyped import Untyped
from hub.web.network import Network
from hub.words import count

NAMES_SHOWN = 3


@dataclass(frozen=True)
class Check:
    """One that has a ``remedy`` has failed. ``link`` is the page that helps."""

    check: str
    text: str
    remedy: str | None = None
    link: str | None = None
    table: str | None = None


def readiness(room: Room, floor: Floor, network: Network) -> Untyped:
    checks = [
        *_disk(floor),
        _broker(network),
        *_tables(room, floor),
        *_tags(room),
        *_players(room),
        _phones(room, network),
    ]
    return {
        "ready": not any(it.remedy for it in checks),
        "problems": [asdict(it) for it in checks if it.remedy],
        "passed": [{"check": it.check, "text": it.text} for it in checks if not it.remedy],
    }


def _disk(floor: Floor) -> Iterator[Check]:
    if floor.disk.trouble:
        text = "The hub cannot write to its disk, so nothing is being scored."
        yield Check("disk", text, "Free some space. Tables keep their taps until then.", "/console")


def _broker(network: Network) -> Check:
    if network.broker_is_up:
        return Check("broker", "The MQTT broker is up.")
    remedy = "The hub restarts its own broker. If you gave it --broker, start that one."
    return Check("broker", "The MQTT broker is down, so no table is heard.", remedy, "/console")


def _tables(room: Room, floor: Floor) -> list[Check]:
    names = real_tables(room)
    if not names:
        remedy = "Set up a table and switch it on. A game by phone needs none."
        return [Check("tables", "No table has reached the hub.", remedy, "/add-table")]
    faults = [fault for name in names for fault in _table_faults(room, floor, name)]
    working = len(names) - len({fault.table for fault in faults})
    return [*faults, Check("tables", f"{count(working, 'table')} ready.")] if working else faults


def _table_faults(room: Room, floor: Floor, name: str) -> Iterator[Check]:
    link, job = floor.links[name], room.stations[name].job
    if isinstance(job, Enrolling | Counting):
        text = f"Table {name} is still {job.label.lower()}."
        yield Check("lent", text, "Finish that, to free it for duels.", "/kit", name)
    if not link.online:
        remedy = "Check its power and Wi-Fi, or forget it if it is not in this room."
        yield Check("offline", f"Table {name} is offline.", remedy, "/console", name)
        return
    for check, (cause, remedy), failed in (
        ("twin", NAME_SHARED, link.name_shared),
        ("outbox", DISK_FAILING, not link.disk_ok),
    ):
        if failed:
            remedy = f"{remedy[0].upper()}{remedy[1:]}."
            yield Check(check, f"{cause.format(name=name)}.", remedy, "/console", name)
    for tray, health in link.readers.items():
        if health != "ok":
            text = f"Reader {tray} of table {name} is not working ({health})."
            remedy = "Reseat its wires, then run rulecraft-node doctor on that table."
            yield Check("reader", text, remedy, "/console", name)


def _tags(room: Room) -> Iterator[Check]:
    game, piles = room[Game], Counter(tag.pile for tag in room.kit.real_tags)
    hands = [game.ruleset.classes.get(it.klass) for it in game.players.values() if not it.left]
    needed = {color: sum(it.starting_chips.count(color) for it in hands if it) for color in COLORS}
    short = [
        f"{piles[color]} {color} of {max(1, needed[color])} needed"
        for color in COLORS
        if piles[color] < max(1, needed[color])
    ]
    chips = sum(piles[color] for color in COLORS)
    if not chips:
        remedy = "Roll them through a tray, or import the kit. A game by phone needs none."
        yield Check("chips", "No chips are enrolled.", remedy, "/kit")
    elif short:
        text = f"Too few chips for the starter bags: {', '.join(short)}."
        yield Check("chips", text, "Roll more of those through a tray.", "/kit")
    else:
        yield Check("chips", f"{count(chips, 'chip')} enrolled.")

    to_come = len(game.people.expected.keys() - game.people.badges.values())
    # Whoever has checked in at a tray but has no name yet is probably one of those expected.
    to_come -= sum(it.person.unnamed for it in game.players.values())
    spare = sum(
        it.kind == "badge" and it.uid not in game.people.badges for it in room.kit.real_tags
    )
    if piles["badge"] and spare < to_come:
        text = f"Too few badges for the roster: {spare} spare, and {to_come} still to come."
        yield Check("badges", text, "Enrol more, or let the others play by phone.", "/kit")
    elif piles["badge"]:
        yield Check("badges", f"{count(piles['badge'], 'badge')} enrolled.")
    else:
        remedy = "Show them to a tray, and write each one's number on it."
        yield Check("badges", "No badges are enrolled.", remedy, "/kit")
    if piles["referee"]:
        yield Check("referee", f"{count(piles['referee'], 'referee tag')} enrolled.")
    elif real_tables(room):
        remedy = "Enrol one for each moderator, to void a duel at its table."
        yield Check("referee", "No referee tag is enrolled.", remedy, "/kit")


def _players(room: Room) -> Iterator[Check]:
    game = room[Game]
    here = [sheet for sheet in game.players.values() if not sheet.left]
    text = f"{count(len(here), 'player')} checked in"
    if len(here) < 2:
        remedy = "Check people in at a tray, by form or by phone, or load a roster."
        yield Check("players", f"{text}, and a duel takes two.", remedy, "/people")
    else:
        yield Check("players", f"{text}.")
    if game.people.expected:
        text = f"Not checked in yet: {_some([*game.people.expected.values()])}."
        remedy = "Give them a class now or when they arrive, or strike them off."
        yield Check("expected", text, remedy, "/people")
    wearers = {player for uid, player in game.people.badges.items() if not is_virtual(uid)}
    bare = [it.label for it in here if it.id not in wearers and not it.person.has_phone]
    if bare:
        text = f"Neither a badge nor a phone: {_some(bare)}."
        remedy = "Give each a badge, or their code to scan. Else enter their duels yourself."
        yield Check("equipped", text, remedy, "/people")


def _phones(room: Room, network: Network) -> Check:
    if network.phone_was_seen or any(it.person.has_phone for it in room[Game].players.values()):
        return Check("phones", "A phone has reached the hub.")
    remedy = (
        "The hub listens only to this machine; start it again without --host."
        if network.is_local
        else "Join the hub's Wi-Fi and scan its code. If nothing opens, let the hub through "
        "this machine's firewall, and turn off the router's client isolation."
    )
    return Check("phones", "No phone has reached the hub yet.", remedy, "/ready#try-a-phone")


def _some(names: list[str]) -> str:
    # Isolated, so that a right-to-left name cannot reorder the sentence around it.
    shown = ", ".join(f"\u2068{name}\u2069" for name in names[:NAMES_SHOWN])
    more = len(names) - NAMES_SHOWN
    return f"{shown} and {more} more" if more > 0 else shown
