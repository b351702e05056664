"""The ways into a duel, as a phone lists them. Call these inside ``room.looking()``."""

from collections.abc import Callable, Iterator
from itertools import islice

from hub.core.tables.labels import table_label
from hub.errors import HubError
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.phones import entering
from hub.games.rulecraft.phones.challenges import Challenge
from hub.games.rulecraft.phones.events import Why
from hub.games.rulecraft.phones.hindrances import EMPTY_STASH
from hub.games.rulecraft.rules.blocks import Permission, Sentence
from hub.games.rulecraft.rules.duel import is_about
from hub.games.rulecraft.rules.stock import rule_name
from hub.games.rulecraft.scene import Scene
from hub.games.rulecraft.standings.name_tags import NameTag, person
from hub.games.rulecraft.stashes.remedies import ways_to_chips
from hub.view import View
from hub.words import _, answers_to, natural_order

MAX_LISTED = 50
# A phone follows only the newest duels; its search finds the others.
MAX_OPENINGS = 3
OPENINGS_TRIED = 6

_WAYS_IN: dict[str, Callable[[Scene, int, int], object]] = {
    "join": entering.join,
    "pickpocket": entering.pickpocket,
}


class Opening(View):
    """A duel under way, and the ``moves`` by which this player can get into it."""

    id: int
    names: list[str]
    moves: list[str]


class Dropped(View):
    rule: str
    why: Why
    names: list[str]


class Lobby(View):
    """``ways_to_chips`` is for someone whose virtual chips have run out."""

    phase: str
    hindrance: str | None
    ways_to_chips: list[str] | None
    dropped: Dropped | None
    openings: list[Opening]


def lobby(scene: Scene, player: int) -> Lobby:
    """For a player who is in no duel by phone."""
    game, hindrance = scene.game, entering.hindrance(scene, player)
    dropped = game.challenges.dropped.get(player)
    return Lobby(
        phase=game.phase,
        hindrance=_(hindrance.own, table=table_label(scene.seated.get(player, "")))
        if hindrance
        else None,
        ways_to_chips=ways_to_chips(game, scene.clock_ms) if hindrance is EMPTY_STASH else None,
        dropped=Dropped(
            why=dropped[1],
            rule=rule_name(dropped[0].refused_by or ""),
            names=_captains(game, dropped[0]),
        )
        if dropped
        else None,
        openings=[] if hindrance else [*islice(_openings(scene, player), MAX_OPENINGS)],
    )


class Opponent(NameTag):
    """A win over one who ``counts`` puts a name in the box."""

    counts: bool
    hindrance: str | None
    must_accept: bool
    opening: Opening | None


class Opponents(View):
    opponents: list[Opponent]
    more: int
    may_challenge: bool


def opponents(scene: Scene, player: int, search: str) -> Opponents:
    """Those who can be challenged come first, and of them those who would fill the box."""
    game = scene.game
    found = [
        other.id
        for other in sorted(game.players.values(), key=lambda it: natural_order(it.label))
        if other.id != player and not other.left and answers_to(other.label, search)
    ]
    found.sort(key=lambda it: (bool(entering.hindrance(scene, it)), not _counts(game, player, it)))
    return Opponents(
        opponents=[_opponent(scene, player, it) for it in found[:MAX_LISTED]],
        more=len(found[MAX_LISTED:]),
        may_challenge=game.phase in ("setup", "running") and not entering.hindrance(scene, player),
    )


def _counts(game: Game, player: int, other: int) -> bool:
    return other not in game.players[player].box or bool(game.ruleset.settings.repeat_names)


def _opponent(scene: Scene, player: int, other: int) -> Opponent:
    game, hindrance = scene.game, entering.hindrance(scene, other)
    character, duel = game.character(other), game.challenges.engaged.get(other)
    return Opponent(
        **vars(person(game, character)),
        counts=_counts(game, player, other),
        hindrance=_(hindrance.brief, table=table_label(scene.seated.get(other, "")))
        if hindrance
        else None,
        must_accept=character.level > game.character(player).level,
        opening=_opening(scene, player, duel) if duel else None,
    )


def _openings(scene: Scene, player: int) -> Iterator[Opening]:
    # Most players have no way into another's duel, and trying each one is most of a phone's cost.
    ruleset, character = scene.game.ruleset, scene.game.character(player)
    sentences = (
        it for it in (*ruleset.sentences, *ruleset.afterwards.values()) if isinstance(it, Sentence)
    )
    may_steal = any(
        it.effect == Permission("pickpocket") and is_about(it.who, character) for it in sentences
    )
    if not (character.team or ruleset.raid or may_steal):
        return
    under_way = (it for it in reversed(scene.game.challenges.open.values()) if it.stage != "asked")
    for duel in islice(under_way, OPENINGS_TRIED):
        if opening := _opening(scene, player, duel):
            yield opening


def _opening(scene: Scene, player: int, duel: Challenge) -> Opening | None:
    """The commands decide, so a button shows exactly when it would work."""
    moves = []
    for move, command in _WAYS_IN.items():
        try:
            command(scene, player, duel.id)
        except HubError:
            continue
        moves.append(move)
    return Opening(id=duel.id, names=_captains(scene.game, duel), moves=moves) if moves else None


def _captains(game: Game, duel: Challenge) -> list[str]:
    return [game.player(captain).label for captain in duel.captains.values()]
