"""What a player does alone. The desk's commands decide; these add what a moderator would see."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from hub.core.room import Room
from hub.errors import HubError, NotNow
from hub.games.rulecraft.desk import commands as desk
from hub.games.rulecraft.desk.events import (
    ClassChanged,
    Refilled,
    RewardsHandedOver,
    TeamDisbanded,
    TeamLeft,
)
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.rules.chips import Hand
from hub.games.rulecraft.scene import Scene
from hub.words import N_, _, ngettext

# Of game clock. Or one could hand each refill to a friend or a shop, and take the next.
REFILL_AGAIN_MS = 2 * 60_000

# The desk's own sentences for these are addressed to a moderator.
_FOR_PLAYERS = {
    "nothing_owed": N_("That has been ticked off already; take nothing more."),
    "debt_changed": N_("What you are owed has changed; read it again."),
    "not_in_rules": N_("The rules in force do not allow that; complain, and a patch may."),
    "no_class_changes_left": N_(
        "You have no class changes left; complain, and a patch may give more."
    ),
}


@contextmanager
def worded_for_players() -> Iterator[None]:
    try:
        yield
    except HubError as error:
        if error.code not in _FOR_PLAYERS:
            raise
        raise NotNow(error.code, _(_FOR_PLAYERS[error.code])) from None


def require_free(scene: Scene, player: int) -> None:
    """A duel goes by its players' classes, teams and chips, so none may change meanwhile."""
    game, sheet = scene.game, scene.game.player(player)
    if game.phase == "ended":
        raise NotNow("game_ended", _("The bell has rung, so everything stays as it is."))
    if sheet.left:
        raise NotNow(
            "player_left",
            _("%(name)s has left the game; a moderator can bring them back.", name=sheet.label),
        )
    if player in scene.seated or player in game.challenges.engaged:
        raise NotNow(
            "player_in_duel", _("%(name)s is in a duel; try again after it.", name=sheet.label)
        )


def require_started(game: Game) -> None:
    if game.phase == "setup":
        raise NotNow("not_started", _("No chips change hands in practice; wait for the start."))


def refill_wait_s(scene: Scene, player: int) -> int:
    sheet = scene.game.player(player)
    then_ms, duels = scene.game.self_service.refills.get(player, (0, None))
    if duels != sheet.wins + sheet.losses:
        return 0
    return max(0, math.ceil((then_ms + REFILL_AGAIN_MS - scene.clock_ms) / 1000))


def refill(scene: Scene, player: int, chips: Hand | int) -> Refilled:
    """Nobody sees the empty hand, so the hub's own count must say so.

    ``chips`` are the very ones that they chose, or as many as they were shown.
    """
    game = scene.game
    require_free(scene, player)
    require_started(game)
    if game.player(player).stash_estimate:
        raise NotNow("has_chips", _("You still have chips; a refill is for when you have none."))
    with worded_for_players():
        refilled = desk.refill(game, player)
    if wait := refill_wait_s(scene, player):
        sentence = ngettext(
            "You have not duelled since your last refill; try again in %(num)s second.",
            "You have not duelled since your last refill; try again in %(num)s seconds.",
            wait,
        )
        raise NotNow("refill_too_soon", sentence)
    hand, number = (chips, chips.size) if isinstance(chips, Hand) else (None, chips)
    if number != refilled.chips:
        sentence = ngettext(
            "A refill is %(num)s chip; take exactly that.",
            "A refill is %(num)s chips; take exactly that many.",
            refilled.chips,
        )
        raise NotNow("wrong_refill", sentence)
    return replace(refilled, by_phone=True, hand=hand)


def change_class(scene: Scene, player: int, klass: str, free: bool) -> ClassChanged:
    """They were told that it is ``free``, or that it is not."""
    require_free(scene, player)
    if scene.game.player(player).is_boss:
        raise NotNow("player_is_boss", _("A raid boss keeps its class; ask a moderator."))
    with worded_for_players():
        changed = desk.change_class(scene.game, player, klass, scene.clock_ms)
    if free and not changed.free:
        raise NotNow(
            "stale", _("Joining that class would now use up a class change; choose again.")
        )
    return changed


def has_open_bank(room: Room) -> bool:
    """Whether players help themselves to real chips. With tables, a moderator hands them over."""
    return room.kit.way == "phones-and-chips" and not room[Game].virtual_chips


def settle_up(room: Room, player: int, chips: int, stickers: int) -> RewardsHandedOver:
    """It is on trust, and changes no stash: it only empties the console's queue."""
    if not has_open_bank(room):
        raise NotNow("desk_is_staffed", _("A moderator hands that over here; go to the desk."))
    with worded_for_players():
        return desk.hand_over(room[Game], player, chips, stickers)


def leave_team(scene: Scene, player: int, team: int) -> TeamLeft | TeamDisbanded:
    require_free(scene, player)
    return desk.leave_team(scene.game, team, player)
