"""The slides, worded from the rules in force and from how the room plays."""

from collections.abc import Iterator
from dataclasses import field, replace

from hub.core.room import Room
from hub.core.ways import Way
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.rules import wording
from hub.games.rulecraft.rules.blocks import Clause, PlayerClass, Rule, Setting
from hub.games.rulecraft.rules.ruleset import Ruleset
from hub.games.rulecraft.rules.stock import class_label
from hub.games.rulecraft.slides.example import Example, example
from hub.view import View
from hub.words import _, ngettext

WHOLE_S = 120
LETTERS_A_SECOND = 20  # No slide goes faster, so many rules take more than the two minutes.
PICTURE_LETTERS = 60  # What a title, or a picture of chips, costs to take in.
LETTERS_A_SLIDE = 330
LETTERS_A_BREAK = 20  # What the end of a line wastes.

_OF_BOXES = ("box_size", "repeat_names")
_OF_DUELS = ("max_bid", "level_cap", "ties_to_lower", "odd_chip_to_loser", "rematch_seconds")


class Slide(View):
    """The lines of ``steps`` are numbered."""

    title: str
    lines: list[str] = field(default_factory=list)
    steps: bool = False
    klass: PlayerClass | None = None
    example: Example | None = None
    seconds: float = 0


def deck(room: Room) -> list[Slide]:
    slides = [part for it in _subjects(room) for part in _split(it)]
    letters = [
        PICTURE_LETTERS * (4 if it.example else 1) + sum(map(len, it.lines)) for it in slides
    ]
    speed = min(LETTERS_A_SECOND, sum(letters) / WHOLE_S)
    return [replace(it, seconds=n / speed) for it, n in zip(slides, letters, strict=True)]


def _subjects(room: Room) -> Iterator[Slide]:
    """Every rule in force is on exactly one."""
    game, way = room[Game], _way(room)
    ruleset, names = game.ruleset.at(room.clock.ms), game.names
    ms_left = game.progress.ms_left(room.clock.ms)
    said: dict[tuple[str, str], list[str]] = {}
    for rule in ruleset.rules.values():
        if not isinstance(rule, PlayerClass):
            line = wording.describe(rule, ruleset, names)
            said.setdefault(_subject_of(rule, ruleset), []).append(line)
    of_duels, of_levels, of_clashes = wording.basics_by_subject(ruleset)

    yield Slide(title=_("How to win"), lines=_goal(ms_left))
    for name, klass in ruleset.classes.items():
        lines = said.get(("class", name)) or [_("No rule is for this class alone.")]
        yield Slide(title=class_label(name), klass=klass, lines=lines)
    yield Slide(title=_("Join in"), lines=_joining(way), steps=True)
    yield Slide(title=_("How to duel"), lines=_duelling(way), steps=True)
    yield Slide(title=_("Who wins a duel"), lines=[*of_duels, *said.get(("duels", ""), ())])
    if worked := example(ruleset, ms_left):
        yield Slide(title=_("For example"), example=worked)
    levels = [*said.get(("boxes", ""), ()), *of_levels, _level_prize(way)]
    yield Slide(title=_("Level up"), lines=levels)
    if more := [*said.get(("more", ""), ()), *of_clashes]:
        yield Slide(title=_("More rules"), lines=more)
    yield Slide(title=_("The rules will change"), lines=_complaining(way))


def _subject_of(rule: Rule, ruleset: Ruleset) -> tuple[str, str]:
    if isinstance(rule, Clause) and rule.who.klass in ruleset.classes:
        return "class", rule.who.klass or ""
    if isinstance(rule, Setting) and rule.name in (*_OF_BOXES, *_OF_DUELS):
        return "boxes" if rule.name in _OF_BOXES else "duels", ""
    return "more", ""


def _split(slide: Slide) -> Iterator[Slide]:
    pages: list[list[str]] = [[]]
    for line in slide.lines:
        letters = sum(len(it) + LETTERS_A_BREAK for it in (*pages[-1], line))
        if pages[-1] and letters > LETTERS_A_SLIDE and not slide.steps:
            pages.append([])
        pages[-1].append(line)
    return (replace(slide, lines=it) for it in pages)


def _way(room: Room) -> Way:
    """A game keeps its chips even if the room has since answered otherwise."""
    if room[Game].progress.chips == "virtual":
        return "paper" if room.kit.way == "paper" else "phones"
    if room.kit.way in ("paper", "tables"):
        return room.kit.way
    return "tables" if room.kit.way is None and room.stations else "phones-and-chips"


def _goal(ms_left: int) -> list[str]:
    return [
        _("Duel each other with chips. Wins raise your level."),
        ngettext(
            "The bell rings in %(num)s minute. The highest level in each class wins.",
            "The bell rings in %(num)s minutes. The highest level in each class wins.",
            max(1, round(ms_left / 60_000)),
        ),
        _("The moderators win if the classes end up even."),
    ]


def _joining(way: Way) -> list[str]:
    scan, choose = _("Scan the code with your phone."), _("Give your name, and pick a class.")
    return {
        "phones": [scan, choose, _("Your chips are on your phone. Keep the page open.")],
        "phones-and-chips": [scan, choose, _("Collect the chips that your class starts with.")],
        "paper": [
            _("Give a moderator your name, and pick a class."),
            _("Collect your sheet, and the chips that your class starts with."),
        ],
        "tables": [
            _("Pick a class. Take its bag of chips, and a badge."),
            _("Tap your badge on a free tray, and feed in the whole bag."),
            _("Take your chips back, and give a moderator your name."),
        ],
    }[way]


def _duelling(way: Way) -> list[str]:
    challenge = _("Challenge someone on your phone.")
    return {
        "phones": [
            challenge,
            _("Each of you bids chips in secret."),
            _("Both bids show, and the higher score wins."),
            _("The winner picks chips from the pool. The hub moves them."),
        ],
        "phones-and-chips": [
            challenge,
            _("Hide chips in your fist, and enter that bid in secret."),
            _("Both bids show, and the higher score wins."),
            _("Share out the real chips as your phones say."),
        ],
        "paper": [
            _("Challenge someone. Each of you hides chips in a fist."),
            _("Open your fists together. The higher score wins."),
            _("Share out the chips."),
            _("Tell a moderator both bids."),
        ],
        "tables": [
            _("Each of you taps a badge on one tray of a table."),
            _("Choose your chips in secret, then put them in together."),
            _("Read the light: green wins, red loses, yellow is a tie."),
            _("Share out the chips, and clear the trays."),
        ],
    }[way]


def _level_prize(way: Way) -> str:
    if way == "phones":
        return _("Each level earns you a chip.")
    return _("Each level earns a chip and a sticker.")


def _complaining(way: Way) -> list[str]:
    by_phone = way in ("phones", "phones-and-chips")
    return [
        _("Is it unfair? Tap Complain on your phone, and vote for what others say.")
        if by_phone
        else _("Is it unfair? Complain to a moderator."),
        _("The moderators answer with patches to the rules."),
        _("A patch freezes play. Finish your duel, and read this screen."),
    ]
