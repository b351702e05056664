"""The steps that lead each way of playing to its start, with the checks that belong to each."""

from dataclasses import dataclass

from hub.core.ways import Way
from hub.games.rulecraft.readiness.checks import Check, Problem, Readiness

# Their words are in ready/steps.html.
STEPS: dict[Way, tuple[str, ...]] = {
    "phones": ("projector", "join", "explain"),
    "phones-and-chips": ("bags", "projector", "join", "explain"),
    "paper": ("list", "sheets", "bags", "projector", "explain"),
    "tables": ("tables", "kit", "bags", "cards", "projector", "check-in", "explain"),
}
_PEOPLE = ("players", "expected", "equipped", "phones")
CHECKS = {
    "tables": ("broker", "tables", "virtual", "lent", "offline", "twin", "outbox", "reader"),
    "kit": ("missing", "chips", "badges", "referee"),
    "check-in": _PEOPLE,
    "join": _PEOPLE,
    "list": _PEOPLE,
}


@dataclass(frozen=True)
class Step:
    """One that the hub cannot see done, such as filling bags, has no checks."""

    name: str
    problems: list[Problem]
    passed: list[Check]

    @property
    def is_done(self) -> bool:
        return bool(self.passed) and not self.problems


def steps(way: Way, found: Readiness) -> list[Step]:
    """A check that is no step's own, such as the disk's, goes with the first."""
    names = STEPS[way]
    places = {check: name for name in names for check in CHECKS.get(name, (name,))}
    return [
        Step(
            name,
            [it for it in found.problems if places.get(it.check, names[0]) == name],
            [it for it in found.passed if places.get(it.check, names[0]) == name],
        )
        for name in names
    ]
