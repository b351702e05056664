import pickle
import subprocess
import sys

from tests.support.programs import PATIENCE_S


def test_a_worker_that_fails_says_why_and_exits():
    command = [sys.executable, "-m", "hub.games.rulecraft.forecast.worker"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE) as worker:
        pickle.dump(("no scenario", 0), worker.stdin)
        worker.stdin.flush()
        assert worker.wait(PATIENCE_S) == 1
        assert b"AttributeError" in worker.stderr.read()
