"""The log's sentences for what is done to players: at the door, and at the desk."""

from typing import assert_never

from markupsafe import Markup

from hub.core.people.events import (
    BadgeGiven,
    BadgeTaken,
    JoinCodeChanged,
    ListKept,
    PeopleEvent,
    PhoneLinked,
    PhonesUnlinked,
    PlayerExpected,
    Renamed,
    StruckOff,
    TimersStretched,
)
from hub.games.rulecraft.activity.names import named, team_named
from hub.games.rulecraft.check_in.events import (
    BagShown,
    CheckInEvent,
    MergeUndone,
    PlayerJoined,
    PlayerLeft,
    PlayerReturned,
    PlayersMerged,
    Recast,
)
from hub.games.rulecraft.desk.events import (
    Awarded,
    ChipsTraded,
    ClassChanged,
    DeskEvent,
    Refilled,
    RewardsHandedOver,
    TeamDisbanded,
    TeamFormed,
    TeamJoined,
    TeamLeft,
)
from hub.games.rulecraft.desk.views import things
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.rules.stock import class_label, counter_label
from hub.games.rulecraft.triggers.reports import charges
from hub.web.languages import isolated, marked_up, nmarked_up
from hub.words import _, listed, ngettext


def of_people(game: Game, actor: Markup, event: PeopleEvent) -> Markup:
    match event:
        case PlayerExpected(name=name):
            return marked_up(
                "%(actor)s put “%(name)s” on the roster.", actor=actor, name=isolated(name)
            )
        case ListKept(rows):
            return nmarked_up(
                "%(actor)s kept %(num)s row of a class list for the participation file.",
                "%(actor)s kept %(num)s rows of a class list for the participation file.",
                len(rows),
                actor=actor,
            )
        case StruckOff(player):
            return marked_up(
                "%(actor)s struck number %(number)s off the roster.", actor=actor, number=player
            )
        case Renamed(player, name):
            return marked_up(
                "%(actor)s named player %(number)s “%(name)s”.",
                actor=actor,
                number=player,
                name=isolated(name),
            )
        case BadgeGiven(player, uid):
            return marked_up(
                "%(actor)s gave badge %(uid)s to %(player)s.",
                actor=actor,
                uid=uid,
                player=named(game, player),
            )
        case BadgeTaken(uid):
            return marked_up("%(actor)s took badge %(uid)s out of play.", actor=actor, uid=uid)
        case PhoneLinked(player):
            return marked_up(
                "%(actor)s linked a phone to %(player)s.", actor=actor, player=named(game, player)
            )
        case TimersStretched(player):
            return marked_up(
                "%(actor)s set the timers of %(player)s.", actor=actor, player=named(game, player)
            )
        case JoinCodeChanged():
            return marked_up("%(actor)s changed the join code.", actor=actor)
        case PhonesUnlinked(player):
            return marked_up(
                "%(actor)s signed out the phones of %(player)s.",
                actor=actor,
                player=named(game, player),
            )
        case _:
            assert_never(event)


def of_check_in(game: Game, actor: Markup, event: CheckInEvent) -> Markup:
    match event:
        case PlayerJoined(player, is_boss=True):
            return marked_up(
                "%(actor)s checked in %(player)s, a raid boss.",
                actor=actor,
                player=named(game, player),
            )
        case PlayerJoined(player, klass=klass):
            return marked_up(
                "%(actor)s checked in %(player)s, a %(klass)s.",
                actor=actor,
                player=named(game, player),
                klass=class_label(klass),
            )
        case Recast(player, klass, plays_as_moderator=True):
            return marked_up(
                "%(actor)s mended the check-in of %(player)s, a %(klass)s and a moderator.",
                actor=actor,
                player=named(game, player),
                klass=class_label(klass),
            )
        case Recast(player, klass):
            return marked_up(
                "%(actor)s mended the check-in of %(player)s, a %(klass)s.",
                actor=actor,
                player=named(game, player),
                klass=class_label(klass),
            )
        case PlayerLeft(player):
            return marked_up(
                "%(actor)s marked %(player)s as gone.", actor=actor, player=named(game, player)
            )
        case PlayerReturned(player):
            return marked_up(
                "%(actor)s marked %(player)s as back.", actor=actor, player=named(game, player)
            )
        case BagShown(player):
            return marked_up(
                "%(actor)s read the starter bag of %(player)s.",
                actor=actor,
                player=named(game, player),
            )
        case PlayersMerged(player, into):
            return marked_up(
                "%(actor)s merged player %(number)s into %(player)s.",
                actor=actor,
                number=player,
                player=named(game, into),
            )
        case MergeUndone(player):
            return marked_up(
                "%(actor)s undid the merge of player %(number)s.", actor=actor, number=player
            )
        case _:
            assert_never(event)


