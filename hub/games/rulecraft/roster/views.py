"""A roster beside the game: which columns were read, and what becomes of each row."""

from collections import Counter
from string import ascii_uppercase
from typing import Literal

from markupsafe import Markup

from hub.core.people.class_lists import Roster
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.roster.loading import Step, Update
from hub.view import View
from hub.words import N_, _

Status = Literal["bad", "added", "updated", "unchanged"]
UPDATES: dict[Update, str] = {"name": N_("name"), "class": N_("class"), "badge": N_("badge")}


def status(step: Step) -> Status:
    if step.fault:
        return "bad"
    return "added" if step.player is None else "updated" if step.updates else "unchanged"


class RosterTotals(View):
    added: int
    updated: int
    unchanged: int


def totals(steps: list[Step]) -> RosterTotals:
    rows = Counter(map(status, steps))
    return RosterTotals(added=rows["added"], updated=rows["updated"], unchanged=rows["unchanged"])


class Row(View):
    """``known_as`` is the name that the game has for them."""

    row: int
    name: str
    klass: str
    color: str | None
    badge: str | None
    status: Status
    fault: str | None
    updates: list[str]
    known_as: str | None
    namesake: bool


class Column(View):
    role: str
    letter: str
    heading: str | None


class Preview(RosterTotals):
    """``unused`` holds the headings of the columns that were not read."""

    rows: list[Row]
    bad: list[Row]
    badgeless: int
    columns: list[Column]
    unused: list[Markup]
    heading_row: int | None
    sheet: int
    sheets: list[int]


def preview(game: Game, roster: Roster, steps: list[Step]) -> Preview:
    heading, columns, rows = roster.layout.heading, roster.layout.columns, _rows(game, steps)
    return Preview(
        **vars(totals(steps)),
        rows=[row for row in rows if not row.fault],
        bad=[row for row in rows if row.fault],
        badgeless=sum(it.status == "added" and bool(it.klass) and not it.badge for it in rows),
        columns=[
            Column(role=role, letter=_letter(it), heading=heading.cell(it) if heading else None)
            for role, it in columns.items()
        ],
        unused=[
            Markup("<bdi>%s</bdi>") % cell[:40]
            for column, cell in enumerate(heading.cells if heading else [])
            if cell and column not in columns.values()
        ],
        heading_row=heading.number if heading else None,
        sheet=roster.sheet,
        sheets=roster.sheets,
    )


def _rows(game: Game, steps: list[Step]) -> list[Row]:
    labels = game.people.labels
    names = Counter(game.people.anyone(who).name.casefold() for who in labels)
    names.update(step.name.casefold() for step in steps if step.player is None)
    return [
        Row(
            row=step.row,
            name=step.name[:70],
            klass=step.klass[:40],
            color=game.class_colors.get(step.klass),
            badge=step.badge,
            status=status(step),
            fault=step.fault,
            updates=[_(UPDATES[it]) for it in step.updates],
            known_as=labels.get(step.player or 0),
            namesake=names[step.name.casefold()] > 1,
        )
        for step in steps
    ]


def _letter(column: int) -> str:
    before, last = divmod(column, 26)
    return (_letter(before - 1) if before else "") + ascii_uppercase[last]
