"""What the desk does once a patch allows it, its awards, and handing over what it owes."""

from collections.abc import Sequence

from hub.errors import Invalid, NotFound, NotNow
from hub.games.rulecraft.desk import new_classes
from hub.games.rulecraft.desk.events import (
    Awarded,
    ChipsTraded,
    ClassChanged,
    Refilled,
    RewardsHandedOver,
    TeamDisbanded,
    TeamFormed,
    TeamJoined,
    TeamLeft,
)
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.play.commands import require_before_bell
from hub.games.rulecraft.rules.blocks import DeskJob
from hub.games.rulecraft.rules.chips import Hand
from hub.games.rulecraft.rules.sheet import Sheet
from hub.games.rulecraft.stashes.stakes import free_chips, require_chips
from hub.words import N_, _, ngettext, one_line

MAX_AWARD = 100
MAX_NOTE = 120
MAX_TEAM_NAME = 30
_NOT_ALLOWED: dict[DeskJob, str] = {
    "refill": N_("The rules in force do not allow that; publish the refill patch first."),
    "class-change": N_(
        "The rules in force do not allow that; publish the class-change patch first."
    ),
    "trade": N_("The rules in force do not allow that; publish the trading patch first."),
}


def _allowed(game: Game, job: DeskJob) -> int:
    if job not in game.ruleset.desk:
        raise NotNow("not_in_rules", _(_NOT_ALLOWED[job]))
    return game.ruleset.desk[job]


def refill(game: Game, player_id: int) -> Refilled:
    """The moderator sees the empty hand, so an estimate of real chips above 0 is simply wrong."""
    sheet = game.player(player_id, NotFound)
    chips = _allowed(game, "refill")
    if game.virtual_chips and (has := game.stashes[sheet.id].size):
        sentence = ngettext(
            "%(name)s still has %(num)s chip; a refill is for an empty stash.",
            "%(name)s still has %(num)s chips; a refill is for an empty stash.",
            has,
            name=sheet.label,
        )
        raise NotNow("stash_not_empty", sentence)
    return Refilled(sheet.id, chips, correction=-sheet.stash_balance)


def change_class(game: Game, player_id: int, klass: str, clock_ms: int) -> ClassChanged:
    sheet, chosen = game.player(player_id, NotFound), game.ruleset.class_named(klass)
    require_before_bell(game)
    if chosen.name in new_classes.free_for(game, sheet, clock_ms):
        return ClassChanged(sheet.id, chosen.name, free=True)
    limit = _allowed(game, "class-change")
    if chosen.name == sheet.klass:
        raise Invalid(
            "same_class", _("%(name)s already has that class; choose another.", name=sheet.label)
        )
    if sheet.class_changes_used >= limit:
        raise NotNow(
            "no_class_changes_left",
            ngettext(
                "%(name)s has changed class %(num)s time; patch a higher limit to allow more.",
                "%(name)s has changed class %(num)s times; patch a higher limit to allow more.",
                sheet.class_changes_used,
                name=sheet.label,
            ),
        )
    return ClassChanged(sheet.id, chosen.name)


def trade(game: Game, a: int, b: int, a_offers: Hand | int, b_offers: Hand | int) -> ChipsTraded:
    """Each gives these very chips, or so many. Virtual ones move as the trade is recorded."""
    a_hand, b_hand = (it if isinstance(it, Hand) else None for it in (a_offers, b_offers))
    a_gives, b_gives = (it.size if isinstance(it, Hand) else it for it in (a_offers, b_offers))
    require_fit_to_trade(game, a, b, a_gives, b_gives)
    if game.virtual_chips:
        _require_to_spare(game, a, a_offers)
        _require_to_spare(game, b, b_offers)
    return ChipsTraded(a, b, a_gives, b_gives, a_hand=a_hand, b_hand=b_hand)


def require_fit_to_trade(game: Game, a: int, b: int, a_gives: int, b_gives: int) -> None:
    """All but whether they have the chips."""
    _allowed(game, "trade")
    if game.player(a) is game.player(b):
        raise Invalid(
            "same_player", _("Nobody can trade with themselves; name two different players.")
        )
    if min(a_gives, b_gives) < 0 or not 0 < a_gives + b_gives <= MAX_AWARD:
        raise Invalid(
            "trade_out_of_range",
            _("A trade moves 1 to %(most)s chips; say how many each player gives.", most=MAX_AWARD),
        )


def _require_to_spare(game: Game, player: int, chips: Hand | int) -> None:
    if isinstance(chips, Hand):
        require_chips(game, [(player, chips)])
    elif (has := free_chips(game, player).size) < chips:
        sentence = ngettext(
            "%(name)s has only %(num)s chip to spare; trade fewer.",
            "%(name)s has only %(num)s chips to spare; trade fewer.",
            has,
            name=game.player(player).label,
        )
        raise NotNow("stash_too_small", sentence)


