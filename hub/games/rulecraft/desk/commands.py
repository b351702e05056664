"""What the desk does once a patch allows it, its awards, and handing over what it owes."""

from collections.abc import Sequence

from hub.errors import Invalid, NotFound, NotNow
from hub.games.rulecraft.desk.events import (
    Awarded,
    ChipsTraded,
    ClassChanged,
    Refilled,
    RewardsHandedOver,
    TeamDisbanded,
    TeamFormed,
)
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.rules.blocks import DeskJob
from hub.words import count, one_line

MAX_AWARD = 100
MAX_NOTE = 120


def _allowed(game: Game, job: DeskJob, template: str) -> int:
    if job not in game.ruleset.desk:
        raise NotNow(f"The rules in force do not allow that; publish the {template} patch first.")
    return game.ruleset.desk[job]


def refill(game: Game, player_id: int) -> Refilled:
    """The moderator sees the empty hand, so a stash estimate above 0 is simply wrong."""
    sheet = game.player(player_id, NotFound)
    chips = _allowed(game, "refill", "refill")
    return Refilled(sheet.id, chips, correction=-sheet.stash_balance)


def change_class(game: Game, player_id: int, klass: str) -> ClassChanged:
    sheet, chosen = game.player(player_id, NotFound), game.ruleset.class_named(klass)
    limit = _allowed(game, "class-change", "class-change")
    if chosen.name == sheet.klass:
        raise Invalid(f"{sheet.label} already has that class; choose another.")
    if sheet.class_changes >= limit:
        used = count(sheet.class_changes, "time")
        raise NotNow(f"{sheet.label} has changed class {used}; patch a higher limit to allow more.")
    return ClassChanged(sheet.id, chosen.name)


def trade(game: Game, a: int, b: int, a_gives: int, b_gives: int) -> ChipsTraded:
    _allowed(game, "trade", "trading")
    if game.player(a) is game.player(b):
        raise Invalid("Nobody can trade with themselves; name two different players.")
    if min(a_gives, b_gives) < 0 or not 0 < a_gives + b_gives <= MAX_AWARD:
        raise Invalid(f"A trade moves 1 to {MAX_AWARD} chips; say how many each player gives.")
    return ChipsTraded(a, b, a_gives, b_gives)


def award(game: Game, player_id: int, chips: int, levels: int, note: str) -> Awarded:
    """Negative numbers are penalties."""
    sheet = game.player(player_id, NotFound)
    if not (chips or levels) or max(abs(chips), abs(levels)) > MAX_AWARD:
        raise Invalid(f"An award is up to {MAX_AWARD} chips or levels, either way; give a number.")
    if levels and sheet.is_boss:
        raise Invalid("A raid boss has the level that its rule gives; patch that rule instead.")
    if sheet.level + levels < 1:
        raise Invalid(f"{sheet.label} is level {sheet.level}, and nobody goes below 1; take fewer.")
    return Awarded(sheet.id, chips, levels, note.strip() and one_line(note, "note", MAX_NOTE))


def hand_over(game: Game, player_id: int, chips: int, stickers: int) -> RewardsHandedOver:
    """The moderator says what they saw owed, so the second of two taps finds it gone."""
    sheet = game.player(player_id, NotFound)
    if not (sheet.chips_owed or sheet.stickers_owed):
        raise NotNow(f"{sheet.label} has already been seen to; hand nothing over.")
    if (chips, stickers) != (sheet.chips_owed, sheet.stickers_owed):
        raise NotNow(f"What {sheet.label} is owed has changed; look at the queue again.")
    return RewardsHandedOver(sheet.id, chips, stickers)


def undo_hand_over(game: Game, player_id: int, chips: int, stickers: int) -> RewardsHandedOver:
    sheet = game.player(player_id, NotFound)
    if sheet.chips_owed or sheet.stickers_owed:
        raise NotNow(f"{sheet.label} is in the queue again; go by what it says.")
    if not (chips or stickers) or stickers > sheet.stickers_handed:
        raise Invalid(f"{sheet.label} was not handed that; give the numbers that were ticked off.")
    return RewardsHandedOver(sheet.id, -chips, -stickers)


def form_team(game: Game, members: Sequence[int]) -> TeamFormed:
    most = game.ruleset.team_size
    if most < 2:
        raise NotNow("The rules in force have no teams; publish the teams patch first.")
    if not 2 <= len(set(members)) == len(members) <= most:
        raise Invalid(f"A team is 2 to {most} different players; choose again.")
    for sheet in map(game.player, members):
        if sheet.is_boss:
            raise Invalid(f"{sheet.label} is a raid boss, who fights alone; choose another.")
        if sheet.team is not None:
            raise NotNow(f"{sheet.label} is already in a team; disband that one first.")
    return TeamFormed(len(game.teams) + 1, (*members,))


def disband_team(game: Game, team_id: int) -> TeamDisbanded:
    if team_id not in game.active_teams:
        raise NotFound(f"There is no team {team_id}; it may have been disbanded already.")
    return TeamDisbanded(team_id)
