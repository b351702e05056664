"""What goes on paper: character sheets, badges, the table card and standings."""

from collections.abc import Iterable

from hub.core.kit.tags import is_virtual
from hub.core.people.codes import badge_code, player_code
from hub.core.room import Room
from hub.errors import NotFound
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.rules import wording
from hub.games.rulecraft.rules.blocks import Clause, Permission, PlayerClass
from hub.games.rulecraft.rules.chips import Hand
from hub.games.rulecraft.rules.ruleset import Ruleset
from hub.games.rulecraft.rules.sheet import Memory, Sheet
from hub.games.rulecraft.rules.stock import patch_title
from hub.games.rulecraft.rules.timings import Timings
from hub.games.rulecraft.standings import views
from hub.games.rulecraft.standings.timeline import Phase
from hub.games.rulecraft.table import lights
from hub.games.rulecraft.triggers.purse_views import Count, counts
from hub.view import View
from hub.words import _, natural_order

# What the front holds: lines down the page, counting each box's heading, and boxes.
LINES, ACROSS, MOST_ROWS = 24, 3, 6
# What the back holds in its smallest type, in characters. A rule may waste most of its last line.
BACK_HOLDS, RULE_OVERHEAD = 6000, 60


def sheet_owners(game: Game, player_id: int | None = None) -> list[Sheet]:
    """By name, for handing out. Someone expected gets the sheet that they will start with."""
    expected = [Sheet(game.people.as_listed(who), "", 0) for who in game.people.expected]
    sheets = [it.copy() for it in game.players.values()] + expected
    if player_id is None:
        return sorted((it for it in sheets if not it.left), key=lambda it: natural_order(it.label))
    if chosen := [it for it in sheets if it.id == player_id]:
        return chosen
    raise NotFound(
        "no_such_player", _("There is no player %(id)s; check the list of players.", id=player_id)
    )


class SheetFront(View):
    """A blank one has no name, class or code. ``levels`` has one for each box of ``lines``."""

    name: str | None
    klass: str | None
    code: str | None
    badges: list[int]
    box_size: int
    lines: int
    levels: range
    beaten: list[str]
    counts: list[Count]


def sheet_front(room: Room, sheet: Sheet | None = None) -> SheetFront:
    """A player's sheet takes up from their level and box, so that play can go on on paper."""
    game = room[Game]
    size = game.ruleset.settings.box_size
    lines = min(size, LINES - 1)
    level = sheet.level if sheet else 1
    boxes = ACROSS * min(MOST_ROWS, LINES // (lines + 1))
    held = game.people.badges_of(sheet.id) if sheet else []
    return SheetFront(
        name=sheet.label if sheet else None,
        klass=sheet.klass if sheet else None,
        code=player_code(room.kit.game_id, sheet.person) if sheet else None,
        badges=[room.kit.numbers[uid] for uid in held if uid in room.kit.numbers],
        box_size=size,
        lines=lines,
        levels=range(level + 1, level + 1 + boxes),
        beaten=[it.label if it else "\N{BLACK STAR}" for it in game.box_of(sheet)] if sheet else [],
        counts=counts(game.ruleset, sheet or Memory(), shared=False),
    )


class ClassRules(View):
    name: str
    chips: Hand
    powers: list[str]


class Rulebook(View):
    """The back of a sheet. ``left_out`` counts the rules that do not fit on it."""

    patch: int
    title: str
    basics: list[str]
    classes: list[ClassRules]
    others: list[str]
    repeats_count: bool
    fullness: float
    left_out: int


def rulebook(room: Room) -> Rulebook:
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
            klass = rule.who.klass if isinstance(rule, Clause) else None
            powers.get(klass or "", others).append(sentence)
    return Rulebook(
        patch=ruleset.number,
        title=patch_title(ruleset.title),
        basics=basics,
        classes=[
            ClassRules(name=it.name, chips=it.starting_chips, powers=powers[it.name])
            for it in ruleset.classes.values()
        ],
        others=others,
        repeats_count=bool(ruleset.settings.repeat_names),
        fullness=min(1, used / BACK_HOLDS),
        left_out=left_out,
    )


def real_badges(room: Room) -> list[tuple[str, int]]:
    """Each one's UID and number, by number."""
    real = (it for it in room.kit.numbers.items() if not is_virtual(it[0]))
    return sorted(real, key=lambda it: it[1])


class BadgeLabel(View):
    uid: str
    number: int
    name: str | None
    code: str


def badge_labels(room: Room, first: int, last: int | None) -> list[BadgeLabel]:
    game, names = room[Game], room.people.labels
    return [
        BadgeLabel(
            uid=uid,
            number=number,
            name=names.get(game.people.badges.get(uid, 0)),
            code=badge_code(uid),
        )
        for uid, number in real_badges(room)
        if first <= number and (last is None or number <= last)
    ]


class HowToDuel(View):
    """The card that lies on a table. ``leads`` are the colours for ahead, behind and even."""

    cues: dict[str, tuple[str, str]]
    leads: list[str]
    class_colors: list[str]
    timings: Timings
    powers: set[str]
    any_color: bool
    teams: bool


def how_to_duel(room: Room) -> HowToDuel:
    game = room[Game]
    ruleset = game.ruleset.at(room.clock.ms)
    return HowToDuel(
        cues=lights.CUES,
        leads=[lights.AHEAD, lights.BEHIND, lights.EVEN],
        class_colors=[klass.color for klass in ruleset.classes.values()],
        timings=game.timings,
        powers=set(_powers(ruleset)),
        any_color=bool(ruleset.settings.illusion_any_color),
        teams=ruleset.side_size > 1 or ruleset.raid is not None,
    )


def _powers(ruleset: Ruleset) -> Iterable[str]:
    effects = (sentence.effect for sentence in ruleset.sentences)
    return (it.power for it in effects if isinstance(it, Permission) and it.allowed)


class PlacedPlayer(views.Player):
    place: int


class PrintedStandings(View):
    phase: Phase
    patch: int
    head_count: int
    duels: int
    box_size: int
    players: list[PlacedPlayer]
    verdict: views.Verdict
    champions: dict[str, list[str]]
    ranked: list[str]
    shared: list[Count]


def standings(game: Game) -> PrintedStandings:
    verdict = views.verdict(game)
    players = [views.player(game, sheet.id) for sheet in views.ranked(game)]
    players.sort(key=lambda it: -it.level)  # A raid boss plays above the level on its sheet.
    marks = [(it.level, it.progress, it.wins) for it in players]
    return PrintedStandings(
        phase=game.phase,
        patch=game.ruleset.number,
        head_count=len(game.contenders),
        duels=game.duels_counted,
        box_size=game.ruleset.settings.box_size,
        players=[
            PlacedPlayer(**vars(it), place=marks.index(mark) + 1)
            for it, mark in zip(players, marks, strict=True)
        ],
        verdict=verdict,
        champions=views.champions(game, verdict),
        ranked=[name for name, it in game.ruleset.counters.items() if it.ranked],
        shared=counts(game.ruleset, game.triggers.room, shared=True),
    )
