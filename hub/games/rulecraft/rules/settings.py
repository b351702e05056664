"""The numbers and switches of the game, each with its limits and its sentence."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from hub.games.rulecraft.rules.stock import RAGE, rule_name
from hub.words import N_, _, listed, ngettext


@dataclass(frozen=True, slots=True)
class Settings:
    """The values where no ``Setting`` in force says otherwise. None is no limit."""

    box_size: int = 5
    repeat_names: int = 0
    max_bid: int | None = None
    rage_cap: int | None = None
    level_cap: int | None = None
    illusion_cap: int | None = None
    illusion_any_color: int = 0
    pickpocket_take: int = 2
    pickpocket_wins: int = 0
    rematch_seconds: int = 0
    ties_to_lower: int = 0
    odd_chip_to_loser: int = 0
    team_loot: int = 0
    rage_cooldown: int = 0


@dataclass(frozen=True)
class Dial:
    """``label`` is shown by ``_``. ``minimum`` is None for a switch, which a repeal turns off."""

    label: str
    minimum: int | None
    sentence: Callable[[int], str]


def _switch(label: str, sentence: str) -> Dial:
    return Dial(label, None, lambda n: _(sentence))


def rage_cap_sentence(most: int, names: Collection[str] = ()) -> str:
    """``names`` are what the rules in force call Rage."""
    rage = listed(map(rule_name, names or [RAGE]), "or")
    return _("%(rage)s adds at most %(most)s to a round's score.", rage=rage, most=most)


def rage_cooldown_sentence(seconds: int, names: Collection[str] = ()) -> str:
    return ngettext(
        "%(rage)s works for a player at most once in %(num)s second.",
        "%(rage)s works for a player at most once in %(num)s seconds.",
        seconds,
        rage=listed(map(rule_name, names or [RAGE]), "or"),
    )


DIALS = {
    "box_size": Dial(
        N_("Names in a box"),
        1,
        lambda n: ngettext(
            "A box holds %(num)s name; a full box gives a level.",
            "A box holds %(num)s names; a full box gives a level.",
            n,
        ),
    ),
    "repeat_names": _switch(N_("Repeated names count"), N_("Repeated names fill the box too.")),
    "max_bid": Dial(
        N_("Largest bid"),
        1,
        lambda n: ngettext(
            "A bid holds at most %(num)s chip, before illusions.",
            "A bid holds at most %(num)s chips, before illusions.",
            n,
        ),
    ),
    "rage_cap": Dial(N_("Most from Rage"), 0, rage_cap_sentence),
    "rage_cooldown": Dial(N_("Seconds between Rages"), 1, rage_cooldown_sentence),
    "level_cap": Dial(
        N_("Most from level"), 0, lambda n: _("Level adds at most %(most)s to a score.", most=n)
    ),
    "illusion_cap": Dial(
        N_("Largest illusion"),
        0,
        lambda n: ngettext(
            "An illusion moves at most %(num)s chip, and never more than the level.",
            "An illusion moves at most %(num)s chips, and never more than the level.",
            n,
        ),
    ),
    "illusion_any_color": _switch(
        N_("Illusions in any colour"), N_("An illusion may use any colour.")
    ),
    "pickpocket_take": Dial(
        N_("A pickpocket's take"),
        0,
        lambda n: ngettext(
            "A pickpocket takes up to %(num)s chip.", "A pickpocket takes up to %(num)s chips.", n
        ),
    ),
    "pickpocket_wins": _switch(
        N_("Pickpockets earn wins"),
        N_("A pickpocket who takes a chip is credited with a win over the duel's winner."),
    ),
    "rematch_seconds": Dial(
        N_("Seconds before a rematch"),
        0,
        lambda n: ngettext(
            "The same two players must wait %(num)s second to duel again.",
            "The same two players must wait %(num)s seconds to duel again.",
            n,
        ),
    ),
    "ties_to_lower": _switch(N_("Ties go to the lower level"), N_("The lower level wins a tie.")),
    "odd_chip_to_loser": _switch(
        N_("The loser gets the larger pile"),
        N_("The winner takes one chip, and the loser the larger half of the rest."),
    ),
    "team_loot": _switch(
        N_("Teams split their loot"),
        N_("A team's loot is split evenly, with odd chips to its lowest level."),
    ),
}
