"""What stands in the way of starting, each with its remedy. It advises, and blocks nothing."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from hub.core.kit.colors import COLOR_NAMES, COLORS
from hub.core.kit.jobs import Counting, Enrolling
from hub.core.kit.piles import item_in
from hub.core.kit.tags import Tag, is_virtual
from hub.core.kit.views import in_words, lost, real_tables
from hub.core.room import Room
from hub.core.tables.floor import Floor
from hub.core.tables.labels import health_label
from hub.games.rulecraft.game import Game
from hub.view import View
from hub.web.network import Network
from hub.words import N_, _, listed, ngettext

NAMES_SHOWN = 3
STILL_ENROLLING = {
    "red": N_("Table %(name)s is still enrolling red chips."),
    "white": N_("Table %(name)s is still enrolling white chips."),
    "blue": N_("Table %(name)s is still enrolling blue chips."),
    "badge": N_("Table %(name)s is still enrolling badges."),
    "referee": N_("Table %(name)s is still enrolling referee tags."),
}


@dataclass(frozen=True)
class Check:
    check: str
    text: str


@dataclass(frozen=True)
class Problem(Check):
    """A check that has failed. `link` is the page that helps."""

    remedy: str
    link: str | None
    table: str | None = None


class Readiness(View):
    ready: bool
    problems: list[Problem]
    passed: list[Check]


def readiness(room: Room, floor: Floor, network: Network) -> Readiness:
    """Only what the room uses is checked."""
    checks: list[Check] = [*_disk(floor)]
    if room.kit.uses("tables"):
        checks += [_broker(network), *_tables(room, floor), *_missing(room)]
        checks += [_chips(room), _badges(room), *_referee_tags(room)]
    checks += _players(room)
    if room.kit.uses("phones"):
        checks += [*_unequipped(room), _phones(room, network)]
    problems = [it for it in checks if isinstance(it, Problem)]
    passed = [it for it in checks if not isinstance(it, Problem)]
    return Readiness(ready=not problems, problems=problems, passed=passed)


def _disk(floor: Floor) -> Iterator[Problem]:
    if floor.disk.trouble:
        text = _("The hub cannot write to its disk, so nothing is being scored.")
        remedy = _("Free some space. Tables keep their taps until then.")
        yield Problem("disk", text, remedy, "/console")


def _broker(network: Network) -> Check:
    if network.broker_is_up:
        return Check("broker", _("The MQTT broker is up."))
    text = _("The MQTT broker is down, so no table is heard.")
    remedy = _("The hub restarts its own broker. If you gave it --broker, start that one.")
    return Problem("broker", text, remedy, "/console")


def _tables(room: Room, floor: Floor) -> Iterator[Check]:
    names = real_tables(room)
    if not names:
        remedy = _("Set up a table and switch it on. A game by phone needs none.")
        yield Problem("tables", _("No table has reached the hub."), remedy, "/add-table")
    elif room[Game].virtual_chips:
        text = _("This game has virtual chips, so its tables will seat nobody.")
        remedy = _("To duel at them, say before the start that this room plays at tables.")
        yield Problem("virtual", text, remedy, "/room")
    faults = [fault for name in names for fault in _table_faults(room, floor, name)]
    yield from faults
    if working := len(names) - len({fault.table for fault in faults}):
        yield Check("tables", ngettext("%(num)s table ready.", "%(num)s tables ready.", working))


def _table_faults(room: Room, floor: Floor, name: str) -> Iterator[Problem]:
    link, job = floor.links[name], room.stations[name].job
    if isinstance(job, Enrolling | Counting):
        remedy = _("Finish that, to free it for duels.")
        yield Problem("lent", _still_lent(name, job), remedy, "/kit", name)
    if not link.online:
        text = _("Table %(name)s is offline.", name=name)
        remedy = _("Check its power and Wi-Fi, or forget it if it is not in this room.")
        yield Problem("offline", text, remedy, "/console", name)
        return
    if link.name_shared:
        text = _(
            "Two nodes are called %(name)s, and the one that blips magenta is not being scored.",
            name=name,
        )
        yield Problem("twin", text, _("Give it another name with Add a table."), "/console", name)
    if not link.disk_ok:
        text = _("Table %(name)s cannot write to its disk, so its taps wait in memory.", name=name)
        remedy = _("Free some space on it before you switch it off.")
        yield Problem("outbox", text, remedy, "/console", name)
    for tray, health in link.readers.items():
        if health != "ok":
            text = _(
                "Reader %(tray)s of table %(name)s is not working (%(health)s).",
                tray=tray,
                name=name,
                health=health_label(health),
            )
            remedy = _("Reseat its wires, then run rulecraft-node doctor on that table.")
            if health == "overheated":
                remedy = _("Give it air, and keep metal away from it. It restarts once it is cool.")
            yield Problem("reader", text, remedy, "/console", name)


def _still_lent(name: str, job: Enrolling | Counting) -> str:
    if isinstance(job, Counting):
        return _("Table %(name)s is still counting the kit.", name=name)
    if job.pile in STILL_ENROLLING:
        return _(STILL_ENROLLING[job.pile], name=name)
    if item_in(job.pile):
        return _("Table %(name)s is still enrolling items.", name=name)
    return _("Table %(name)s is still enrolling cards.", name=name)


def _missing(room: Room) -> Iterator[Problem]:
    if tags := [tag for tag in lost(room) if not tag.card]:
        text = _("The last count did not find %(tags)s.", tags=in_words(tags))
        yield Problem("missing", text, _("Count on if they turn up, or write them off."), "/kit")


def _at_hand(room: Room) -> list[Tag]:
    gone = set(lost(room))
    return [tag for tag in room.kit.real_tags if tag not in gone]


def _chips(room: Room) -> Check:
    game, have = room[Game], Counter(tag.color for tag in _at_hand(room) if tag.color)
    if not any(tag.color for tag in room.kit.real_tags):
        remedy = _("Roll them through a tray, or import the kit. A game by phone needs none.")
        return Problem("chips", _("No chips are enrolled."), remedy, "/kit")
    classes = [game.ruleset.classes.get(it.klass) for it in game.players.values() if not it.left]
    short = []
    for color in COLORS:
        needed = max(1, sum(it.starting_chips.count(color) for it in classes if it))
        if have[color] < needed:
            short.append(
                _(
                    "%(have)s %(color)s of %(needed)s needed",
                    have=have[color],
                    color=_(COLOR_NAMES[color]),
                    needed=needed,
                )
            )
    if short:
        text = _("Too few chips for the starter bags: %(short)s.", short=listed(short, "unit"))
        return Problem("chips", text, _("Roll more of those through a tray."), "/kit")
    text = ngettext("%(num)s chip at hand.", "%(num)s chips at hand.", have.total())
    return Check("chips", text)


def _badges(room: Room) -> Check:
    game, badges = room[Game], [tag.uid for tag in _at_hand(room) if tag.kind == "badge"]
    if not room.kit.piles["badge"]:
        remedy = _("Show them to a tray, and write each one's number on it.")
        return Problem("badges", _("No badges are enrolled."), remedy, "/kit")
    to_come = len(game.people.expected.keys() - game.people.badges.values())
    # Whoever has checked in at a tray but has no name yet is probably one of those expected.
    to_come -= sum(it.person.unnamed for it in game.players.values())
    spare = sum(uid not in game.people.badges for uid in badges)
    if spare < to_come:
        text = _(
            "Too few badges for the roster: %(spare)s spare, and %(to_come)s still to come.",
            spare=spare,
            to_come=to_come,
        )
        return Problem("badges", text, _("Enrol more, or let the others play by phone."), "/kit")
    text = ngettext("%(num)s badge at hand.", "%(num)s badges at hand.", len(badges))
    return Check("badges", text)


def _referee_tags(room: Room) -> Iterator[Check]:
    if have := sum(tag.kind == "referee" for tag in _at_hand(room)):
        text = ngettext("%(num)s referee tag at hand.", "%(num)s referee tags at hand.", have)
        yield Check("referee", text)
    elif real_tables(room) and not room.kit.piles["referee"]:
        remedy = _("Enrol one for each moderator, to void a duel at its table.")
        yield Problem("referee", _("No referee tag is enrolled."), remedy, "/kit")


def _players(room: Room) -> Iterator[Check]:
    game = room[Game]
    here = [sheet for sheet in game.players.values() if not sheet.left]
    if len(here) < 2:
        text = ngettext(
            "%(num)s player checked in, and a duel takes two.",
            "%(num)s players checked in, and a duel takes two.",
            len(game.contenders),
        )
        yield Problem("players", text, _how_to_check_in(room), "/people")
    else:
        text = ngettext(
            "%(num)s player checked in.", "%(num)s players checked in.", len(game.contenders)
        )
        yield Check("players", text)
        yield from _too_few_to_level_up(game)
    if game.people.expected:
        names = _some([game.people.label(who) for who in sorted(game.people.expected)])
        text = _("Not checked in yet: %(names)s.", names=names)
        remedy = _("Give them a class now or when they arrive, or strike them off.")
        yield Problem("expected", text, remedy, "/people")


def _too_few_to_level_up(game: Game) -> Iterator[Check]:
    """It is no problem, since more may be on their way."""
    settings = game.ruleset.settings
    if len(game.contenders) <= settings.box_size and not settings.repeat_names:
        text = ngettext(
            "A level takes a win over %(num)s other player, so wait for more, or patch that.",
            "A level takes wins over %(num)s different players, so wait for more, or patch that.",
            settings.box_size,
        )
        yield Check("few", text)


def _how_to_check_in(room: Room) -> str:
    if room.kit.uses("tables"):
        return _("Check people in at a tray, by form or by phone, or load a roster.")
    if room.kit.uses("phones"):
        return _("Players appear here as they join.")
    return _("Add each player, or load a roster.")


def _unequipped(room: Room) -> Iterator[Problem]:
    game = room[Game]
    phoneless = [it for it in game.players.values() if not (it.left or it.person.has_phone)]
    wearers = {player for uid, player in game.people.badges.items() if not is_virtual(uid)}
    if phoneless and not room.kit.uses("tables"):
        text = _("No phone yet: %(names)s.", names=_some([it.label for it in phoneless]))
        remedy = _("Show each their own code to scan. Else enter their duels yourself.")
        yield Problem("equipped", text, remedy, "/people")
    elif bare := [it.label for it in phoneless if it.id not in wearers]:
        text = _("Neither a badge nor a phone: %(names)s.", names=_some(bare))
        remedy = _("Give each a badge, or their code to scan. Else enter their duels yourself.")
        yield Problem("equipped", text, remedy, "/people")


def _phones(room: Room, network: Network) -> Check:
    if network.phone_was_seen or any(it.person.has_phone for it in room[Game].players.values()):
        return Check("phones", _("A phone has reached the hub."))
    if network.public_url:
        remedy = _(
            "Scan the code with a phone. If nothing opens, try mobile data in place of Wi-Fi."
        )
    elif network.is_local:
        remedy = _("The hub listens only to this machine; start it again without --host.")
    else:
        remedy = _(
            "Join the hub's Wi-Fi and scan its code. If nothing opens, try another address, "
            "this machine's firewall, a hotspot or a server; the steps are under the code."
        )
    return Problem("phones", _("No phone has reached the hub yet."), remedy, "/ready#try-a-phone")


def _some(names: list[str]) -> str:
    # Isolated, so that a right-to-left name cannot reorder the sentence around it.
    # The support bundle also finds the names by these marks, to hide them.
    shown = [f"\u2068{name}\u2069" for name in names[:NAMES_SHOWN]]
    if (more := len(names) - NAMES_SHOWN) > 0:
        return listed([*shown, ngettext("%(num)s more", "%(num)s more", more)])
    return listed(shown, "unit")
