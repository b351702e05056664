from random import Random

from hub.games.rulecraft.forecast.report import compare


def pairs(runs, shift, seed=0):
    rng = Random(seed)
    return [({"x": rng.gauss(5, 1)}, {"x": rng.gauss(5 + shift, 1)}) for _ in range(runs)]


def test_spread_is_the_median_and_the_10th_and_90th_percentiles():
    result = compare([({"x": n}, {"x": n + 2}) for n in range(101)], "x")
    assert result["without"] == {"low": 10, "median": 50, "high": 90, "mean": 50}
    assert (result["difference"]["mean"], result["difference"]["clear"]) == (2, True)


def test_noise_is_hardly_ever_called_a_difference():
    alarms = sum(compare(pairs(100, 0, seed), "x")["difference"]["clear"] for seed in range(300))
    assert alarms <= 1


def test_a_real_difference_is_clear_but_not_from_a_few_runs():
    assert compare(pairs(100, 1), "x")["difference"]["clear"]
    assert not compare(pairs(5, 10), "x")["difference"]["clear"]
