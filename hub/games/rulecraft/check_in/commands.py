"""Commands about who is in the game."""

from dataclasses import replace

from hub.core.people import spellings
from hub.core.people.commands import MAX_NAME, awaited
from hub.core.people.events import Renamed
from hub.errors import Invalid, NotFound, NotNow
from hub.games.rulecraft.check_in import events
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.play.commands import require_before_bell
from hub.words import _, one_line


def add_player(
    game: Game, name: str, klass: str, moderator: bool = False, boss: bool = False
) -> events.PlayerJoined:
    require_before_bell(game)
    chosen = game.ruleset.class_named(klass)
    if boss and not game.ruleset.raid:
        raise NotNow(
            "no_raid_boss",
            _("The rules in force have no raid boss; publish the raid-boss patch first."),
        )
    return events.PlayerJoined(
        game.people.next_id,
        one_line(name, _("name"), MAX_NAME),
        chosen.name,
        chosen.starting_chips.size,
        moderator or boss,
        boss,
    )


def admit(game: Game, player_id: int, klass: str) -> events.PlayerJoined:
    """Someone on the roster picks a class."""
    name = awaited(game.people, player_id)
    return replace(add_player(game, name, klass), id=player_id)


def arrive(
    game: Game, name: str, klass: str, badge: str | None, moderator: bool, boss: bool
) -> events.PlayerJoined:
    """A new player, unless the roster expects someone of that name."""
    joined = add_player(game, name, klass, moderator, boss)
    entry = None if boss else roster_entry(game, joined.name, badge)
    return replace(joined, id=entry or joined.id)


def has_namesake(game: Game, name: str) -> bool:
    """Whether someone who arrives by this name may only be checking in for a second time."""
    playing = {who: sheet.name for who, sheet in game.players.items()}
    alike = spellings.likest(one_line(name, _("name"), MAX_NAME), playing | game.people.expected)
    return bool(alike) and alike.keys().isdisjoint(game.people.expected)


def require_new_name(game: Game, name: str) -> None:
    if has_namesake(game, name):
        sentence = _(
            "%(name)s is already playing; if this is someone else, add an initial or a surname.",
            name=one_line(name, _("name"), MAX_NAME),
        )
        raise NotNow("already_playing", sentence)


def arrive_unnamed(game: Game, stand_in: str, klass: str) -> events.PlayerJoined:
    return replace(add_player(game, stand_in, klass), unnamed=True)


def name_after_badge(game: Game, player_id: int, stand_in: str) -> Renamed:
    sheet = game.player(player_id, NotFound)
    return Renamed(sheet.id, stand_in, unnamed=True)


def recast(game: Game, player_id: int, klass: str | None, moderator: bool | None) -> events.Recast:
    """None keeps what they have."""
    sheet = game.player(player_id, NotFound)
    if klass is None and moderator is None:
        raise Invalid(
            "nothing_to_change",
            _("There is nothing to mend; give a class, or say if they are a moderator."),
        )
    if sheet.is_boss and moderator is False:
        raise Invalid(
            "boss_wins_no_title",
            _(
                "%(name)s is a raid boss, who never wins a title; add another player.",
                name=sheet.label,
            ),
        )
    moderator = sheet.plays_as_moderator if moderator is None else moderator
    if klass is None:
        return events.Recast(sheet.id, sheet.klass, sheet.starting_chips, moderator)
    chosen = game.ruleset.class_named(klass)
    if chosen.name != sheet.klass:
        require_before_bell(game)
    return events.Recast(sheet.id, chosen.name, chosen.starting_chips.size, moderator)


def leave(game: Game, player_id: int) -> events.PlayerLeft:
    sheet = game.player(player_id, NotFound)
    require_before_bell(game)
    if sheet.left:
        raise NotNow(
            "player_left", _("%(name)s has left already; nothing needs doing.", name=sheet.label)
        )
    return events.PlayerLeft(sheet.id)


def come_back(game: Game, player_id: int) -> events.PlayerReturned:
    sheet = game.player(player_id, NotFound)
    require_before_bell(game)
    if not sheet.left:
        raise NotNow(
            "player_not_left", _("%(name)s is in the game; nothing needs doing.", name=sheet.label)
        )
    return events.PlayerReturned(sheet.id)


def roster_entry(game: Game, name: str, badge: str | None = None) -> int | None:
    """Of namesakes, the one with this badge. Else one with none: the others can still tap in."""
    alike = spellings.likest(name, game.people.expected)
    if badge and game.people.badges.get(badge) in alike:
        return game.people.badges[badge]
    if spellings.differ(alike):
        return None
    return min(alike, key=lambda who: len(game.people.badges_of(who)), default=None)
