"""The log's sentences for what players do on their phones in place of the desk."""

from markupsafe import Markup

from hub.core.people.events import PhoneLinked
from hub.games.rulecraft.activity.names import named, team_named
from hub.games.rulecraft.activity.player_sentences import of_the_desk
from hub.games.rulecraft.check_in.events import PlayerJoined, PlayerReturned
from hub.games.rulecraft.desk.events import ClassChanged, DeskEvent, Refilled, TeamLeft
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.rules.stock import class_label
from hub.games.rulecraft.self_service.events import Ending, OfferClosed, OfferEvent, Trade
from hub.games.rulecraft.self_service.receipts import by_colour
from hub.web.languages import marked_up, nmarked_up
from hub.words import N_

_CLOSED: dict[Ending, str] = {
    "accepted": N_("%(actor)s accepted offer %(offer)s."),
    "declined": N_("%(actor)s declined offer %(offer)s."),
    "withdrawn": N_("%(actor)s withdrew offer %(offer)s."),
    "unanswered": N_("%(actor)s ended offer %(offer)s: unanswered."),
    "bell": N_("%(actor)s ended offer %(offer)s: the game ended."),
    "patch": N_("%(actor)s ended offer %(offer)s: the rules changed."),
    "left": N_("%(actor)s ended offer %(offer)s: a player left."),
    "merged": N_("%(actor)s ended offer %(offer)s: a player was merged."),
    "duel": N_("%(actor)s ended offer %(offer)s: a duel began."),
    "chips": N_("%(actor)s ended offer %(offer)s: its chips were gone."),
    "team": N_("%(actor)s ended offer %(offer)s: the team changed."),
}


def of_offer(game: Game, actor: Markup, event: OfferEvent) -> Markup:
    if isinstance(event, OfferClosed):
        return marked_up(_CLOSED[event.why], actor=actor, offer=event.id)
    terms, to = event.terms, named(game, event.recipient)
    if isinstance(terms, Trade):
        return marked_up(
            "%(actor)s made offer %(offer)s, to %(player)s: %(gives)s for %(gets)s.",
            actor=actor,
            offer=event.id,
            player=to,
            gives=by_colour(terms.gives),
            gets=by_colour(terms.gets),
        )
    return marked_up(
        "%(actor)s made offer %(offer)s, to %(player)s: a team of %(members)s.",
        actor=actor,
        offer=event.id,
        player=to,
        members=named(game, *terms.members),
    )


def of_self_service(game: Game, actor: Markup, event: DeskEvent) -> Markup:
    """The desk's own sentence would name some players twice."""
    match event:
        case Refilled(chips=chips):
            return nmarked_up(
                "%(actor)s took a refill of %(num)s chip.",
                "%(actor)s took a refill of %(num)s chips.",
                chips,
                actor=actor,
            )
        case ClassChanged(klass=klass):
            return marked_up(
                "%(actor)s changed class to %(klass)s.", actor=actor, klass=class_label(klass)
            )
        case TeamLeft(team):
            return marked_up(
                "%(actor)s left team %(team)s.", actor=actor, team=team_named(game, team)
            )
        case _:
            return of_the_desk(game, actor, event)


def of_themselves(player: int, actor: Markup, event: object) -> Markup | None:
    """What a player did to their own entry, which would otherwise name them twice."""
    match event:
        case PlayerJoined(whom, klass=klass) if whom == player:
            return marked_up(
                "%(actor)s checked in as a %(klass)s.", actor=actor, klass=class_label(klass)
            )
        case PhoneLinked(whom) if whom == player:
            return marked_up("%(actor)s linked their phone.", actor=actor)
        case PlayerReturned(whom) if whom == player:
            return marked_up("%(actor)s came back.", actor=actor)
    return None