def of_the_desk(game: Game, actor: Markup, event: DeskEvent) -> Markup:
    match event:
        case RewardsHandedOver():
            return _handed_over(game, actor, event)
        case Awarded():
            return _awarded(game, actor, event)
        case Refilled(player, chips):
            return nmarked_up(
                "%(actor)s refilled %(player)s with %(num)s chip.",
                "%(actor)s refilled %(player)s with %(num)s chips.",
                chips,
                actor=actor,
                player=named(game, player),
            )
        case ChipsTraded(a, b, a_gives, b_gives):
            return nmarked_up(
                "%(actor)s recorded a trade: %(a)s gave %(num)s chip, and %(b)s %(back)s.",
                "%(actor)s recorded a trade: %(a)s gave %(num)s chips, and %(b)s %(back)s.",
                a_gives,
                actor=actor,
                a=named(game, a),
                b=named(game, b),
                back=b_gives,
            )
        case ClassChanged(player, klass):
            return marked_up(
                "%(actor)s changed the class of %(player)s to %(klass)s.",
                actor=actor,
                player=named(game, player),
                klass=class_label(klass),
            )
        case TeamFormed(members=members, name=str(name)):
            return marked_up(
                "%(actor)s registered %(members)s as the team %(name)s.",
                actor=actor,
                members=named(game, *members),
                name=isolated(name),
            )
        case TeamFormed(members=members):
            return marked_up(
                "%(actor)s registered %(members)s as a team.",
                actor=actor,
                members=named(game, *members),
            )
        case TeamJoined(team, player):
            return marked_up(
                "%(actor)s added %(player)s to team %(team)s.",
                actor=actor,
                player=named(game, player),
                team=team_named(game, team),
            )
        case TeamLeft(team, player):
            return marked_up(
                "%(actor)s took %(player)s out of team %(team)s.",
                actor=actor,
                player=named(game, player),
                team=team_named(game, team),
            )
        case TeamDisbanded(team):
            return marked_up(
                "%(actor)s disbanded the team of %(members)s.",
                actor=actor,
                members=named(game, *game.teams.get(team, ())),
            )
        case _:
            assert_never(event)


def _handed_over(game: Game, actor: Markup, event: RewardsHandedOver) -> Markup:
    give, take = things(event.chips, event.stickers), things(-event.chips, -event.stickers)
    values = {"actor": actor, "player": named(game, event.player), "give": give, "take": take}
    if not take:
        return marked_up("%(actor)s handed %(give)s to %(player)s.", **values)
    if not give and event.chips < 0 and charges(game):
        return marked_up("%(actor)s collected %(take)s from %(player)s.", **values)
    if not give:
        return marked_up("%(actor)s took %(take)s back from %(player)s.", **values)
    return marked_up(
        "%(actor)s handed %(give)s to %(player)s and took %(take)s back from %(player)s.", **values
    )


def _awarded(game: Game, actor: Markup, event: Awarded) -> Markup:
    chips, levels = event.chips, event.levels
    amounts = [
        chips > 0 and ngettext("%(num)s chip", "%(num)s chips", chips),
        chips < 0 and ngettext("minus %(num)s chip", "minus %(num)s chips", -chips),
        levels > 0 and ngettext("%(num)s level", "%(num)s levels", levels),
        levels < 0 and ngettext("minus %(num)s level", "minus %(num)s levels", -levels),
        *(
            _("%(amount)+d %(counter)s", amount=n, counter=counter_label(it))
            for it, n in event.counters.items()
        ),
    ]
    award = listed(it for it in amounts if it)
    values = {"actor": actor, "player": named(game, event.player), "award": award}
    if not event.note:
        return marked_up("%(actor)s awarded %(player)s %(award)s.", **values)
    note = isolated(event.note)
    return marked_up("%(actor)s awarded %(player)s %(award)s: “%(note)s”.", note=note, **values)
