"""Commands under a locale that lacks some of what they print."""

import subprocess

from tests.support import processes
from tests.support.processes import ENVIRONMENT, HubProcess
from tests.support.programs import our_command

NO_LOCALE = {"LC_ALL": "C", "PYTHONUTF8": "0"}
# What a file or a pipe gets on a western Windows, and on an old Unix.
CODE_PAGES = {name: {"PYTHONIOENCODING": name} for name in ("cp1252", "koi8-r")}


def printed(locale, command, *arguments):
    done = subprocess.run(
        [our_command(command), *map(str, arguments)], env=ENVIRONMENT | locale, capture_output=True
    )
    assert b"Traceback" not in done.stderr, done.stderr.decode(errors="replace")
    return done.stdout


def test_a_forecast_prints_its_margins_with_no_locale(tmp_path):
    changes = tmp_path / "changes.json"
    changes.write_text('[{"template": "max-bid", "value": 1}]')
    size = ("--players", 12, "--minutes", 20, "--runs", 30)
    assert " ± ".encode() in printed(NO_LOCALE, "rulecraft", "forecast", changes, *size)


def test_the_card_games_odds_are_printed_where_a_sign_is_missing():
    arguments = ("wiki", "simulate", "--players", 4, "--games", 2, "--summary")
    assert rb" \xb1 " in printed(CODE_PAGES["koi8-r"], "rulecraft", *arguments)


def test_the_hub_names_a_folder_that_the_code_page_cannot(tmp_path, monkeypatch):
    folder = tmp_path / "教室"
    folder.mkdir()
    monkeypatch.setattr(processes, "ENVIRONMENT", ENVIRONMENT | CODE_PAGES["cp1252"])
    with HubProcess(folder) as hub:
        assert r"\u6559\u5ba4" in hub.output
    listed = printed(CODE_PAGES["cp1252"], "rulecraft", "restore", "--list", "--data", folder)
    assert rb"\u6559\u5ba4" in listed
