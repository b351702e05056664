"""The kit: its totals, its latest batches, and the tables that are enrolling or counting."""

from collections import Counter
from collections.abc import Iterable
from itertools import islice

from hub.core.kit import decks
from hub.core.kit.jobs import Counting, Enrolling
from hub.core.kit.state import Kit
from hub.core.kit.tags import FACES, NOUNS, PILES, VIRTUAL_TABLE, Face, Tag
from hub.core.room import Room
from hub.core.tables import loans
from hub.core.tables.floor import Floor
from hub.games.wiki.matches import Matches
from hub.untyped import Untyped
from hub.words import count

BATCHES_SHOWN = 6


def tag(room: Room, known: Tag) -> Untyped:
    return {
        "uid": known.uid,
        "kind": known.kind,
        "color": known.color,
        "card": known.card,
        "number": room.kit.numbers.get(known.uid),
        "player": room.people.badges.get(known.uid),
    }


def totals(kit: Kit) -> Untyped:
    """``missing`` is None until there has been a count."""
    enrolled, lost = Counter(it.pile for it in kit.real_tags), kit.missing
    missing = Counter(it.pile for it in lost)
    counted = kit.uncounted is not None
    return {
        "enrolled": {pile: enrolled[pile] for pile in PILES},
        "missing": {pile: missing[pile] for pile in PILES} if counted else None,
        "missing_badges": sorted(kit.numbers[it.uid] for it in lost if it.kind == "badge"),
        "cards": {face: enrolled[face] for face in FACES if enrolled[face]},
        "missing_cards": {face: missing[face] for face in FACES if missing[face]},
    }


def real_tables(room: Room) -> list[str]:
    return [name for name in room.tables if name != VIRTUAL_TABLE]


def workshop(room: Room, floor: Floor) -> Untyped:
    tables = real_tables(room)
    return totals(room.kit) | {
        "jobs": [job for name in tables if (job := _job(room, floor, name))],
        "free": [it for it in tables if floor.links[it].online and not room.stations[it].job],
        "tags": len(room.kit.real_tags),
        "whole_decks": decks.whole_decks(room.kit, room[Matches].settings),
        "batches": _batches(room.kit),
    }


def _job(room: Room, floor: Floor, name: str) -> Untyped | None:
    job, kit, link = room.stations[name].job, room.kit, floor.links[name]
    if not isinstance(job, Enrolling | Counting):
        return None
    shared = {
        "table": name,
        "label": job.label,
        "online": link.online,
        "dead_readers": [tray for tray, health in link.readers.items() if health != "ok"],
        "repeats": job.repeats,
        "missed": job.missed,
        "badge_number": kit.numbers.get(job.last or ""),
    }
    if isinstance(job, Counting):
        strangers = sum(uid not in kit.tags for uid in job.strangers)
        found = len(kit.real_tags) - len(kit.missing)
        return shared | {"pile": None, "count": found, "strangers": strangers}
    clashes = job.clashing(loans.loan_of(room, name))
    if face := Tag.of("", job.pile).card:
        shared |= _deck(room, face, job.deck)
    return shared | {
        "pile": job.pile,
        "batch": job.batch,
        "count": len(kit.standing(job.batch)),
        "clashes": len(clashes),
        "clashes_are": _in_words(clashes),
    }


def _deck(room: Room, face: Face, deck: int) -> Untyped:
    kit, settings = room.kit, room[Matches].settings
    have, wanted = decks.enrolled(kit), decks.one_deck(settings)
    return {
        "deck": deck,
        "faces": {
            it: {"title": title, "have": have[it], "wanted": wanted[it] * deck}
            for it, title in FACES.items()
        },
        "next": decks.next_short(kit, settings, deck, after=face),
    }


def _batches(kit: Kit) -> list[Untyped]:
    """Newest first, without those that have nothing left to undo."""
    listed = (
        {
            "id": number,
            "tags": _in_words(tag or batch.before[uid] for uid, tag in standing.items()),
            "source": batch.source,
        }
        for number, batch in reversed(kit.batches.items())
        if (standing := kit.standing(number))
    )
    return list(islice(listed, BATCHES_SHOWN))


def _in_words(tags: Iterable[Tag | None]) -> str:
    piles = Counter(tag.pile for tag in tags if tag)
    return ", ".join(count(piles[pile], noun) for pile, noun in NOUNS.items() if piles[pile])
