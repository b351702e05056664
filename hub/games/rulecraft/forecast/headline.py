"""A report in one sentence: what the draft does to the gap, and its surest other effect."""

from hub.games.rulecraft.forecast.events import Row
from hub.messages import Message, Phrase, Value

FEWEST_RUNS = 20

TOO_FEW_RUNS = Phrase(
    "forecast_too_few_runs",
    "Too few runs yet to tell a change from luck; without the draft the gap is about %(gap)g.",
)
NO_DIFFERENCE = Phrase(
    "forecast_no_difference",
    "The draft makes no clear difference: the classes' top levels end about %(gap)g apart.",
)


def headline(rows: list[Row], runs: int) -> Message:
    """The first row is the gap's."""
    gap, *others = rows
    assert gap["without"]
    values: dict[str, Value] = {"gap": gap["without"].mean}
    if runs < FEWEST_RUNS:
        return TOO_FEW_RUNS(**values)
    trend = "steady"
    if (change := gap["difference"]) and change.clear:
        trend = "narrows" if change.mean < 0 else "widens"
        values["gap"], values["new_gap"] = _means(gap)
    clear = [(row, it) for row in others if (it := row["difference"]) and it.clear]
    if not clear:
        return (NO_DIFFERENCE if trend == "steady" else CHANGES[f"forecast_{trend}"])(**values)
    surest, change = max(clear, key=lambda it: abs(it[1].mean) / (it[1].margin + 0.1))
    values["old"], values["new"] = _means(surest)
    if surest["class"]:
        values["klass"] = surest["class"]
    way = "falls" if change.mean < 0 else "rises"
    return CHANGES[f"forecast_{trend}_{surest['measure']}_{way}"](**values)


def _means(row: Row) -> tuple[float, float]:
    """Without the draft and with it, in whole numbers if they are far apart."""
    assert row["without"]
    assert row["with"]
    before, after = row["without"].mean, row["with"].mean
    digits = 0 if abs(after - before) >= 5 else 1
    return round(before, digits), round(after, digits)


