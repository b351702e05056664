"""From the timeline to character sheets, and from sheets to the characters that duel."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache

from hub.games.rulecraft.rules.duel import Character, Outcome
from hub.games.rulecraft.rules.ruleset import Ruleset
from hub.games.rulecraft.standings.sheet import Sheet
from hub.games.rulecraft.standings.timeline import Adjustment, LoggedDuel, Presence, TimelineEntry

# Each new level remakes every character, and nearly all are as they were.
_character = lru_cache(maxsize=8192)(Character)


def count_entry(sheets: Mapping[int, Sheet], entry: TimelineEntry) -> bool:
    """Write an entry on the sheets, and say whether a level, class or presence changed."""
    if isinstance(entry, LoggedDuel):
        entry.level_ups = count_outcome(sheets, entry.outcome) if entry.counts else {}
        return bool(entry.level_ups)
    sheet = sheets[entry.player]
    if isinstance(entry, Adjustment):
        sheet.chips_gained += _chips_from(entry, sheet)
        sheet.level = max(1, sheet.level + entry.levels)
        return bool(entry.levels)
    if isinstance(entry, Presence):
        sheet.left = entry.left
    else:
        sheet.klass = entry.klass
    return True


def recount(sheets: Mapping[int, Sheet], timeline: Iterable[TimelineEntry]) -> None:
    """These sheets alone. No sheet depends on another, and a whole room's would hold up its
    tables.
    """
    for sheet in sheets.values():
        sheet.wipe()
    players = sheets.keys()
    for entry in timeline:
        if not isinstance(entry, LoggedDuel):
            if entry.player in players:
                count_entry(sheets, entry)
        elif not players.isdisjoint(entry.parts):
            parts = entry.outcome.parts if entry.counts else ()
            others = {
                who: n for who, n in entry.level_ups.items() if who not in players and who in parts
            }
            count_entry(sheets, entry)
            entry.level_ups = others | entry.level_ups


def _chips_from(entry: Adjustment, sheet: Sheet) -> int:
    if entry.leaves is not None:
        return entry.leaves - sheet.stash_balance
    return entry.chips + (sheet.stash_debt if entry.gift and entry.chips > 0 else 0)


def count_outcome(sheets: Mapping[int, Sheet], outcome: Outcome) -> dict[int, int]:
    """Write a duel on any of its sheets that are given. Return each new level, by its player."""
    for player, chips in (*outcome.gains.items(), *outcome.rewards.items()):
        if player in sheets:
            sheets[player].chips_gained += chips
    for player, chips in outcome.rewards.items():
        if player in sheets:
            sheets[player].chips_from_bank += chips
    wins = (it for it in outcome.wins if it.player in sheets)
    return {win.player: sheets[win.player].level for win in wins if sheets[win.player].credit(win)}


def copy_of(sheets: Mapping[int, Sheet]) -> dict[int, Sheet]:
    return {who: replace(sheet, box=[*sheet.box]) for who, sheet in sheets.items()}


def sheets_before(
    sheets: Mapping[int, Sheet], timeline: Iterable[TimelineEntry], duel: LoggedDuel
) -> dict[int, Sheet]:
    """Copies of the sheets, counted up to just before a duel."""
    copies = copy_of(sheets)
    for sheet in copies.values():
        sheet.wipe()
    for entry in timeline:
        if entry is duel:
            break
        if not isinstance(entry, LoggedDuel):
            count_entry(copies, entry)
        elif entry.counts:
            count_outcome(copies, entry.outcome)
    return copies


def characters_of(sheets: Mapping[int, Sheet], ruleset: Ruleset) -> dict[int, Character]:
    """A raid boss has the level that the rules give it, and is never the room's leader."""
    top = max((it.level for it in sheets.values() if not it.is_boss and not it.left), default=0)
    boss_level = (ruleset.raid and ruleset.raid.boss_level) or 1
    return {
        sheet.id: _character(
            sheet.id,
            sheet.klass,
            boss_level if sheet.is_boss else sheet.level,
            sheet.team if ruleset.team_size > 1 else None,
            sheet.level == top and not sheet.is_boss,
            sheet.is_boss,
        )
        for sheet in sheets.values()
    }
