"""From the timeline to character sheets, and from sheets to the characters that duel."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache

from hub.games.rulecraft.rules.caused import Caused, Firing, Impact
from hub.games.rulecraft.rules.duel import Character, Outcome
from hub.games.rulecraft.rules.ruleset import Ruleset
from hub.games.rulecraft.rules.sheet import Memory, Sheet, count_result
from hub.games.rulecraft.standings.timeline import (
    Adjustment,
    Affected,
    LoggedDuel,
    Presence,
    TimelineEntry,
)

# Each new level remakes every character, and nearly all are as they were.
_character = lru_cache(maxsize=8192)(Character)


def count_entry(
    sheets: Mapping[int, Sheet], entry: TimelineEntry, room: Memory | None = None
) -> bool:
    """Write an entry on the sheets, and say whether a level, class or presence may have changed."""
    if isinstance(entry, LoggedDuel):
        outcome = entry.outcome
        entry.level_ups = (
            count_outcome(sheets, outcome, entry.clock_ms, room) if entry.counts else {}
        )
        return bool(entry.level_ups) or changes_levels(outcome.caused.impacts)
    if isinstance(entry, Affected):
        if memory := sheets[entry.player] if entry.player else room:
            for impact in entry.impacts:
                memory.feel(impact)
            for firing in entry.firings:
                memory.note(firing)
        return changes_levels(entry.impacts)
    sheet = sheets[entry.player]
    if isinstance(entry, Adjustment):
        sheet.chips_gained += _chips_from(entry, sheet)
        sheet.level = max(1, sheet.level + entry.levels)
        return bool(entry.levels)
    if isinstance(entry, Presence):
        sheet.left = entry.left
    else:
        sheet.klass = entry.klass
        sheet.classes_held |= {entry.klass}
        if sheet.idle_since_ms is None:
            sheet.idle_since_ms = entry.clock_ms
    return True


def changes_levels(impacts: tuple[Impact, ...]) -> bool:
    return bool(impacts) and any(it.to in ("level", "places") for it in impacts)


def affected(caused: Caused, clock_ms: int) -> list[Affected]:
    impacts: dict[int, list[Impact]] = defaultdict(list)
    firings: dict[int, list[Firing]] = defaultdict(list)
    for impact in caused.impacts:
        impacts[impact.player or 0].append(impact)
    for firing in caused.firings:
        firings[firing.player or 0].append(firing)
    return [Affected(clock_ms, it, (*impacts[it],), (*firings[it],)) for it in impacts | firings]


def recount(
    sheets: Mapping[int, Sheet], timeline: Iterable[TimelineEntry], room: Memory | None
) -> None:
    """These alone. No sheet depends on another, and all at once would hold the tables up."""
    for memory in filter(None, (*sheets.values(), room)):
        memory.wipe()
    players = {*sheets, *([0] if room else [])}
    for entry in timeline:
        if not isinstance(entry, LoggedDuel):
            if entry.player in players:
                count_entry(sheets, entry, room)
        elif not players.isdisjoint(entry.parts):
            others = entry.outcome.concerned if entry.counts else ()
            kept = {k: n for k, n in entry.level_ups.items() if k not in players and k in others}
            count_entry(sheets, entry, room)
            entry.level_ups = kept | entry.level_ups


def _chips_from(entry: Adjustment, sheet: Sheet) -> int:
    if entry.leaves is not None:
        return entry.leaves - sheet.stash_balance
    return entry.chips + (sheet.stash_debt if entry.gift and entry.chips > 0 else 0)


def count_outcome(
    sheets: Mapping[int, Sheet], outcome: Outcome, clock_ms: int = 0, room: Memory | None = None
) -> dict[int, int]:
    """Write a duel on any of its sheets that are given. Return each new level, by its player."""
    caused = outcome.caused
    if not (caused.impacts or caused.firings):
        return {it: sheets[it].level for it in count_result(sheets, outcome, clock_ms)}
    levels = {it: sheets[it].level for it in outcome.concerned if it in sheets}

    def feel(early: bool) -> None:
        for it in caused.impacts:
            if it.early == early and (memory := sheets.get(it.player) if it.player else room):
                memory.feel(it)

    feel(early=True)
    count_result(sheets, outcome, clock_ms)
    feel(early=False)
    for firing in caused.firings:
        if memory := sheets.get(firing.player) if firing.player else room:
            memory.note(firing)
    return {it: sheets[it].level for it, was in levels.items() if sheets[it].level > was}


def copy_of(sheets: Mapping[int, Sheet]) -> dict[int, Sheet]:
    return {who: sheet.copy() for who, sheet in sheets.items()}


def sheets_before(
    sheets: Mapping[int, Sheet], timeline: Iterable[TimelineEntry], duel: LoggedDuel
) -> tuple[dict[int, Sheet], Memory]:
    """Copies of the sheets and the room's memory, counted up to just before a duel.

    Whoever came later is not in the room yet.
    """
    copies, room = copy_of(sheets), Memory()
    for sheet in copies.values():
        sheet.wipe()
    for entry in timeline:
        if entry is duel:
            break
        if not isinstance(entry, LoggedDuel):
            count_entry(copies, entry, room)
        elif entry.counts:
            count_outcome(copies, entry.outcome, entry.clock_ms, room)
    for sheet in copies.values():
        sheet.left |= sheet.idle_since_ms is None
    return copies, room


def characters_of(sheets: Mapping[int, Sheet], ruleset: Ruleset) -> dict[int, Character]:
    top = top_level(sheets.values())
    return {it.id: character_of(it, ruleset, top) for it in sheets.values()}


def top_level(sheets: Iterable[Sheet]) -> int:
    return max((it.level for it in sheets if not it.is_boss and not it.left), default=0)


def character_of(sheet: Sheet, ruleset: Ruleset, top: int) -> Character:
    """A raid boss has the level that the rules give it, and is never the room's leader."""
    team = sheet.team if sheet.team is not None and ruleset.team_size > 1 else None
    if sheet.is_boss:
        level = (ruleset.raid and ruleset.raid.boss_level) or 1
        return _character(sheet.id, sheet.klass, level, team, False, True)
    return _character(sheet.id, sheet.klass, sheet.level, team, sheet.level == top, False)
