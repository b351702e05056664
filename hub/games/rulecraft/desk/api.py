"""Routes for the desk: teams, awards, and what patches let moderators do for players."""

from dataclasses import replace

from pydantic import Field

from hub.games.rulecraft.desk import commands
from hub.games.rulecraft.desk.views import Owed, Team, owed, teams
from hub.games.rulecraft.duels.bodies import Bid, as_hand
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.standings.views import Player, player
from hub.games.rulecraft.triggers.commands import award_counters
from hub.web.api.bodies import MAX_KEY, Body, Keyed
from hub.web.api.routes import Api, Created
from hub.web.context import changing, looking

blueprint = Api("desk", __name__)


class ClassBody(Body):
    klass: str = Field(alias="class")


class AwardBody(Body):
    """An `undo` takes back its opposite, so its chips go first towards a `stash_debt`."""

    chips: int = 0
    levels: int = 0
    counters: dict[str, int] = Field(default_factory=dict, max_length=100)
    note: str = ""
    undo: bool = False
    key: str | None = Field(default=None, min_length=1, max_length=MAX_KEY)


class TradeBody(Keyed):
    """Each gives a number of chips, or counts by colour."""

    a: int
    b: int
    a_gives: int | Bid = 0
    b_gives: int | Bid = 0
    undo: bool = False


class TeamBody(Body):
    members: list[int] = Field(max_length=100)
    name: str | None = None


class MemberBody(Body):
    player: int


class HandOverBody(Body):
    chips: int = 0
    stickers: int = 0


@blueprint.post("/players/<int:player_id>/refill")
def refill(player_id: int, body: Keyed) -> Player:
    """Refill an empty stash."""
    with changing() as room:
        room.record(commands.refill(room[Game], player_id))
        return player(room[Game], player_id)


@blueprint.post("/players/<int:player_id>/class")
def change_class(player_id: int, body: ClassBody) -> Player:
    """Change a player's class."""
    with changing() as room:
        room.record(commands.change_class(room[Game], player_id, body.klass, room.clock.ms))
        return player(room[Game], player_id)


@blueprint.post("/players/<int:player_id>/awards")
def award(player_id: int, body: AwardBody) -> Created[Player] | Player:
    """Award or take chips, levels and counters."""
    with changing() as room:
        if body.key in room[Game].award_keys:
            return player(room[Game], player_id)
        game, counters = room[Game], {name: n for name, n in body.counters.items() if n}
        awarded = commands.award(game, player_id, body.chips, body.levels, body.note, counters)
        given = award_counters(game, room.clock.ms, player_id, counters) if counters else None
        room.record(replace(awarded, key=body.key, gift=not body.undo))
        if given:
            room.record(given)
        return Created(player(room[Game], player_id))


@blueprint.post("/trades")
def trade(body: TradeBody) -> Created[list[Player]]:
    """Record a trade."""
    with changing() as room:
        gifts = (it if isinstance(it, int) else as_hand(it) for it in (body.a_gives, body.b_gives))
        traded = commands.trade(room[Game], body.a, body.b, *gifts)
        room.record(replace(traded, gift=not body.undo))
        return Created([player(room[Game], who) for who in (body.a, body.b)])


@blueprint.get("/teams")
def list_teams() -> list[Team]:
    """List teams."""
    with looking() as room:
        return teams(room[Game])


@blueprint.post("/teams")
def form_team(body: TeamBody) -> Created[Team]:
    """Form a team."""
    with changing() as room:
        room.record(commands.form_team(room[Game], body.members, body.name))
        return Created(teams(room[Game])[-1])


@blueprint.post("/teams/<int:team_id>/join")
def join_team(team_id: int, body: MemberBody) -> list[Team]:
    """Add a player to a team."""
    with changing() as room:
        room.record(commands.join_team(room[Game], team_id, body.player))
        return teams(room[Game])


@blueprint.post("/teams/<int:team_id>/leave")
def leave_team(team_id: int, body: MemberBody) -> list[Team]:
    """Take a player out of a team. One of two is disbanded."""
    with changing() as room:
        room.record(commands.leave_team(room[Game], team_id, body.player))
        return teams(room[Game])


@blueprint.post("/teams/<int:team_id>/disband")
def disband_team(team_id: int) -> list[Team]:
    """Disband a team."""
    with changing() as room:
        room.record(commands.disband_team(room[Game], team_id))
        return teams(room[Game])


@blueprint.get("/owed")
def list_owed() -> list[Owed]:
    """List what the desk owes."""
    with looking() as room:
        return owed(room[Game])


@blueprint.post("/players/<int:player_id>/hand-over")
def hand_over(player_id: int, body: HandOverBody) -> list[Owed]:
    """Tick off what a player was owed."""
    with changing() as room:
        room.record(commands.hand_over(room[Game], player_id, body.chips, body.stickers))
        return owed(room[Game])
