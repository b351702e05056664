"""What goes on paper: character sheets, badges, the table card and standings."""

from collections.abc import Iterable
from dataclasses import asdict, replace

from hub.core.kit.tags import is_virtual
from hub.core.room import Room
from hub.errors import NotFound
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.rules import wording
from hub.games.rulecraft.rules.blocks import Permission, PlayerClass, Sentence
from hub.games.rulecraft.rules.ruleset import Ruleset
from hub.games.rulecraft.standings import views
from hub.games.rulecraft.standings.sheet import Sheet
from hub.games.rulecraft.standings.views import player, ranked
from hub.games.rulecraft.table import lights
from hub.untyped import Untyped
from hub.words import natural_order

# What the front holds: lines down the page, counting each box's heading, and boxes.
LINES, ACROSS, MOST_ROWS = 24, 3, 6
# What the back holds in its smallest type, in characters. A rule may waste most of its last line.
BACK_HOLDS, RULE_OVERHEAD = 6000, 60


def sheet_owners(game: Game, player_id: int | None = None) -> list[Sheet]:
    """By name, for handing out. Someone expected gets the sheet that they will start with."""
    expected = [Sheet(game.people.as_listed(who), "", 0) for who in game.people.expected]
    sheets = [replace(it, box=[*it.box]) for it in game.players.values()] + expected
    if player_id is None:
        return sorted((it for it in sheets if not it.left), key=lambda it: natural_order(it.label))
    if chosen := [it for it in sheets if it.id == player_id]:
        return chosen
    raise NotFound(f"There is no player {player_id}; check the list of players.")


def sheet_front(room: Room, sheet: Sheet | None = None) -> Untyped:
    """A player's sheet takes up from their level and box, so that play can go on on paper."""
    game = room[Game]
    size = game.ruleset.settings.box_size
    lines = min(size, LINES - 1)
    level = sheet.level if sheet else 1
    boxes = ACROSS * min(MOST_ROWS, LINES // (lines + 1))
    held = game.people.badges_of(sheet.id) if sheet else []
    return {
        "name": sheet and sheet.label,
        "class": sheet and sheet.klass,
        "badges": [room.kit.numbers[uid] for uid in held if uid in room.kit.numbers],
        "box_size": size,
        "lines": lines,
        "levels": range(level + 1, level + 1 + boxes),
        "beaten": [game.player(who).label for who in sheet.box] if sheet else [],
    }


def rulebook(room: Room) -> Untyped:
    """``left_out`` counts the rules that do not fit on the back of a sheet."""
    game = room[Game]
    ruleset = game.ruleset.at(room.clock.ms)
    basics = wording.basics(ruleset)
    powers: dict[str, list[str]] = {name: [] for name in ruleset.classes}
    others: list[str] = []
    used = sum(len(line) + RULE_OVERHEAD for line in basics) + 3 * RULE_OVERHEAD * len(powers)
    left_out = 0
    for rule in ruleset.rules.values():
        if isinstance(rule, PlayerClass):
            continue
        sentence = wording.describe(rule, ruleset, game.names)
        used += len(sentence.encode()) + RULE_OVERHEAD  # In bytes, since wide letters take more.
        if used > BACK_HOLDS:
            left_out += 1
        else:
            klass = rule.who.klass if isinstance(rule, Sentence) else None
            powers.get(klass or "", others).append(sentence)
    return {
        "patch": ruleset.number,
        "title": ruleset.title,
        "basics": basics,
        "classes": [
            {"name": it.name, "chips": asdict(it.starting_chips), "powers": powers[it.name]}
            for it in ruleset.classes.values()
        ],
        "others": others,
        "repeats_count": bool(ruleset.settings.repeat_names),
        "fullness": min(1, used / BACK_HOLDS),
        "left_out": left_out,
    }


def badges(room: Room, first: int, last: int | None) -> list[Untyped]:
    game = room[Game]
    names = game.people.expected | {sheet.id: sheet.label for sheet in game.players.values()}
    return [
        {"uid": uid, "number": number, "name": names.get(game.people.badges.get(uid, 0))}
        for uid, number in sorted(room.kit.numbers.items(), key=lambda it: it[1])
        if not is_virtual(uid) and first <= number and (last is None or number <= last)
    ]


def table_card(room: Room) -> Untyped:
    game = room[Game]
    ruleset = game.ruleset.at(room.clock.ms)
    return {
        "cues": lights.CUES,
        "leads": [lights.AHEAD, lights.BEHIND, lights.EVEN],
        "class_colors": [klass.color for klass in ruleset.classes.values()],
        "timings": asdict(game.timings),
        "powers": set(_powers(ruleset)),
        "any_color": bool(ruleset.settings.illusion_any_color),
        "teams": ruleset.team_size > 1 or ruleset.raid is not None,
    }


def _powers(ruleset: Ruleset) -> Iterable[str]:
    effects = (sentence.effect for sentence in ruleset.sentences)
    return (it.power for it in effects if isinstance(it, Permission) and it.allowed)


def standings(game: Game) -> Untyped:
    verdict = views.verdict(game)
    players = [player(game, sheet.id) for sheet in ranked(game)]
    players.sort(key=lambda it: -it["level"])  # A raid boss plays above the level on its sheet.
    marks = [(it["level"], it["progress"], it["wins"]) for it in players]
    return views.standings(game) | {
        "players": [
            it | {"rank": marks.index(mark) + 1} for it, mark in zip(players, marks, strict=True)
        ],
        "champions": {
            klass: [game.player(who).label for who in ids]
            for klass, ids in verdict["champions"].items()
        },
        "top_levels": verdict["top_levels"],
        "moderators_win": verdict["moderators_win"],
        "box_size": game.ruleset.settings.box_size,
    }
