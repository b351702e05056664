"""Everyone in a game, checked in or expected, with their badges. For moderators only."""

from hub.core.people.state import People
from hub.core.room import Room
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.standings.views import Player, player
from hub.view import View


class Badge(View):
    uid: str
    number: int | None


class Person(Player):
    """A player, with what check-in knows of them. `timer_factor` is 1 for the usual timers."""

    unnamed: bool
    phone: bool
    badges: list[Badge]
    timer_factor: float


def person(room: Room, player_id: int) -> Person:
    game, numbers = room[Game], room.kit.numbers
    badges = [Badge(uid=uid, number=numbers.get(uid)) for uid in game.people.badges_of(player_id)]
    factor = game.people.timer_factor(player_id)
    if player_id in game.people.expected:
        expected = _not_checked_in(game.people, player_id)
        return Person(
            **vars(expected), unnamed=False, phone=False, badges=badges, timer_factor=factor
        )
    who = game.player(player_id).person
    return Person(
        **vars(player(game, player_id)),
        unnamed=who.unnamed,
        phone=who.has_phone,
        badges=badges,
        timer_factor=factor,
    )


def everyone(room: Room) -> list[Person]:
    return [person(room, who) for who in sorted([*room[Game].players, *room.people.expected])]


def _not_checked_in(people: People, player_id: int) -> Player:
    return Player(
        id=player_id,
        name=people.expected[player_id],
        label=people.label(player_id),
        klass=None,
        level=1,
        wins=0,
        progress=0,
        stash=None,
        stash_estimate=0,
        stash_debt=0,
        counters={},
        moderator=False,
        boss=False,
        leader=False,
        team=None,
        class_changes=0,
        left=False,
    )
