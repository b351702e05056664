"""Making an offer, and answering one. Nothing is set aside for it, so it is checked twice."""

from dataclasses import replace

from hub.errors import HubError, Invalid, NotNow
from hub.games.rulecraft.desk import commands as desk
from hub.games.rulecraft.desk.events import ChipsTraded, TeamFormed, TeamJoined
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.rules.chips import Hand
from hub.games.rulecraft.scene import Scene
from hub.games.rulecraft.self_service.commands import (
    require_free,
    require_started,
    worded_for_players,
)
from hub.games.rulecraft.self_service.events import Ending, OfferClosed, OfferMade, TeamUp, Trade
from hub.words import N_, _

MOST_WAITING = 3

Deal = ChipsTraded | TeamFormed | TeamJoined

_TOO_LATE: dict[Ending, str] = {
    "bell": N_("The bell has rung, so that offer is off."),
    "patch": N_("The rules have changed, so that offer is off; make a new one."),
    "left": N_("One of you has left the game, so that offer is off."),
    "duel": N_("One of you has begun a duel, so that offer is off; make a new one after it."),
    "chips": N_("The chips that were offered have gone, so that offer is off; make a new one."),
    "team": N_("The team has changed, so that offer is off; make a new one."),
}


def holds(game: Game, player: int, chips: Hand) -> bool:
    """Of real chips, the hub knows only how many."""
    if game.virtual_chips:
        return game.stashes[player].covers(chips)
    return chips.size <= game.player(player).stash_estimate


def require_reachable(scene: Scene, player: int, other: int) -> None:
    """Whether one may make the other an offer of any kind."""
    game, state = scene.game, scene.game.self_service
    sheet = game.player(other)
    if sheet.id == player:
        raise Invalid("same_player", _("An offer takes two; choose another player."))
    for who in (player, other):
        require_free(scene, who)
    if not sheet.person.has_phone:
        sentence = _("%(name)s has no phone to answer on; ask a moderator.", name=sheet.label)
        raise NotNow("no_phone", sentence)
    if state.sent_by(player):
        raise NotNow("offer_open", _("You have an offer out already; wait, or withdraw it."))
    if any(it.sender == other for it in state.waiting_for(player)):
        sentence = _("%(name)s has made you an offer; answer that first.", name=sheet.label)
        raise NotNow("offer_waiting", sentence)
    if len(state.waiting_for(other)) >= MOST_WAITING:
        sentence = _("%(name)s has other offers to answer; try again soon.", name=sheet.label)
        raise NotNow("too_many_offers", sentence)


def trade(scene: Scene, player: int, other: int, terms: Trade) -> OfferMade:
    """The other's chips are looked at only when they accept, or a refusal would give them away."""
    require_started(scene.game)
    offer = _offer(scene, player, other, terms)
    if terms.gives == terms.gets:
        raise Invalid("empty_trade", _("That trade would change nothing; choose other chips."))
    with worded_for_players():
        desk.require_fit_to_trade(scene.game, player, other, terms.gives.size, terms.gets.size)
    if not holds(scene.game, player, terms.gives):
        raise NotNow("not_enough_chips", _("You do not have those chips; offer what you have."))
    return offer


def team_terms(game: Game, player: int, other: int, name: str | None = None) -> TeamUp:
    """Two with no team form one. Otherwise the one with none joins the other's."""
    for member, joiner in ((player, other), (other, player)):
        if team := game.player(member).team:
            return TeamUp((*game.teams[team], joiner), team, game.team_names.get(team))
    return TeamUp((player, other), None, name)


def team_up(scene: Scene, player: int, other: int, members: list[int], name: str) -> OfferMade:
    """``members`` is the team that the sender saw would come of it."""
    game = scene.game
    terms = team_terms(game, player, other, name)
    deal = _deal(game, _offer(scene, player, other, terms))
    if [*terms.members] != members:
        raise NotNow("stale", _("The teams have changed; look at them again."))
    if isinstance(deal, TeamFormed):
        terms = TeamUp(deal.members, None, deal.name)  # With its name tidied.
    return _offer(scene, player, other, terms)


def accept(scene: Scene, player: int, offer_id: int) -> tuple[OfferClosed, Deal]:
    game = scene.game
    offer = _find(game, offer_id, recipient=player)
    if why := obstacle(game, offer):
        raise NotNow("offer_off", _(_TOO_LATE[why]))
    for who in offer.players:
        require_free(scene, who)
    if isinstance(offer.terms, Trade) and not holds(game, player, offer.terms.gets):
        raise NotNow("not_enough_chips", _("You do not have those chips; decline the offer."))
    return OfferClosed(offer.id, "accepted"), _deal(game, offer)


def decline(game: Game, player: int, offer_id: int) -> OfferClosed:
    return OfferClosed(_find(game, offer_id, recipient=player).id, "declined")


def withdraw(game: Game, player: int, offer_id: int) -> OfferClosed:
    return OfferClosed(_find(game, offer_id, sender=player).id, "withdrawn")


def obstacle(game: Game, offer: OfferMade) -> Ending | None:
    """What has happened since, that ends it. A mere challenge does not: anyone can make one."""
    terms, duels = offer.terms, game.challenges.engaged
    if game.phase == "ended":
        return "bell"
    if game.ruleset.number != offer.patch:
        return "patch"
    if any(game.player(who).left for who in offer.players):
        return "left"
    if any(who in duels and duels[who].stage != "asked" for who in offer.players):
        return "duel"
    if isinstance(terms, Trade):
        return None if holds(game, offer.sender, terms.gives) else "chips"
    try:
        _deal(game, offer)
    except HubError:  # The one who would join has another team by now, or its name is taken.
        return "team"
    return None if terms == team_terms(game, *offer.players, terms.name) else "team"


def _offer(scene: Scene, player: int, other: int, terms: Trade | TeamUp) -> OfferMade:
    game = scene.game
    require_reachable(scene, player, other)
    return OfferMade(game.self_service.made + 1, player, other, terms, game.ruleset.number)


def _deal(game: Game, offer: OfferMade) -> Deal:
    """What the desk would record for it."""
    terms = offer.terms
    with worded_for_players():
        if isinstance(terms, Trade):
            return replace(desk.trade(game, *offer.players, terms.gives, terms.gets), gift=True)
        if terms.team:
            return desk.join_team(game, terms.team, terms.members[-1])
        return desk.form_team(game, terms.members, terms.name)


def _find(game: Game, offer_id: int, sender: int = 0, recipient: int = 0) -> OfferMade:
    offer = game.self_service.open.get(offer_id)
    if offer is None:
        raise NotNow("no_such_offer", _("That offer is no longer open; nothing more was changed."))
    if offer.sender != sender and offer.recipient != recipient:
        raise Invalid("not_your_move", _("That is another player's choice; wait for them."))
    return offer
