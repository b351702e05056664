"""What a roster would change, and making that change.

People are known by their list's ids, and by every name and badge that they have had in this game,
so a roster finds them again after a renaming or a lost badge.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from hub.core.people import spellings
from hub.core.people.class_lists import Listed
from hub.core.people.commands import MAX_NAME, expect
from hub.core.people.events import ListedAs, ListKept, Renamed
from hub.core.people.register import Register
from hub.core.people.views import numbered_badges
from hub.core.room import Room
from hub.errors import HubError, Invalid, NotNow
from hub.games.rulecraft.check_in import badges
from hub.games.rulecraft.check_in import commands as check_in
from hub.games.rulecraft.game import Game
from hub.words import _, one_line, plain_letters

Update = Literal["name", "class", "badge", "ids"]


@dataclass
class Step:
    """A row, checked. ``player`` is who it already is, and ``updates`` what it adds to them.

    ``entry`` is the id under which it was found, which may have been merged into ``player``.
    """

    row: int
    name: str
    klass: str = ""
    badge: str | None = None
    fault: str | None = None
    player: int | None = None
    updates: list[Update] = field(default_factory=list)
    entry: int | None = None
    given: ListedAs | None = None
    keys: frozenset[tuple[str, str]] = frozenset()


@dataclass
class _Known:
    player: int
    names: list[str]
    badges: set[str]
    listed: bool
    klass: str = ""


# Tried in order, so that each of two people with one name finds their own row. A row with
# another badge than theirs is someone else.
_LIKENESSES: tuple[Callable[[Step, _Known], bool], ...] = (
    lambda step, known: step.badge in known.badges,
    lambda step, known: _first_named(step, known) and step.klass == known.klass,
    lambda step, known: _first_named(step, known),
    lambda step, known: not (step.badge and known.badges),
)


def require_open(game: Game) -> None:
    if game.phase == "ended":
        raise NotNow(
            "game_ended",
            _("This game has ended; start a new one at Games, and load the roster into that."),
        )


def plan(room: Room, people: Sequence[Listed]) -> list[Step]:
    """Changes nothing."""
    numbered = numbered_badges(room.kit)
    steps = [_checked(room, listed, numbered) for listed in people]
    everyone = _everyone(room[Game])
    sound = [step for step in steps if not step.fault]
    _match(sound, everyone, room.people.register)
    _match_respelled(sound, everyone)
    taken = {step.player for step in steps}
    badge_rows: dict[str, int] = {}
    for step in steps:
        if step.fault:
            continue
        if step.badge and (other := badge_rows.setdefault(step.badge, step.row)) != step.row:
            step.fault = _(
                "Badge %(uid)s is also on row %(row)s; give each person their own.",
                uid=step.badge,
                row=other,
            )
        elif step.badge and not (step.player and step.badge in everyone[step.player].badges):
            _plan_badge(room, step, step.badge, taken)
        if step.klass and step.player in room.people.expected:
            step.updates.append("class")
        if (who := step.entry or step.player) and step.given and step.given.ids:
            register = room.people.register
            if register.updated(who, step.given) != register.rows.get(who):
                step.updates.append("ids")
    return steps


def load(room: Room, people: Sequence[Listed]) -> list[Step]:
    """Call inside ``changing()``. One bad row refuses them all."""
    require_open(room[Game])
    steps = plan(room, people)
    if bad := [step for step in steps if step.fault]:
        first = {"row": bad[0].row, "fault": bad[0].fault}
        sentence = (
            _("Row %(row)s, the first of %(num)s bad rows: %(fault)s", num=len(bad), **first)
            if bad[1:]
            else _("Row %(row)s: %(fault)s", **first)
        )
        raise Invalid("bad_row", sentence)
    register, rows = room.people.register, {}
    for step in steps:
        who = _take(room, step)
        if step.given and (row := register.updated(who, step.given)) != register.rows.get(who):
            rows[who] = row
    if rows:
        room.record(ListKept(rows))
    return steps


def _take(room: Room, step: Step) -> int:
    """Returns the id that the row is kept under."""
    game, player = room[Game], step.player
    if player is None:
        arrival = (
            replace(check_in.add_player(game, step.name, step.klass), listed=True)
            if step.klass
            else expect(game.people, step.name)
        )
        room.record(arrival)
        player = arrival.id
    if "name" in step.updates:
        room.record(Renamed(player, step.name))
    if "class" in step.updates:
        room.record(replace(check_in.admit(game, player, step.klass), listed=True))
    if step.badge and "badge" in step.updates:
        badges.give(room, player, step.badge)
    return step.entry or player


def _checked(room: Room, listed: Listed, numbered: dict[int, str]) -> Step:
    step = Step(listed.row, listed.name, listed.klass, fault=listed.fault)
    step.given, step.keys = listed.given, listed.keys
    if step.fault:
        return step
    try:
        step.name = one_line(listed.name, _("name %(name)s", name=repr(listed.name[:70])), MAX_NAME)
        step.klass = listed.klass and room[Game].ruleset.class_named(listed.klass).name
        step.badge = _uid(room, listed.badge, numbered) if listed.badge is not None else None
    except HubError as error:
        step.fault = str(error)
    return step


def _uid(room: Room, badge: str | int, numbered: dict[int, str]) -> str:
    if isinstance(badge, int):
        if uid := numbered.get(badge):
            return uid
        raise Invalid(
            "no_such_badge",
            _(
                "The kit has no badge number %(number)s; enrol the badges first, or give a UID.",
                number=badge,
            ),
        )
    if (tag := room.kit.tags.get(badge)) and tag.kind != "badge":
        raise Invalid(
            "not_a_badge",
            _("Badge %(uid)s is enrolled as a %(kind)s; use another.", uid=badge, kind=tag),
        )
    return badge


def _everyone(game: Game) -> dict[int, _Known]:
    """An entry that was merged into a player still answers to its row, on their behalf."""
    everyone = {
        who: _Known(who, it.names, {*it.badges}, it.listed)
        for who, it in sorted(game.people.pasts.items())
    }
    for listed, past in game.people.pasts.items():
        if (who := game.people.who(listed)) != listed:
            everyone[who].badges |= past.badges
            everyone[listed].player, everyone[listed].badges = who, everyone[who].badges
    for sheet in game.players.values():
        everyone[sheet.id].klass = sheet.klass
    return everyone


def _first_named(step: Step, known: _Known) -> bool:
    return known.names[0] == step.name.casefold() and not (step.badge and known.badges)


def _match_by_ids(steps: list[Step], everyone: dict[int, _Known], register: Register) -> None:
    holders: dict[tuple[str, str], list[int]] = {}
    for who in everyone.keys() & register.rows.keys():
        for key in register.rows[who].keys:
            holders.setdefault(key, []).append(who)
    taken = set()
    for step in steps:
        found = {holders[it][0] for it in step.keys if len(holders.get(it, ())) == 1}
        if len(found) == 1 and (who := found.pop()) not in taken:
            step.entry, step.player = who, everyone[who].player
            taken.add(who)


def _has_other_ids(step: Step, row: ListedAs | None) -> bool:
    return bool(row and dict(step.keys).keys() & dict(row.keys).keys() and not step.keys & row.keys)


def _match(steps: list[Step], everyone: dict[int, _Known], register: Register) -> None:
    """A known name with another id is a correction on a list that was loaded before, and a
    namesake on any other.
    """
    _match_by_ids(steps, everyone, register)
    found = {step.entry for step in steps if step.entry}
    namesakes: dict[str, list[int]] = {}
    for player, known in everyone.items():
        for name in set(known.names):
            namesakes.setdefault(name, []).append(player)
    free = set(everyone) - found
    for alike in _LIKENESSES:
        for step in steps:
            for player in namesakes.get(step.name.casefold(), []):
                if step.player or player not in free or not alike(step, everyone[player]):
                    continue
                if found or not _has_other_ids(step, register.rows.get(player)):
                    step.entry, step.player = player, everyone[player].player
                    free.remove(player)


def _match_respelled(steps: list[Step], everyone: dict[int, _Known]) -> None:
    """Someone who came before the roster did may have typed their name without its accents, or
    with their surname last.
    """
    taken = {step.player for step in steps}
    rows: dict[str, dict[int, str]] = {}
    for index, step in enumerate(steps):
        if step.player is None:
            rows.setdefault(plain_letters(spellings.as_spoken(step.name)), {})[index] = step.name
    for known in everyone.values():
        names = rows.get(plain_letters(spellings.as_spoken(known.names[-1])), {})
        alike = spellings.likest(known.names[-1], names)
        if known.listed or known.player in taken or not alike or spellings.differ(alike):
            continue
        step = steps[min(alike)]
        if not (step.badge and known.badges):
            step.player = known.player
            taken.add(known.player)
            del names[min(alike)]


def _plan_badge(room: Room, step: Step, uid: str, taken: set[int | None]) -> None:
    game = room[Game]
    holder = game.players.get(game.people.badges.get(uid, 0))
    if holder and holder.person.unnamed and step.player is None and holder.id not in taken:
        step.player = holder.id  # They checked in at a tray before the roster came.
        step.updates.append("name")
    elif uid in game.people.badges:
        owner = game.people.label(game.people.badges[uid])
        step.fault = _(
            "Badge %(uid)s already belongs to %(name)s; use another, or rename them first.",
            uid=uid,
            name=owner,
        )
    else:
        step.updates.append("badge")
