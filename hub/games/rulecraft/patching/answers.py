"""A patch answers a complaint only until it is taken back, by a roll back or by any other patch."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence

from hub.games.rulecraft.feedback.complaints import Complaint
from hub.games.rulecraft.rules.ruleset import Ruleset


def reconsider(
    complaints: Iterable[Complaint], rulesets: Sequence[Ruleset], published_ms: Sequence[int]
) -> None:
    """Reopens those whose patch has gone, and closes them again if it has come back."""
    for it in complaints:
        number = it.patch or (it.former_patch if it.draft is None else None)
        if number is None:
            continue
        if _is_taken_back(number, rulesets, published_ms):
            it.draft, it.patch, it.former_patch = None, None, number
        else:
            it.patch, it.former_patch = number, None


def _is_taken_back(number: int, rulesets: Sequence[Ruleset], published_ms: Sequence[int]) -> bool:
    """Each of its changes has gone, or is back at an earlier value. One that was tuned stands."""
    before, after = rulesets[number - 1].at(published_ms[number]), rulesets[number]

    def has_gone(key: str) -> bool:
        if key in after.deadlines:  # It stands if it was left to run its time.
            now = rulesets[bisect_left(published_ms, after.deadlines[key]) - 1].rules.get(key)
        else:
            now = rulesets[-1].lasting.get(key)
        earlier = [None, *(it.rules.get(key) for it in rulesets[:number])]
        return now != after.rules.get(key) and now in earlier

    changed = [k for k in before.rules | after.rules if before.rules.get(k) != after.rules.get(k)]
    return bool(changed) and all(map(has_gone, changed))
