"""Who took part, under the class list's own columns, so that a gradebook takes it back."""

from hub.core.people.events import ListedAs
from hub.core.spreadsheets.writing import Cell, Exact
from hub.games.rulecraft.check_in.presence import duels_played, who_came
from hub.games.rulecraft.game import Game
from hub.view import View

# A gradebook makes an assignment of each, so they are numbers, and say where they came from.
FIGURES = ("rulecraft_present", "rulecraft_duels", "rulecraft_wins", "rulecraft_level")


class Attendance(View):
    """``unlisted`` came, and have no row with ids on a class list that has some."""

    listed: int
    absent: int
    has_ids: bool
    unlisted: list[str]


def attendance(game: Game) -> Attendance:
    rows, unlisted = _rows(game)
    present = who_came(game, duels_played(game))
    return Attendance(
        listed=len(rows),
        absent=sum(game.people.who(it) not in present for it in rows),
        has_ids=any(it.ids for it in rows.values()),
        unlisted=[game.people.label(it) for it in unlisted if it in present],
    )


def table(game: Game, with_unlisted: bool) -> tuple[list[str], list[list[Cell]]]:
    """Headings and rows. One row that Moodle cannot match makes it refuse all the others."""
    rows, unlisted = _rows(game)
    if with_unlisted:
        rows |= _by_name(game, unlisted, like=rows)
    widest_first = sorted(rows.values(), key=lambda it: -len(it.cells))
    headings = [*dict.fromkeys(heading for it in widest_first for heading in it.cells)] or ["name"]
    duels = duels_played(game)
    present = who_came(game, duels)

    def line(who: int, row: ListedAs) -> list[Cell]:
        ids = {it: Exact(cell) for it, cell in row.ids.items()}
        given = [ids.get(it) or row.cells.get(it, "") for it in headings]
        if who not in present:
            return [*given, 0, 0, 0, 0]
        sheet = game.players[who]
        return [*given, 1, duels[who], sheet.wins, sheet.level]

    return [*headings, *FIGURES], [line(game.people.who(it), row) for it, row in rows.items()]


def _rows(game: Game) -> tuple[dict[int, ListedAs], list[int]]:
    """With no ids to go by, everyone has a row. Otherwise the rest are returned apart."""
    people = game.people
    rows = people.register.standing(people.pasts)
    identified = {who: it for who, it in rows.items() if it.ids}
    covered = {*map(people.who, identified or rows)}
    bosses = {it.id for it in game.players.values() if it.is_boss}
    rest = sorted(people.labels.keys() - covered - bosses)
    return (identified, rest) if identified else (rows | _by_name(game, rest, like=rows), [])


def _by_name(game: Game, ids: list[int], like: dict[int, ListedAs]) -> dict[int, ListedAs]:
    heading = next((it.names[0] for it in like.values()), "name")
    return {it: ListedAs({heading: game.people.label(it)}, (heading,)) for it in ids}
