"""Commands about who is in the game."""

from dataclasses import replace

from hub.errors import Invalid, NotFound, NotNow
from hub.games.rulecraft import events
from hub.games.rulecraft.check_in import events as people
from hub.games.rulecraft.check_in.roster_only import unseen
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.play import commands
from hub.games.rulecraft.standings.sheet import Sheet
from hub.words import one_line


def expect(game: Game, name: str) -> people.PlayerExpected:
    return people.PlayerExpected(game.next_player_id, one_line(name, "name", commands.MAX_NAME))


def admit(game: Game, player_id: int, klass: str) -> events.PlayerJoined:
    """Someone on the roster picks a class."""
    name = _awaited(game, player_id, "nothing needs doing")
    return replace(commands.add_player(game, name, klass), id=player_id)


def strike_off(game: Game, player_id: int) -> people.StruckOff:
    _awaited(game, player_id, "if they have gone, say so on their card")
    return people.StruckOff(player_id)


def expect_again(game: Game, player_id: int, name: str) -> people.PlayerExpected:
    """Puts back an entry that was struck off or merged."""
    if player_id in game.players or player_id in game.expected:
        raise NotNow(f"{game.label(player_id)} is on the list already; nothing needs doing.")
    if not 1 <= player_id < game.next_player_id:
        raise NotFound(f"There was no player {player_id}; load the roster again.")
    return replace(expect(game, name), id=player_id)


def arrive(
    game: Game, name: str, klass: str, badge: str | None, moderator: bool, boss: bool
) -> events.PlayerJoined:
    """A new player, unless the roster expects someone of that name."""
    joined = commands.add_player(game, name, klass, moderator, boss)
    entry = None if boss else _roster_entry(game, joined.name, badge)
    return replace(joined, id=entry or joined.id)


def arrive_unnamed(game: Game, badge_number: int, klass: str) -> events.PlayerJoined:
    return replace(commands.add_player(game, _stand_in(badge_number), klass), unnamed=True)


def rename(game: Game, player_id: int, name: str) -> people.Renamed:
    """A player who takes the name of someone expected is that person, so the two are merged."""
    game.label(player_id, NotFound)
    name, sheet = one_line(name, "name", commands.MAX_NAME), game.players.get(player_id)
    if sheet is None or sheet.is_boss or sheet.name.casefold() == name.casefold():
        return people.Renamed(player_id, name)
    return people.Renamed(player_id, name, merged=_same_person(game, sheet, name))


def name_after_badge(game: Game, player_id: int, badge_number: int) -> people.Renamed:
    sheet = game.player(player_id, NotFound)
    return people.Renamed(sheet.id, _stand_in(badge_number), unnamed=True)


def recast(game: Game, player_id: int, klass: str | None, moderator: bool | None) -> people.Recast:
    """None keeps what they have."""
    sheet = game.player(player_id, NotFound)
    if klass is None and moderator is None:
        raise Invalid("There is nothing to mend; give a class, or say if they are a moderator.")
    if sheet.is_boss and moderator is False:
        raise Invalid(f"{sheet.label} is a raid boss, who never wins a title; add another player.")
    moderator = sheet.plays_as_moderator if moderator is None else moderator
    if klass is None:
        return people.Recast(sheet.id, sheet.klass, sheet.starting_chips, moderator)
    chosen = game.ruleset.class_named(klass)
    return people.Recast(sheet.id, chosen.name, chosen.starting_chips.size, moderator)


def leave(game: Game, player_id: int) -> people.PlayerLeft:
    sheet = game.player(player_id, NotFound)
    commands.require_before_bell(game)
    if sheet.left:
        raise NotNow(f"{sheet.label} has left already; nothing needs doing.")
    return people.PlayerLeft(sheet.id)


def come_back(game: Game, player_id: int) -> people.PlayerReturned:
    sheet = game.player(player_id, NotFound)
    if not sheet.left:
        raise NotNow(f"{sheet.label} is in the game; nothing needs doing.")
    return people.PlayerReturned(sheet.id)


def take_badge(game: Game, player_id: int, uid: str) -> people.BadgeTaken:
    label = game.label(player_id, NotFound)
    if game.badges.get(uid) != player_id:
        raise NotNow(f"{label} does not hold that badge; it may have been taken away already.")
    return people.BadgeTaken(uid)


def unlink_phones(game: Game, player_id: int) -> people.PhonesUnlinked:
    return people.PhonesUnlinked(game.player(player_id, NotFound).id)


def _awaited(game: Game, player_id: int, remedy: str) -> str:
    if player_id in game.players:
        raise NotNow(f"{game.label(player_id)} has checked in already; {remedy}.")
    if player_id not in game.expected:
        raise NotFound(f"Player {player_id} is not waiting to check in; check the list of players.")
    return game.expected[player_id]


def _stand_in(badge_number: int) -> str:
    return f"Badge {badge_number}"


def _same_person(game: Game, sheet: Sheet, name: str) -> int | None:
    """One who checked in at a tray may also be an unseen player, most likely of their own class."""
    waiting = unseen(game) if sheet.unnamed else []
    alike = [it for it in waiting if it.name.casefold() == name.casefold()]
    likeliest_first = (
        *(it.id for it in alike if it.klass == sheet.klass),
        _roster_entry(game, name),
        *(it.id for it in alike),
    )
    return next(filter(None, likeliest_first), None)


def _roster_entry(game: Game, name: str, badge: str | None = None) -> int | None:
    """Of namesakes, the one with this badge. Else one with none: the others can still tap in."""
    alike = [who for who, it in game.expected.items() if it.casefold() == name.casefold()]
    if badge and game.badges.get(badge) in alike:
        return game.badges[badge]
    return min(alike, key=lambda who: len(game.badges_of(who)), default=None)
