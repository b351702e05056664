"""A roster file as a list of people. It knows how people save lists, and nothing of the game.

``reading`` joins the steps: ``typed`` puts one person on a row, ``columns`` finds the layout,
``sifting`` and ``repeats`` say which rows are nobody new, ``cells`` reads the rest, and ``ids``
keeps what a gradebook knows them by.
"""

from hub.core.people.class_lists.cells import Listed
from hub.core.people.class_lists.reading import MAX_PEOPLE, Choices, Roster, read_roster

__all__ = ["MAX_PEOPLE", "Choices", "Listed", "Roster", "read_roster"]
