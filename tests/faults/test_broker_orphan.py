"""The embedded broker, when its hub is killed while it starts."""

import json
import subprocess
import sys


def test_it_leaves_without_a_word():
    settings = json.dumps({"host": "127.0.0.1", "port": 0, "passwords": {}})
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [sys.executable, "-m", "hub.core.tables.mqtt.broker_process"]
    with subprocess.Popen(command, text=True, **pipes) as broker:
        broker.stdout.close()
        print(settings, file=broker.stdin)
        broker.stdin.close()
        assert (broker.stderr.read(), broker.wait()) == ("", 0)
