"""The room as a player's phone draws it. Call these inside ``room.looking()``."""

from collections.abc import Callable, Iterator
from itertools import islice

from hub.core.room import Room
from hub.core.tables.floor import Floor
from hub.errors import HubError
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.phones import offers
from hub.games.rulecraft.phones.challenges import Challenge
from hub.games.rulecraft.phones.offers import Scene
from hub.games.rulecraft.rules import wording
from hub.games.rulecraft.rules.blocks import Who
from hub.games.rulecraft.rules.sentences import is_about, ruling
from hub.games.rulecraft.standings import name_tags
from hub.games.rulecraft.standings.name_tags import person
from hub.games.rulecraft.standings.sheet import Sheet
from hub.games.rulecraft.table.duel_table import duel_table
from hub.untyped import Untyped
from hub.words import natural_order

MAX_LISTED = 50
# A phone follows only the newest duels; its search finds the others.
MAX_OPENINGS = 3
OPENINGS_TRIED = 6
SECOND_PERSON = {"is": "are", "has": "have"}

_WAYS_IN: dict[str, Callable[[Scene, int, int], object]] = {
    "join": offers.join,
    "pickpocket": offers.pickpocket,
}


def scene(room: Room, floor: Floor) -> Scene:
    """A table that is offline holds nobody, since its seats would never clear."""
    seated = {
        player: name
        for name, station in room.stations.items()
        if floor.links[name].online and duel_table(station).state.is_taken
        for tray in duel_table(station).state.trays.values()
        for player in (tray.player, *tray.mates)
        if player
    }
    return Scene(room[Game], room.clock.ms, seated)


def tables(room: Room, floor: Floor) -> Untyped:
    working = {
        name: duel_table(station).state
        for name, station in room.tables.items()
        if (link := floor.links[name]).online
        and not station.job
        and set(link.readers.values()) <= {"ok"}
    }
    free = [name for name, state in working.items() if not state.is_taken]
    return {"working": len(working), "free": free, "phase": room[Game].phase}


def powers(game: Game, clock_ms: int) -> list[tuple[Who, str]]:
    ruleset, names = game.ruleset.at(clock_ms), game.names
    return [(it.who, wording.describe(it, ruleset, names)) for it in ruleset.sentences]


def character_sheet(game: Game, sheet: Sheet, said: list[tuple[Who, str]], here: int) -> Untyped:
    """``said`` is from ``powers``, and ``here`` counts the players who have not left."""
    character, settings = game.character(sheet.id), game.ruleset.settings
    spent = set() if settings.repeat_names else {*sheet.box}
    mates = game.teams[character.team] if character.team else ()
    return {
        "me": person(game, character),
        "wins": sheet.wins,
        "stash": sheet.stash_estimate,
        "chips_owed": sheet.chips_owed,
        "stickers_owed": sheet.stickers_owed,
        "box": [name_tags.seated(game, beaten) for beaten in sheet.box],
        "box_size": settings.box_size,
        "still_count": here - sum(not game.players[it].left for it in {sheet.id, *spent}),
        "powers": [text for who, text in said if is_about(who, character)],
        "mates": [name_tags.seated(game, it) for it in mates if it != sheet.id],
    }


def _said_to_them(hindrance: str) -> str:
    verb, rest = hindrance.split(" ", 1)
    return f"{SECOND_PERSON[verb]} {rest}"


def lobby(scene: Scene, player: int) -> Untyped:
    """For a player who is in no duel by phone."""
    game = scene.game
    dropped, why = game.challenges.dropped.get(player, (None, None))
    hindrance = offers.hindrance(scene, player)
    return {
        "phase": game.phase,
        "hindrance": hindrance and _said_to_them(hindrance),
        "dropped": dropped and {"why": why, "names": _captains(game, dropped)},
        "openings": [] if hindrance else [*islice(_openings(scene, player), MAX_OPENINGS)],
    }


def opponents(scene: Scene, player: int, search: str) -> Untyped:
    """Those who can be challenged come first, and of them those who would fill the box."""
    game, sheet = scene.game, scene.game.player(player)
    found = [
        {
            "id": other.id,
            "counts": other.id not in sheet.box or bool(game.ruleset.settings.repeat_names),
            "hindrance": offers.hindrance(scene, other.id),
        }
        for other in sorted(game.players.values(), key=lambda it: natural_order(it.label))
        if other is not sheet and not other.left and search.casefold() in other.label.casefold()
    ]
    found.sort(key=lambda it: (bool(it["hindrance"]), not it["counts"]))
    listed = [it | _opponent(scene, player, it) for it in found[:MAX_LISTED]]
    is_open = game.phase in ("setup", "running") and not offers.hindrance(scene, player)
    return {"opponents": listed, "more": len(found) - len(listed), "may_challenge": is_open}


def _opponent(scene: Scene, player: int, found: Untyped) -> Untyped:
    game = scene.game
    other, duel = game.character(found["id"]), game.challenges.engaged.get(found["id"])
    return person(game, other) | {
        "must_accept": other.level > game.character(player).level,
        "opening": duel and _opening(scene, player, duel),
    }


def _openings(scene: Scene, player: int) -> Iterator[Untyped]:
    # Most players have no way into another's duel, and trying each one is most of a phone's cost.
    ruleset, character = scene.game.ruleset, scene.game.character(player)
    own = [it for it in ruleset.sentences if is_about(it.who, character)]
    if not (character.team or ruleset.raid) and ruling(own, "pickpocket") is None:
        return
    under_way = (it for it in reversed(scene.game.challenges.open.values()) if it.stage != "asked")
    for duel in islice(under_way, OPENINGS_TRIED):
        if opening := _opening(scene, player, duel):
            yield opening


def _opening(scene: Scene, player: int, duel: Challenge) -> Untyped | None:
    """The commands decide, so a button shows exactly when it would work."""
    moves = []
    for move, command in _WAYS_IN.items():
        try:
            command(scene, player, duel.id)
        except HubError:
            continue
        moves.append(move)
    return {"id": duel.id, "names": _captains(scene.game, duel), "moves": moves} if moves else None


def _captains(game: Game, duel: Challenge) -> list[str]:
    return [game.player(captain).label for captain in duel.captains.values()]
