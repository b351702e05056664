"""``rulecraft hub`` opens a browser for a person at its terminal, and for nobody else."""

import os
import re
import signal
import subprocess
import sys
import urllib.request
from types import SimpleNamespace

import pytest

from hub.cli.browser import is_at_desktop
from tests.support.processes import ENVIRONMENT
from tests.support.programs import PATIENCE_S, our_command, wait_for

TERMINAL, PIPE = (SimpleNamespace(isatty=lambda it=it: it) for it in (True, False))


@pytest.mark.parametrize(
    ("stdin", "stdout", "ssh", "opens"),
    [
        (TERMINAL, TERMINAL, "", True),
        (TERMINAL, TERMINAL, "192.0.2.7 50000 192.0.2.1 22", False),
        (TERMINAL, PIPE, "", False),
        (PIPE, TERMINAL, "", False),
        (None, None, "", False),
    ],
)
def test_who_is_at_a_desktop(monkeypatch, stdin, stdout, ssh, opens):
    monkeypatch.setattr("hub.cli.browser.sys", SimpleNamespace(stdin=stdin, stdout=stdout))
    monkeypatch.setenv("SSH_CONNECTION", ssh)
    assert is_at_desktop() is opens


def lands_on(link):
    cookies = urllib.request.HTTPCookieProcessor()
    with urllib.request.build_opener(urllib.request.ProxyHandler({}), cookies).open(link) as reply:
        return reply.url.rpartition("/")[2]


@pytest.mark.skipif(sys.platform != "linux", reason="the stand-in browser is a shell script")
@pytest.mark.cold
@pytest.mark.long
def test_at_a_terminal_it_opens_the_question_signed_in(tmp_path):
    browser, link = tmp_path / "browser", tmp_path / "link"
    browser.write_text(f'#!/bin/sh\necho "$1" > "{link}"\n')
    browser.chmod(0o755)
    screen, terminal = os.openpty()
    options = [
        "--data",
        tmp_path / "data",
        "--host",
        "127.0.0.1",
        "--port",
        "0",
        "--mqtt-port",
        "0",
    ]
    with subprocess.Popen(
        [our_command("rulecraft"), "hub", *options],
        env=ENVIRONMENT | {"BROWSER": str(browser), "SSH_CONNECTION": ""},
        stdin=terminal,
        stdout=terminal,
    ) as hub:
        os.close(terminal)
        try:
            printed = ""
            while "Ctrl-C" not in printed:
                printed += os.read(screen, 1000).decode()
            opened = wait_for(lambda: link.exists() and link.read_text().strip(), "the browser")
            shown = re.match(r"Open signed in +(\S+)", printed)[1]
            assert [lands_on(it) for it in (opened, shown, opened)] == ["room", "room", "sign-in"]
        finally:
            hub.send_signal(signal.SIGINT)
        assert hub.wait(PATIENCE_S) == 0
    os.close(screen)


@pytest.mark.long
def test_a_start_leaves_out_the_libraries_of_rare_pages():
    rare = {"charset_normalizer", "gpiozero", "pygal", "rapidfuzz"}
    script = "import sys, hub.cli.hub, hub.core.plugins as it; it.installed(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "hub.games.rulecraft.balance.charts" in loaded
    assert not rare.intersection(loaded)
