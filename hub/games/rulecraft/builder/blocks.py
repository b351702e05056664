"""The forms of the small blocks. What gives a rule its key cannot change once it has one."""

from dataclasses import replace

from hub.games.rulecraft.builder.controls import (
    Part,
    Slot,
    checkbox,
    choice,
    color,
    more,
    number,
    text,
    wide,
)
from hub.games.rulecraft.patching.catalogue import TEMPLATES
from hub.games.rulecraft.rules.blocks import (
    Counter,
    DeskAction,
    DeskJob,
    HouseRule,
    PlayerClass,
    Setting,
    Teams,
)
from hub.games.rulecraft.rules.checks import MAX_HOUSE_RULE
from hub.games.rulecraft.rules.settings import DIALS
from hub.words import _, pgettext

# Each setting begins at the number that its template has.
_USUAL = {
    rule.name: rule
    for template in TEMPLATES.values()
    for rule in template.rules().values()
    if isinstance(rule, Setting)
}


def counter_form(slot: Slot[Counter], has_key: bool = False) -> list[Part]:
    it = slot.value

    def of_kind(kind: str) -> Counter:
        shared = kind == "shared"
        return replace(it, shared=shared, item=kind == "item", ranked=it.ranked and not shared)

    kinds = {
        "own": _("A number that each player has"),
        "item": _("An item to play with a bid"),
        "shared": _("One for the room, like a jackpot"),
    }
    kind = slot.derived("kind", "shared" if it.shared else "item" if it.item else "own", of_kind)
    rarer = [
        number(slot["start"], _("Starts at")),
        number(slot["max"], _("At most"), 1, _("No limit")),
        *([] if it.shared else [checkbox(slot["ranked"], _("Rank it on the projector"))]),
    ]
    return [
        *([] if has_key else [text(slot["name"], _("The counter's name"), 24)]),
        wide(choice(kind, _("It is"), kinds)),
        more(
            f"{slot.name}.more",
            _("Start, limit and ranking"),
            *rarer,
            in_use=it.start or it.max or it.ranked,
        ),
    ]


def setting_form(slot: Slot[Setting], has_key: bool) -> list[Part]:
    name = slot.value.name
    dials = {key: _(it.label) for key, it in DIALS.items() if not has_key or key == name}
    which = slot.derived("name", name, _USUAL.__getitem__)
    parts: list[Part] = [wide(choice(which, _("Setting"), dials))]
    if name in DIALS and (least := DIALS[name].minimum) is not None:
        parts.append(number(slot["value"], _("Number"), least))
    return parts


def desk_form(slot: Slot[DeskAction], has_key: bool) -> list[Part]:
    job = slot.value.job
    jobs: dict[DeskJob, str] = {
        "refill": _("Refill a player with no chips"),
        "class-change": _("Change a player's class"),
        "trade": _("Record trades"),
    }
    which = slot.derived("job", job, lambda it: DeskAction(it, 3 if it == "refill" else 1))
    parts: list[Part] = [
        wide(choice(which, _("The desk may"), {job: jobs[job]} if has_key else jobs))
    ]
    if job == "refill":
        parts.append(number(slot["value"], _("Chips"), 1))
    elif job == "class-change":
        parts.append(number(slot["value"], _("Times for each player")))
    return parts


def teams_form(slot: Slot[Teams], has_key: bool) -> list[Part]:
    it = slot.value
    parts: list[Part] = [wide(number(slot["size"], _("Most players in a team"), 1))]
    if it.boss_level is None or it.solo:
        parts.append(checkbox(slot["solo"], _("They are guilds, whose members duel singly")))
    if it.boss_level is not None or not (has_key or it.solo):
        blank = None if has_key else _("No boss: ordinary teams")
        parts.append(wide(number(slot["boss_level"], _("A raid boss's level"), 1, blank)))
    return parts


def class_form(slot: Slot[PlayerClass]) -> list[Part]:
    chips = slot["starting_chips"]
    return [
        color(slot["color"], pgettext("lamp", "Light")),
        number(chips["red"], _("Starting reds")),
        number(chips["white"], _("Starting whites")),
        number(chips["blue"], _("Starting blues")),
    ]


def house_form(slot: Slot[HouseRule]) -> list[Part]:
    return [text(slot["text"], _("The rule, in your own words"), MAX_HOUSE_RULE)]
