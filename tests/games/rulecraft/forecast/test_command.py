import json
import signal
import subprocess

import psutil
import pytest
from click.testing import CliRunner

from hub.cli.forecast import forecast
from tests.games.rulecraft.forecast.rooms import row
from tests.support.programs import PATIENCE_S, our_command, wait_for

SMALL = ["--players", "6", "--minutes", "5", "--runs", "3"]


def run(raw, *arguments):
    return CliRunner().invoke(forecast, ["-", *map(str, arguments)], input=raw)


def test_a_list_and_a_patch_body_give_the_same_report():
    changes = [{"template": "max-bid", "value": 1}]
    listed = run(json.dumps(changes), *SMALL)
    body = run(json.dumps({"title": "T", "changes": changes}).encode("utf-16"), *SMALL)
    assert "Top level: thief" in listed.output
    assert (body.exit_code, body.output) == (0, listed.output)


def test_it_reads_a_running_game_and_writes_nothing(hub, tmp_path, ana, bo):
    hub.beat(ana, bo)
    hub.wait(3000)
    before = hub.log.counters(), hub.everything()
    report = json.loads(run("[]", "--data", tmp_path, "--runs", 1, "--json").output)
    assert "for 10 minutes" in report["assumptions"][0]
    assert row(report, "class_size", "wizard")["with"]["mean"] == 0
    assert (hub.log.counters(), hub.everything()) == before


@pytest.mark.parametrize(
    ("raw", "fault"),
    [
        ("[{", "not JSON at line 1"),
        ("7", "wrong at its top"),
        ('[{"template": "refill", "vaule": 9}]', "changes.0.vaule"),
        ('[{"template": "refil"}]', "no template 'refil'"),
    ],
)
def test_a_bad_file_names_its_fault(raw, fault):
    result = run(raw)
    assert result.exit_code == 1
    assert fault in result.output


def test_a_folder_without_a_game_is_refused_and_left_empty(tmp_path):
    assert "Cannot read a game" in run("[]", "--data", tmp_path).output
    assert list(tmp_path.iterdir()) == []


def test_ctrl_c_leaves_no_worker_and_no_traceback(tmp_path):
    (changes := tmp_path / "changes.json").write_text('[{"template": "refill"}]')
    command = [our_command("rulecraft"), "forecast", changes, "--runs", "10000"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            workers = wait_for(psutil.Process(process.pid).children, "a worker")
            wait_for(lambda: workers[0].num_threads() > 1, "it to have its job")
        finally:
            process.send_signal(signal.SIGINT)
        assert process.communicate(timeout=PATIENCE_S)[1].strip() == "Aborted!"
    assert not any(worker.is_running() for worker in workers)
