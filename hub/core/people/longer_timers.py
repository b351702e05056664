"""More time for someone who needs it. Any game's timer asks ``People.timer_factor``."""

from hub.core.people.events import TimersStretched
from hub.core.people.state import People
from hub.errors import Invalid, NotFound
from hub.words import _

LARGEST_FACTOR = 10


def checked(factor: float) -> float:
    if not 1 <= factor <= LARGEST_FACTOR:
        raise Invalid(
            "wrong_timer_factor",
            _(
                "The factor is out of range; give 1, for the usual timers, to %(most)s.",
                most=LARGEST_FACTOR,
            ),
        )
    return factor


def stretch(people: People, player_id: int, factor: float) -> TimersStretched:
    """Also for someone who is only expected, so that it can be arranged beforehand."""
    return TimersStretched(people.anyone(player_id, NotFound).id, checked(factor))
