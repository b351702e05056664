"""Changes to who is here. Each returns its event, or refuses in one sentence."""

from dataclasses import replace

from hub.core.people.events import BadgeGiven, BadgeTaken, PhonesUnlinked, PlayerExpected, StruckOff
from hub.core.people.state import People
from hub.errors import NotFound, NotNow
from hub.words import _, one_line

MAX_NAME = 60


def give_badge(people: People, player_id: int, uid: str, number: int | None = None) -> BadgeGiven:
    """A refusal calls the badge by its ``number``, if that is how it was asked for."""
    if uid in people.badges:
        owner = people.label(people.badges[uid])
        raise NotNow(
            "badge_taken",
            _(
                "Badge %(badge)s already belongs to %(name)s; use another badge.",
                badge=number or uid,
                name=owner,
            ),
        )
    return BadgeGiven(player_id, uid)


def expect(people: People, name: str) -> PlayerExpected:
    return PlayerExpected(people.next_id, one_line(name, _("name"), MAX_NAME))


def strike_off(people: People, player_id: int) -> StruckOff:
    if player_id in people.here:
        raise NotNow(
            "already_checked_in",
            _(
                "%(name)s has checked in already; if they have gone, say so on their card.",
                name=people.label(player_id),
            ),
        )
    awaited(people, player_id)
    return StruckOff(player_id)


def expect_again(people: People, player_id: int, name: str) -> PlayerExpected:
    """Puts back an entry that was struck off."""
    if player_id in people.pasts:
        raise NotNow(
            "already_listed",
            _(
                "%(name)s is on the list already; nothing needs doing.",
                name=people.label(people.who(player_id)),
            ),
        )
    if not 1 <= player_id < people.next_id:
        raise NotFound(
            "no_such_player", _("There was no player %(id)s; load the roster again.", id=player_id)
        )
    return replace(expect(people, name), id=player_id)


def take_badge(people: People, player_id: int, uid: str) -> BadgeTaken:
    label = people.label(player_id, NotFound)
    if people.badges.get(uid) != player_id:
        raise NotNow(
            "badge_not_held",
            _(
                "%(name)s does not hold that badge; it may have been taken away already.",
                name=label,
            ),
        )
    return BadgeTaken(uid)


def unlink_phones(people: People, player_id: int) -> PhonesUnlinked:
    return PhonesUnlinked(people.person(player_id, NotFound).id)


def awaited(people: People, player_id: int) -> str:
    """The name of someone who is on the roster, and has yet to check in."""
    if player_id in people.here:
        raise NotNow(
            "already_checked_in",
            _(
                "%(name)s has checked in already; nothing needs doing.",
                name=people.label(player_id),
            ),
        )
    if player_id in people.merges:
        people.anyone(player_id, NotFound)  # Which says into whom.
    if player_id not in people.expected:
        raise NotFound(
            "not_expected",
            _("Player %(id)s is not waiting to check in; check the list of players.", id=player_id),
        )
    return people.expected[player_id]
