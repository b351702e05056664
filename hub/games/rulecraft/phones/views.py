"""The room as a player's phone draws it. Call these inside ``room.looking()``."""

from hub.core.room import Room
from hub.core.tables.floor import Floor
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.rules import wording
from hub.games.rulecraft.rules.blocks import ANYONE, Clause, Who
from hub.games.rulecraft.rules.chips import Hand
from hub.games.rulecraft.rules.duel import is_about
from hub.games.rulecraft.rules.sheet import NAMELESS, Sheet
from hub.games.rulecraft.standings import name_tags
from hub.games.rulecraft.standings.name_tags import NameTag
from hub.games.rulecraft.table.duel_table import duel_table
from hub.games.rulecraft.triggers import reports
from hub.view import View


class FreeTables(View):
    working: int
    free: list[str]


def tables(room: Room, floor: Floor) -> FreeTables:
    working = {
        name: duel_table(station).state
        for name, station in room.tables.items()
        if (link := floor.links[name]).online
        and not station.job
        and set(link.readers.values()) <= {"ok"}
    }
    free = [name for name, state in working.items() if not state.is_taken]
    return FreeTables(working=len(working), free=free)


def powers(game: Game, clock_ms: int) -> list[tuple[Who, str]]:
    """A trigger is one only if it is for some players, and not in their shop."""
    ruleset, names = game.ruleset.at(clock_ms), game.names
    triggers = (it for it in ruleset.triggers.values() if it.who != ANYONE and it.on != "use")
    clauses: list[Clause] = [*ruleset.sentences, *triggers]
    return [(it.who, wording.describe(it, ruleset, names)) for it in clauses]


class CharacterSheet(View):
    """What is owed is negative if the player owes it. ``still_count`` could fill the box.

    They are ``charged`` if their debt may be a rule's price, and so nothing to give back.
    """

    me: NameTag
    wins: int
    stash: int
    virtual_stash: Hand | None
    chips_owed: int
    stickers_owed: int
    charged: bool
    box: list[NameTag | None]
    box_size: int
    still_count: int
    powers: list[str]
    mates: list[NameTag]
    team_name: str | None


def character_sheet(
    game: Game, sheet: Sheet, said: list[tuple[Who, str]], here: int
) -> CharacterSheet:
    """``said`` is from ``powers``, and ``here`` counts the players who have not left."""
    character, settings = game.character(sheet.id), game.ruleset.settings
    spent = set() if settings.repeat_names else {*sheet.box} - {NAMELESS}
    mates = game.teams[character.team] if character.team else ()
    return CharacterSheet(
        me=name_tags.person(game, character),
        wins=sheet.wins,
        stash=sheet.stash_estimate,
        virtual_stash=game.stash_of(sheet.id),
        chips_owed=sheet.chips_owed,
        stickers_owed=sheet.stickers_owed,
        charged=sheet.chips_owed < 0 and reports.charges(game),
        box=[name_tags.seated(game, beaten) for beaten in sheet.box],
        box_size=settings.box_size,
        still_count=here - sum(not game.players[it].left for it in {sheet.id, *spent}),
        powers=[text for who, text in said if is_about(who, character)],
        team_name=game.team_names.get(character.team or 0),
        mates=[name_tags.person(game, game.character(it)) for it in mates if it != sheet.id],
    )


class ClassChoice(View):
    name: str
    color: str
    chips: Hand
    powers: list[str]


def classes(game: Game, clock_ms: int) -> list[ClassChoice]:
    said = powers(game, clock_ms)
    return [
        ClassChoice(
            name=name,
            color=it.color,
            chips=it.starting_chips,
            powers=[text for who, text in said if who.klass == name],
        )
        for name, it in game.ruleset.at(clock_ms).classes.items()
    ]
