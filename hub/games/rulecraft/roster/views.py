"""A roster beside the game: which columns were read, and what becomes of each row."""

from collections import Counter
from string import ascii_uppercase
from typing import Literal

from markupsafe import Markup

from hub.core.people.class_lists import Roster
from hub.core.people.class_lists.columns import MAX_TITLE_ROWS
from hub.core.people.class_lists.sifting import Reason
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.roster.loading import Step, Update
from hub.view import View
from hub.words import N_, _

Status = Literal["bad", "added", "updated", "unchanged"]
UPDATES: dict[Update, str] = {
    "name": N_("name"),
    "class": N_("class"),
    "badge": N_("badge"),
    "ids": N_("ids"),
}
REASONS: dict[Reason, str] = {
    "above_headings": N_("It is above the headings."),
    "heading": N_("It looks like a row of headings."),
    "title": N_("It looks like a title or a note."),
    "summary": N_("It looks like a total, or a line about the columns."),
    "no_name": N_("It has no name."),
    "sample": N_("It looks like a test account."),
    "repeat": N_("It looks like the same person as row %(row)s."),
    "by_hand": N_("You left it out."),
}


def status(step: Step) -> Status:
    if step.fault:
        return "bad"
    return "added" if step.player is None else "updated" if step.updates else "unchanged"


class LeftOut(View):
    """A row that was not taken as a person. `text` is how it begins."""

    row: int
    text: str
    code: Reason
    reason: str


class RosterTotals(View):
    added: int
    updated: int
    unchanged: int
    left_out: list[LeftOut]


def totals(roster: Roster, steps: list[Step]) -> RosterTotals:
    counts = Counter(map(status, steps))
    return RosterTotals(
        added=counts["added"],
        updated=counts["updated"],
        unchanged=counts["unchanged"],
        left_out=[
            LeftOut(
                row=it.row.number,
                text=it.row.summary,
                code=it.reason,
                reason=_(REASONS[it.reason], row=it.repeats),
            )
            for it in roster.left_out
        ],
    )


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
    """``number`` counts from 1, and ``label`` is its heading, or else its first cell."""

    number: int
    letter: str
    label: str


class Preview(RosterTotals):
    """``roles`` has the column read for each, ``kept`` those that go back to a gradebook, and
    ``unused`` the headings of the others.

    ``top_rows`` are those that could be the headings, by their numbers.
    """

    refusal: str | None
    rows: list[Row]
    bad: list[Row]
    badgeless: int
    columns: list[Column]
    roles: dict[str, Column]
    kept: list[Column]
    unused: list[Markup]
    school_class: Column | None
    heading_row: int
    top_rows: dict[int, str]
    sheet: int
    sheets: list[int]


def preview(roster: Roster, steps: list[Step], shown: list[Row]) -> Preview:
    heading, read, columns = roster.layout.heading, roster.layout.columns, _columns(roster)
    unused = {n: it for n, it in columns.items() if n not in (*read.values(), *roster.id_columns)}
    return Preview(
        **vars(totals(roster, steps)),
        refusal=str(roster.refusal or "") or None,
        rows=[row for row in shown if not row.fault],
        bad=[row for row in shown if row.fault],
        badgeless=sum(it.status == "added" and bool(it.klass) and not it.badge for it in shown),
        columns=[*columns.values()],
        roles={role: columns[it] for role, it in read.items() if it in columns},
        kept=[columns[it] for it in roster.id_columns if it in columns],
        unused=[
            Markup("<bdi>%s</bdi>") % it.label
            for n, it in unused.items()
            if heading and heading.cell(n) and n != roster.school_class
        ],
        school_class=None if roster.school_class is None else unused.get(roster.school_class),
        heading_row=heading.number if heading else 0,
        top_rows={row.number: row.summary[:40] for row in roster.rows[:MAX_TITLE_ROWS]},
        sheet=roster.sheet,
        sheets=roster.sheets,
    )


def _columns(roster: Roster) -> dict[int, Column]:
    labels: dict[int, str] = {}
    for row in filter(None, (roster.layout.heading, *roster.rows)):
        for column, cell in enumerate(row.cells):
            if cell:
                labels.setdefault(column, cell[:40])
    return {n: Column(number=n + 1, letter=_letter(n), label=labels[n]) for n in sorted(labels)}


def rows(game: Game, steps: list[Step]) -> list[Row]:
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
