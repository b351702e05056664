"""A roster beside the game: which columns were read, and what becomes of each row."""

from collections import Counter
from string import ascii_uppercase

from hub.core.people.class_lists import Roster
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.roster.loading import Step
from hub.untyped import Untyped


def status(step: Step) -> str:
    if step.fault:
        return "bad"
    return "added" if step.player is None else "updated" if step.updates else "unchanged"


def totals(steps: list[Step]) -> Untyped:
    counts = Counter(map(status, steps))
    return {it: counts[it] for it in ("added", "updated", "unchanged")}


def preview(game: Game, roster: Roster, steps: list[Step]) -> Untyped:
    heading, columns = roster.layout.heading, roster.layout.columns
    labels = game.people.expected | {sheet.id: sheet.label for sheet in game.players.values()}
    names = Counter(it.casefold() for it in labels.values())
    names.update(step.name.casefold() for step in steps if step.player is None)
    rows = [
        {
            "row": step.row,
            "name": step.name[:70],
            "class": step.klass[:40],
            "color": game.class_colors.get(step.klass),
            "badge": step.badge,
            "status": status(step),
            "fault": step.fault,
            "updates": step.updates,
            "known_as": labels.get(step.player or 0),
            "namesake": names[step.name.casefold()] > 1,
        }
        for step in steps
    ]
    return totals(steps) | {
        "rows": [row for row in rows if not row["fault"]],
        "bad": [row for row in rows if row["fault"]],
        "badgeless": sum(status(it) == "added" and bool(it.klass) and not it.badge for it in steps),
        "columns": [
            {"role": role, "letter": _letter(column), "heading": heading and heading.cell(column)}
            for role, column in columns.items()
        ],
        "unused": [
            cell[:40]
            for column, cell in enumerate(heading.cells if heading else [])
            if cell and column not in columns.values()
        ],
        "heading_row": heading and heading.number,
        "sheet": roster.sheet,
        "sheets": roster.sheets,
    }


def _letter(column: int) -> str:
    before, last = divmod(column, 26)
    return (_letter(before - 1) if before else "") + ascii_uppercase[last]