def award(
    game: Game, player_id: int, chips: int, levels: int, note: str, counters: dict[str, int]
) -> Awarded:
    """Negative numbers are penalties."""
    sheet = game.player(player_id, NotFound)
    if not (chips or levels or counters) or max(abs(chips), abs(levels)) > MAX_AWARD:
        raise Invalid(
            "award_out_of_range",
            _(
                "An award is up to %(most)s chips or levels, either way; give a number.",
                most=MAX_AWARD,
            ),
        )
    if levels and sheet.is_boss:
        raise Invalid(
            "player_is_boss",
            _("A raid boss has the level that its rule gives; patch that rule instead."),
        )
    if sheet.level + levels < 1:
        raise Invalid(
            "level_too_low",
            _(
                "%(name)s is level %(level)s, and nobody goes below 1; take fewer.",
                name=sheet.label,
                level=sheet.level,
            ),
        )
    note = note.strip() and one_line(note, _("note"), MAX_NOTE)
    return Awarded(sheet.id, chips, levels, note, counters=counters)


def hand_over(game: Game, player_id: int, chips: int, stickers: int) -> RewardsHandedOver:
    """The moderator says what they saw owed, so the second of two taps finds it gone."""
    sheet = game.player(player_id, NotFound)
    if not (sheet.chips_owed or sheet.stickers_owed):
        raise NotNow(
            "nothing_owed",
            _("%(name)s has already been seen to; hand nothing over.", name=sheet.label),
        )
    if (chips, stickers) != (sheet.chips_owed, sheet.stickers_owed):
        raise NotNow(
            "debt_changed",
            _("What %(name)s is owed has changed; look at the queue again.", name=sheet.label),
        )
    return RewardsHandedOver(sheet.id, chips, stickers)


def undo_hand_over(game: Game, player_id: int, chips: int, stickers: int) -> RewardsHandedOver:
    sheet = game.player(player_id, NotFound)
    if sheet.chips_owed or sheet.stickers_owed:
        raise NotNow(
            "debt_changed",
            _("%(name)s is in the queue again; go by what it says.", name=sheet.label),
        )
    if not (chips or stickers) or stickers > sheet.stickers_handed:
        raise Invalid(
            "not_handed_over",
            _(
                "%(name)s was not handed that; give the numbers that were ticked off.",
                name=sheet.label,
            ),
        )
    return RewardsHandedOver(sheet.id, -chips, -stickers)


def form_team(game: Game, members: Sequence[int], name: str | None = None) -> TeamFormed:
    most = _team_size(game)
    if not 2 <= len(set(members)) == len(members) <= most:
        raise Invalid(
            "bad_team_size",
            _("A team is 2 to %(most)s different players; choose again.", most=most),
        )
    for sheet in map(game.player, members):
        _require_teamless(sheet)
    return TeamFormed(len(game.teams) + 1, (*members,), _team_name(game, name or ""))


def join_team(game: Game, team_id: int, player_id: int) -> TeamJoined:
    members, sheet, most = _members(game, team_id), game.player(player_id), _team_size(game)
    _require_teamless(sheet)
    if len(members) >= most:
        raise NotNow(
            "team_full",
            _("A team is %(most)s players at most, so that one is full; form another.", most=most),
        )
    return TeamJoined(team_id, sheet.id)


def leave_team(game: Game, team_id: int, player_id: int) -> TeamLeft | TeamDisbanded:
    """One player is no team, so the last but one takes it with them."""
    members, sheet = _members(game, team_id), game.player(player_id)
    if sheet.id not in members:
        raise NotNow(
            "not_in_team",
            _("%(name)s is not in that team; nothing needs doing.", name=sheet.label),
        )
    return TeamLeft(team_id, sheet.id) if len(members) > 2 else TeamDisbanded(team_id)


def _team_size(game: Game) -> int:
    if game.ruleset.team_size < 2:
        raise NotNow(
            "not_in_rules", _("The rules in force have no teams; publish the teams patch first.")
        )
    return game.ruleset.team_size


def _require_teamless(sheet: Sheet) -> None:
    if sheet.is_boss:
        raise Invalid(
            "player_is_boss",
            _("%(name)s is a raid boss, who fights alone; choose another.", name=sheet.label),
        )
    if sheet.team is not None:
        raise NotNow(
            "already_in_team",
            _("%(name)s is already in a team; they must leave it first.", name=sheet.label),
        )


def _team_name(game: Game, typed: str) -> str | None:
    if not typed.strip():
        return None
    name = one_line(typed, _("team's name"), MAX_TEAM_NAME)
    if any(game.team_names.get(it, "").casefold() == name.casefold() for it in game.active_teams):
        raise NotNow(
            "team_name_taken",
            _("There is already a team called %(name)s; choose another name.", name=name),
        )
    return name


def disband_team(game: Game, team_id: int) -> TeamDisbanded:
    _members(game, team_id)
    return TeamDisbanded(team_id)


def _members(game: Game, team_id: int) -> tuple[int, ...]:
    if team_id not in game.active_teams:
        raise NotFound(
            "no_such_team",
            _("There is no team %(team)s; it may have been disbanded already.", team=team_id),
        )
    return game.teams[team_id]
