"""``rulecraft wiki simulate``."""

import json
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from click.testing import CliRunner

from hub.cli.group import rulecraft
from hub.games.wiki.bots import choices, simulation
from hub.games.wiki.rules.cards import CARDS, CAST
from hub.games.wiki.rules.settings import Settings
from tests.games.wiki.tables import SIZES


def simulate(options):
    return CliRunner().invoke(rulecraft, ["wiki", "simulate", *options.split()])


def games(options):
    result = simulate(options)
    assert result.exit_code == 0, result.output
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.mark.parametrize("players", SIZES)
def test_each_line_is_a_game_whose_winner_follows_from_who_went_out(players):
    found = games(f"--players {players} --games 10 --seed 1")
    assert len(found) == 10
    for game in found:
        assert list(game) == ["roles", "eliminated", "winner", "played"]
        assert Counter(game["roles"]) == Counter(CAST[:players])
        left = [it for seat, it in enumerate(game["roles"]) if seat not in game["eliminated"]]
        assert len(left) + len(game["eliminated"]) == players
        if game["winner"] == "founder":
            assert set(left) - {"admin"} == {"founder"}
        else:
            assert game["roles"][game["eliminated"][-1]] == "founder"
            assert (left == ["rogue"]) == (game["winner"] == "rogue")
    assert all(any(game["played"][card] for game in found) for card in CARDS)


def test_a_seed_repeats_its_games_and_each_option_changes_them():
    first = games("--games 4 --seed 7")
    assert games("--games 5 --seed 7")[:4] == first
    for options in ("--seed -7", "--rescue", "--whole-table-war", "--deck rfa 7"):
        assert games(f"--games 4 --seed 7 {options}") != first


def test_answers_and_both_blocks_at_the_cabal_are_counted_but_not_discards():
    counted, seen = Counter(), set()

    def counting(sight, grudges, rng):
        move = choices.decide(sight, grudges, rng)
        seen.add(move.kind)
        if move.kind == "play":
            counted[move.card] += 1
        if move.card == "block" and move.target is not None:
            cabal = ["cabal_member" in sight.seats[it].in_play for it in (sight.turn, move.target)]
            if cabal == [False, True]:
                counted["block"] += 1
                seen.add("two blocks")
        return move

    for result in simulation.play_games(5, 5, 0, Settings(), dict.fromkeys(CAST, counting)):
        assert Counter(result.played) == counted
        counted.clear()
    assert {"discard", "two blocks"} <= seen


def test_a_card_can_be_left_out():
    for game in games("--games 3 --deck unblock 0 --deck rfa 0"):
        assert game["played"]["unblock"] == game["played"]["rfa"] == 0


def test_the_summary_gives_the_rates_of_the_same_games():
    wins = Counter(game["winner"] for game in games("--players 4 --games 10"))
    lines = simulate("--players 4 --games 10 --summary").stdout.splitlines()
    assert lines[0].startswith("10 games of 4 bots")
    for line, side in zip(lines[1:4], ["founder", "vandals", "rogue"], strict=True):
        assert f" {wins[side] * 10}.0% ± " in line


@pytest.mark.parametrize(("wins", "played", "margin"), [(500, 1000, 0.0309), (0, 10, 0.2775)])
def test_margins_are_wilson_intervals(wins, played, margin):
    assert simulation.margin(wins, played) == pytest.approx(margin, abs=1e-4)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("--players 3", "4<=x<=7"),
        ("--players 8", "4<=x<=7"),
        ("--games 0", "x>=1"),
        ("--seed x", "not a valid integer"),
        ("--deck bang 3", "is not one of 'block'"),
        ("--deck rfa -1", "give it 0 or more"),
        ("--deck block 500", "555 cards"),
    ],
)
def test_bad_options_are_refused_before_any_game(options, reason):
    result = simulate(options)
    assert (bool(result.exit_code), result.stdout) == (True, "")
    assert reason in result.stderr


def test_a_deck_that_lets_nobody_win_is_given_up(monkeypatch):
    monkeypatch.setattr(simulation, "MOST_MOVES", 1000)
    others = " ".join(f"--deck {card} 0" for card in CARDS)
    result = simulate(f"{others} --deck block 10 --deck unblock 190")
    assert result.exit_code == 1
    assert "still going after 1,000 moves; give the deck more blocks" in result.stderr


def test_a_closed_pipe_ends_it_quietly():
    command = [Path(sys.executable).with_name("rulecraft"), "wiki", "simulate", "--games=100000"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert json.loads(process.stdout.readline())["winner"]
        process.stdout.close()
        assert process.stderr.read() == b""
