"""A student moderator who plays does not judge their own duels."""

from collections.abc import Iterable

from hub.core.people.phones import own_player
from hub.core.room import Room
from hub.web.refusals import Refusal
from hub.web.roles import this_student
from hub.words import _


def require_impartial(room: Room, players: Iterable[int]) -> None:
    """They are known by their phone, and by their name, since at a table they play by badge."""
    if not (student := this_student()):
        return
    people, name = room.people, student.name.casefold()
    own = {own_player(room), *(it.id for it in people.here.values() if it.label.casefold() == name)}
    if any(people.who(it) in own for it in players):
        sentence = _("You play in this duel; ask another moderator to rule on it.")
        raise Refusal(403, "own_duel", sentence)