# Each case is written out, since another language may order or inflect its clauses otherwise.
_CHANGES = [
    Phrase(
        "forecast_narrows",
        "The draft narrows the gap between the classes' top levels from about %(gap)g to "
        "%(new_gap)g.",
    ),
    Phrase(
        "forecast_widens",
        "The draft widens the gap between the classes' top levels from about %(gap)g to "
        "%(new_gap)g.",
    ),
    Phrase(
        "forecast_narrows_top_level_rises",
        "The draft narrows the gap between the classes' top levels from about %(gap)g to "
        "%(new_gap)g, and the top level of the %(klass)s class rises from about %(old)g to "
        "%(new)g.",
    ),
    Phrase(
        "forecast_narrows_top_level_falls",
        "The draft narrows the gap between the classes' top levels from about %(gap)g to "
        "%(new_gap)g, and the top level of the %(klass)s class falls from about %(old)g to "
        "%(new)g.",
    ),
    Phrase(
        "forecast_narrows_win_rate_rises",
        "The draft narrows the gap between the classes' top levels from about %(gap)g to "
        "%(new_gap)g, and the win rate of the %(klass)s class rises from about %(old)g%% to "
        "%(new)g%%.",
    ),
    Phrase(
        "forecast_narrows_win_rate_falls",
        "The draft narrows the gap between the classes' top levels from about %(gap)g to "
        "%(new_gap)g, and the win rate of the %(klass)s class falls from about %(old)g%% to "
        "%(new)g%%.",
    ),
    Phrase(
        "forecast_narrows_out_of_chips_rises",
        "The draft narrows the gap between the classes' top levels from about %(gap)g to "
        "%(new_gap)g, and the number of players out of chips rises from about %(old)g to %(new)g.",
    ),
    Phrase(
        "forecast_narrows_out_of_chips_falls",
        "The draft narrows the gap between the classes' top levels from about %(gap)g to "
        "%(new_gap)g, and the number of players out of chips falls from about %(old)g to %(new)g.",
    ),
    Phrase(
        "forecast_narrows_moderators_win_rises",
        "The draft narrows the gap between the classes' top levels from about %(gap)g to "
        "%(new_gap)g, and the chance that the moderators win rises from about %(old)g%% to "
        "%(new)g%%.",
    ),
    Phrase(
        "forecast_narrows_moderators_win_falls",
        "The draft narrows the gap between the classes' top levels from about %(gap)g to "
        "%(new_gap)g, and the chance that the moderators win falls from about %(old)g%% to "
        "%(new)g%%.",
    ),
    Phrase(
        "forecast_narrows_class_size_rises",
        "The draft narrows the gap between the classes' top levels from about %(gap)g to "
        "%(new_gap)g, and the size of the %(klass)s class rises from about %(old)g to %(new)g.",
    ),
    Phrase(
        "forecast_narrows_class_size_falls",
        "The draft narrows the gap between the classes' top levels from about %(gap)g to "
        "%(new_gap)g, and the size of the %(klass)s class falls from about %(old)g to %(new)g.",
    ),
    Phrase(
        "forecast_narrows_duels_rises",
        "The draft narrows the gap between the classes' top levels from about %(gap)g to "
        "%(new_gap)g, and the number of duels to come rises from about %(old)g to %(new)g.",
    ),
    Phrase(
        "forecast_narrows_duels_falls",
        "The draft narrows the gap between the classes' top levels from about %(gap)g to "
        "%(new_gap)g, and the number of duels to come falls from about %(old)g to %(new)g.",
    ),
    Phrase(
        "forecast_widens_top_level_rises",
        "The draft widens the gap between the classes' top levels from about %(gap)g to "
        "%(new_gap)g, and the top level of the %(klass)s class rises from about %(old)g to "
        "%(new)g.",
    ),
    Phrase(
        "forecast_widens_top_level_falls",
        "The draft widens the gap between the classes' top levels from about %(gap)g to "
        "%(new_gap)g, and the top level of the %(klass)s class falls from about %(old)g to "
        "%(new)g.",
    ),
    Phrase(
        "forecast_widens_win_rate_rises",
        "The draft widens the gap between the classes' top levels from about %(gap)g to "
        "%(new_gap)g, and the win rate of the %(klass)s class rises from about %(old)g%% to "
        "%(new)g%%.",
    ),
    Phrase(
        "forecast_widens_win_rate_falls",
        "The draft widens the gap between the classes' top levels from about %(gap)g to "
        "%(new_gap)g, and the win rate of the %(klass)s class falls from about %(old)g%% to "
        "%(new)g%%.",
    ),
    Phrase(
        "forecast_widens_out_of_chips_rises",
        "The draft widens the gap between the classes' top levels from about %(gap)g to "
        "%(new_gap)g, and the number of players out of chips rises from about %(old)g to %(new)g.",
    ),
    Phrase(
        "forecast_widens_out_of_chips_falls",
        "The draft widens the gap between the classes' top levels from about %(gap)g to "
        "%(new_gap)g, and the number of players out of chips falls from about %(old)g to %(new)g.",
    ),
    Phrase(
        "forecast_widens_moderators_win_rises",
        "The draft widens the gap between the classes' top levels from about %(gap)g to "
        "%(new_gap)g, and the chance that the moderators win rises from about %(old)g%% to "
        "%(new)g%%.",
    ),
    Phrase(
        "forecast_widens_moderators_win_falls",
        "The draft widens the gap between the classes' top levels from about %(gap)g to "
        "%(new_gap)g, and the chance that the moderators win falls from about %(old)g%% to "
        "%(new)g%%.",
    ),
    Phrase(
        "forecast_widens_class_size_rises",
        "The draft widens the gap between the classes' top levels from about %(gap)g to "
        "%(new_gap)g, and the size of the %(klass)s class rises from about %(old)g to %(new)g.",
    ),
    Phrase(
        "forecast_widens_class_size_falls",
        "The draft widens the gap between the classes' top levels from about %(gap)g to "
        "%(new_gap)g, and the size of the %(klass)s class falls from about %(old)g to %(new)g.",
    ),
    Phrase(
        "forecast_widens_duels_rises",
        "The draft widens the gap between the classes' top levels from about %(gap)g to "
        "%(new_gap)g, and the number of duels to come rises from about %(old)g to %(new)g.",
    ),
    Phrase(
        "forecast_widens_duels_falls",
        "The draft widens the gap between the classes' top levels from about %(gap)g to "
        "%(new_gap)g, and the number of duels to come falls from about %(old)g to %(new)g.",
    ),
    Phrase(
        "forecast_steady_top_level_rises",
        "The gap between the classes' top levels (about %(gap)g) shows no clear change, but the "
        "top level of the %(klass)s class rises from about %(old)g to %(new)g.",
    ),
    Phrase(
        "forecast_steady_top_level_falls",
        "The gap between the classes' top levels (about %(gap)g) shows no clear change, but the "
        "top level of the %(klass)s class falls from about %(old)g to %(new)g.",
    ),
    Phrase(
        "forecast_steady_win_rate_rises",
        "The gap between the classes' top levels (about %(gap)g) shows no clear change, but the "
        "win rate of the %(klass)s class rises from about %(old)g%% to %(new)g%%.",
    ),
    Phrase(
        "forecast_steady_win_rate_falls",
        "The gap between the classes' top levels (about %(gap)g) shows no clear change, but the "
        "win rate of the %(klass)s class falls from about %(old)g%% to %(new)g%%.",
    ),
    Phrase(
        "forecast_steady_out_of_chips_rises",
        "The gap between the classes' top levels (about %(gap)g) shows no clear change, but the "
        "number of players out of chips rises from about %(old)g to %(new)g.",
    ),
    Phrase(
        "forecast_steady_out_of_chips_falls",
        "The gap between the classes' top levels (about %(gap)g) shows no clear change, but the "
        "number of players out of chips falls from about %(old)g to %(new)g.",
    ),
    Phrase(
        "forecast_steady_moderators_win_rises",
        "The gap between the classes' top levels (about %(gap)g) shows no clear change, but the "
        "chance that the moderators win rises from about %(old)g%% to %(new)g%%.",
    ),
    Phrase(
        "forecast_steady_moderators_win_falls",
        "The gap between the classes' top levels (about %(gap)g) shows no clear change, but the "
        "chance that the moderators win falls from about %(old)g%% to %(new)g%%.",
    ),
    Phrase(
        "forecast_steady_class_size_rises",
        "The gap between the classes' top levels (about %(gap)g) shows no clear change, but the "
        "size of the %(klass)s class rises from about %(old)g to %(new)g.",
    ),
    Phrase(
        "forecast_steady_class_size_falls",
        "The gap between the classes' top levels (about %(gap)g) shows no clear change, but the "
        "size of the %(klass)s class falls from about %(old)g to %(new)g.",
    ),
    Phrase(
        "forecast_steady_duels_rises",
        "The gap between the classes' top levels (about %(gap)g) shows no clear change, but the "
        "number of duels to come rises from about %(old)g to %(new)g.",
    ),
    Phrase(
        "forecast_steady_duels_falls",
        "The gap between the classes' top levels (about %(gap)g) shows no clear change, but the "
        "number of duels to come falls from about %(old)g to %(new)g.",
    ),
]
CHANGES = {it.code: it for it in _CHANGES}
