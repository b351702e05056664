"""Which rows repeat somebody, as an attendance log does, and which are their namesakes.

Two rows with one name are two people, unless something says that they are one.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from hub.core.people.class_lists.cells import Entry
from hub.core.people.class_lists.words import ADDRESS, DATE, HINTS, TIME, mostly

# A connection that drops is still counted for a while after its owner is back.
OVERLAP_MINUTES = 5
MAX_NAMESAKES = 20


@dataclass(frozen=True)
class _Sighting:
    """What a row says of who it is. ``ids`` and ``traits`` are keyed by their headings."""

    entry: Entry
    addresses: frozenset[str]
    ids: dict[str, str]
    traits: dict[str, str]
    dates: list[str]
    minutes: list[int]


def repeats(entries: list[Entry]) -> Iterator[tuple[int, int]]:
    """The number of each row that repeats a person, and of that person's first."""
    names = Counter(map(_key, entries))
    if len(names) == len(entries):
        return
    sightings = [_sighting(it) for it in entries]
    is_log = _is_log(sightings, names)
    ids = _personal_ids(sightings, is_log)
    people: dict[str, list[_Sighting]] = {}
    for it in sightings:
        namesakes = people.setdefault(_key(it.entry), [])
        same = (known for known in namesakes[:MAX_NAMESAKES] if _is_same(known, it, ids, is_log))
        if it.entry.name and (first := next(same, None)):
            yield it.entry.row.number, first.entry.row.number
        else:
            namesakes.append(it)


def _key(entry: Entry) -> str:
    return " ".join(entry.name.casefold().split())


def _sighting(entry: Entry) -> _Sighting:
    row, layout = entry.row, entry.layout

    def under(*kinds: str) -> dict[str, str]:
        columns = [it for kind in kinds for it in layout.hinted(kind) if row.cell(it)]
        return {layout.heading.cell(it): row.cell(it) for it in columns if layout.heading}

    traits = under("trait", "class", "badge")
    text = "\t".join(cell for cell in row.cells if cell not in traits.values())
    return _Sighting(
        entry,
        frozenset(ADDRESS.findall(text.casefold())),
        under("id"),
        traits,
        DATE.findall(text),
        [_minute_of_day(*it) for it in TIME.findall(text)],
    )


def _minute_of_day(hour: str, minute: str, half: str) -> int:
    hours = int(hour) % 12 + 12 * (half.lower() == "p") if half else int(hour)
    return hours * 60 + int(minute)


def _is_log(sightings: list[_Sighting], names: Counter[str]) -> bool:
    """It says when people came and went, or it lists most of them on several days."""
    tells_of_visits = sightings[0].entry.layout.hinted("visit") or mostly(
        any(HINTS.get(cell.lower()) == "visit" for cell in it.entry.row.cells) for it in sightings
    )
    if sightings[0].entry.layout.hinted("stay"):
        return True
    if tells_of_visits and mostly(it.minutes for it in sightings):
        return True
    is_dated = mostly(it.dates or it.minutes for it in sightings)
    return is_dated and len(names) > 1 and mostly(count > 1 for count in names.values())


def _personal_ids(sightings: list[_Sighting], is_log: bool) -> set[str]:
    """Not a course's id, which people share, nor a column that only counts the rows."""
    personal = set()
    for heading in {heading for it in sightings for heading in it.ids}:
        held = [(it.ids[heading], _key(it.entry)) for it in sightings if heading in it.ids]
        values = [value.removesuffix(".0") for value, _name in held]
        counts_rows = is_log and values == [str(n + 1) for n in range(len(held))]
        if len(set(held)) == len(set(values)) and not counts_rows:
            personal.add(heading)
    return personal


def _is_same(one: _Sighting, other: _Sighting, ids: set[str], is_log: bool) -> bool:
    agreed = [one.ids[it] == other.ids[it] for it in ids & one.ids.keys() & other.ids.keys()]
    if one.addresses and other.addresses:
        agreed.append(one.addresses == other.addresses)
    if agreed:
        return all(agreed)
    differ = any(other.traits.get(heading, it) != it for heading, it in one.traits.items())
    return is_log and not differ and not _there_together(one, other)


def _there_together(one: _Sighting, other: _Sighting) -> bool:
    """Sections of a report tell of the same visits, so only rows of one are compared."""
    if one.entry.layout is not other.entry.layout or one.entry.row.cells == other.entry.row.cells:
        return False
    if one.dates != other.dates or not (one.minutes[1:] and other.minutes[1:]):
        return False
    came, went = max(one.minutes[0], other.minutes[0]), min(one.minutes[1], other.minutes[1])
    return went - came > OVERLAP_MINUTES
