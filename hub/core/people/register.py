"""What the class lists said of each person, whatever has become of them since."""

from collections.abc import Container

from hub.core.people.events import ListedAs, ListKept


class Register:
    """``rows`` go by the id that each was loaded as, so that a merge can be undone."""

    def __init__(self) -> None:
        self.rows: dict[int, ListedAs] = {}
        self._lists: list[set[int]] = []

    def updated(self, person_id: int, new: ListedAs) -> ListedAs:
        """Their row with a further list's cells. No list takes away the ids that another gave."""
        old = self.rows.get(person_id)
        if not old or not old.ids:
            return new
        if not new.ids:
            return old
        # The fuller list's columns come first, since Canvas reads its own by position.
        order = new.cells if len(new.cells) >= len(old.cells) else old.cells
        cells = dict.fromkeys(order, "") | old.cells
        cells |= {it: cell for it, cell in new.cells.items() if cell or it not in cells}
        return ListedAs(cells, (*(it for it in cells if it in (*old.names, *new.names)),))

    def keep(self, event: ListKept, known: Container[int]) -> None:
        """Someone who was struck off and is now listed afresh has only their new row."""
        fresh = [it for who, it in event.rows.items() if who not in self.rows]
        for who, old in [*self.rows.items()]:
            if who not in known and any(_is_same(old, it) for it in fresh):
                del self.rows[who]
        self.rows |= event.rows
        self._lists.append({*event.rows})

    def standing(self, known: Container[int]) -> dict[int, ListedAs]:
        """Who was struck off is absent. A list struck off to the last name was the wrong one."""
        right = {who for ids in self._lists if any(it in known for it in ids) for who in ids}
        return {who: it for who, it in self.rows.items() if who in right}


def _is_same(old: ListedAs, new: ListedAs) -> bool:
    """By all the ids that both have, or else by name."""
    shared = {heading for heading, _id in old.keys} & {heading for heading, _id in new.keys}
    if shared:
        return all(it in new.keys for it in old.keys if it[0] in shared)
    return [old.cells[it] for it in old.names] == [new.cells[it] for it in new.names]
