"""Which columns of a sheet hold a roster's names, classes and badges."""

import re
import unicodedata
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass

from hub.core.spreadsheets.reading import Row
from table_node.messages import parse_uid

# As _role() leaves them: lower case, with no accents, spaces or filler. A "person" column gives
# the names when no other does, since "Player" may as well head a column of numbers.
HEADINGS = {
    "name": "name names nom nombre nome naam namn navn nimi imieinazwisko имя фио 名前 氏名 姓名",
    "person": "player players student students pupil pupils participant participants attendee "
    "character nickname who spieler schuler teilnehmer joueur eleve jugador alumno",
    "first name": "first firstname givenname forename vorname prenom voornaam fornamn fornavn imie",
    "last name": "last lastname familyname surname nachname familienname nomdefamille apellido "
    "apellidos cognome sobrenome achternaam efternamn etternavn nazwisko фамилия",
    "class": "class classname klasse classe clase klass klas klasa класс",
    "badge": "badge badgeuid badgeid badgenumber badgeno uid tag taguid tagid rfid rfidtag carduid",
}
FILLER = "player student pupil participant attendee character full display what which is your s"
MAX_TITLE_ROWS = 30

_ROLES = {word: role for role, words in HEADINGS.items() for word in words.split()}
_LISTED_NAME = re.compile(r"[^,;|\t]+(, [^,;|\t]+)?")
_NAMING = {"name", "person", "first name", "last name"}


@dataclass(frozen=True)
class Layout:
    """``columns`` maps a role, such as "class", to its column, counted from 0."""

    columns: dict[str, int]
    heading: Row | None = None

    @property
    def has_names(self) -> bool:
        return not _NAMING.isdisjoint(self.columns)


def by_headings(rows: list[Row]) -> Layout | None:
    """The row with the most known headings, so that a title such as "Players" is passed over."""
    layouts = []
    for place, row in enumerate(rows[:MAX_TITLE_ROWS]):
        columns: dict[str, int] = {}
        for column, cell in enumerate(row.cells):
            if role := _role(cell):
                columns.setdefault(role, column)
        # Further down a plain list, "Student" or "Tag" is somebody's name.
        if columns and (place == 0 or "name" in columns or sum(map(bool, row.cells)) > 1):
            layouts.append(Layout(columns, row))
    best = max(layouts, key=lambda it: (len(it.columns), "name" in it.columns), default=None)
    if best is None:
        return None
    columns = dict(best.columns)
    person = columns.pop("person", None)
    if person is not None and _NAMING.isdisjoint(columns):
        columns["name"] = person
    if {"name", "first name", "last name"} <= columns.keys():
        del columns["first name"], columns["last name"]
    return Layout(columns, best.heading)


def by_content(rows: list[Row], classes: Collection[str]) -> Layout | None:
    """With no headings, the names are the one column that is neither classes nor badges."""
    used = sorted({column for row in rows for column, cell in enumerate(row.cells) if cell})
    tests: dict[str, Callable[[str], bool]] = {
        "class": lambda cell: cell.lower() in classes,
        "badge": _is_uid,
    }
    columns: dict[str, int] = {}
    if len(used) > len(tests) + 1:
        return None
    for role, fits in tests.items():
        for column in used:
            if len(used) > 1 and any(fits(row.cell(column)) for row in rows):
                columns[role] = column
                used.remove(column)
                break
    if len(used) == 1:
        return Layout({"name": used[0], **columns})
    # "Lee, Sam", typed one to a line.
    if not columns and all(_LISTED_NAME.fullmatch(row.line) for row in rows):
        return Layout({"name": 0})
    return None


def _role(heading: str) -> str | None:
    plain = unicodedata.normalize("NFKD", re.sub(r"\(.*\)", "", heading[:100]).casefold())
    words = re.findall(r"[^\W_]+", "".join(it for it in plain if not unicodedata.combining(it)))
    telling = [word for word in words if word not in FILLER.split()]
    joined = "".join(telling or words)
    return _ROLES.get(joined) or _ROLES.get(re.sub(r"^(player|student|full)(?=name$)", "", joined))


def _is_uid(cell: str) -> bool:
    with suppress(ValueError):
        return bool(parse_uid(cell))
    return False
