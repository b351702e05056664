from itertools import product
from random import Random

from hub.games.rulecraft.forecast.headline import CHANGES, headline
from hub.games.rulecraft.forecast.report import MEASURES, compare
from tests.games.rulecraft.forecast.rooms import forecast, scenario


def pairs(runs, shift, seed=0):
    rng = Random(seed)
    return [({"x": rng.gauss(5, 1)}, {"x": rng.gauss(5 + shift, 1)}) for _ in range(runs)]


def test_spread_is_the_median_and_the_10th_and_90th_percentiles():
    result = compare([({"x": n}, {"x": n + 2}) for n in range(101)], "x")
    assert vars(result["without"]) == {"low": 10, "median": 50, "high": 90, "mean": 50}
    assert (result["difference"].mean, result["difference"].clear) == (2, True)


def test_noise_is_hardly_ever_called_a_difference():
    alarms = sum(compare(pairs(100, 0, seed), "x")["difference"].clear for seed in range(300))
    assert alarms <= 1


def test_a_real_difference_is_clear_but_not_from_a_few_runs():
    assert compare(pairs(100, 1), "x")["difference"].clear
    assert not compare(pairs(5, 10), "x")["difference"].clear


def headline_of(gap_shift, measure, shift):
    def row(name, shift):
        return {"measure": name, "class": "bard"} | compare(
            [({"x": 9}, {"x": 9 + shift})] * 20, "x"
        )

    return headline([row("gap", gap_shift), row(measure, shift)], 20)


def test_every_outcome_has_a_headline():
    others = [measure for measure, *_ in MEASURES[1:]]
    said = {
        it.code: str(it)
        for it in (headline_of(*case) for case in product((-1, 0, 1), others, (-1, 0, 1)))
    }
    assert said.keys() == {*CHANGES, "forecast_no_difference"}
    assert len({*said.values()}) == len(said)
    assert str(headline_of(-1.5, "win_rate", 7.4)) == (
        "The draft narrows the gap between the classes' top levels from about 9 to 7.5, "
        "and the win rate of the bard class rises from about 9% to 16%."
    )


def test_empty_classes_are_listed_with_or():
    given = scenario("new-class", players=2, minutes=1)
    said = forecast(given, runs=1)["assumptions"]
    assert any(it.startswith("Nobody is a thief yet") for it in said)
