"""A hub stops whatever its callers are doing. Here they never finish, so a wait would hang."""

import gc
import threading
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection

import pytest

from hub.errors import NotNow
from hub.server import Options, running_hub
from hub.web.live import LiveView
from hub.web.reads import Reads
from tests.support.programs import PATIENCE_S, wait_for


class Endless:
    """Stands for an export, and goes on until the test is over."""

    def __init__(self):
        self.began, self.running, self.over = [], [], threading.Event()

    def __call__(self):
        try:
            self.running.append(True)
            self.began.append(True)
            while not self.over.wait(0.01):
                pass
            return {}
        finally:
            self.running.pop()


@pytest.fixture
def endless():
    gc.collect()  # A drop that landed in the finalizer of another test's rubbish would be lost.
    work = Endless()
    giving_up = threading.Timer(PATIENCE_S, work.over.set)
    giving_up.start()
    yield work
    giving_up.cancel()
    work.over.set()


@contextmanager
def calling(hub, method, path, **headers):
    with closing(HTTPConnection("127.0.0.1", hub.port, timeout=PATIENCE_S)) as http:
        headers["Authorization"] = f"Bearer {hub.folder.passwords.moderator}"
        http.request(method, path, headers=headers)
        yield http


def test_a_stop_drops_reads_finishes_changes_and_reports_no_fault(tmp_path, endless, caplog):
    changing, changed = threading.Event(), []

    def add_routes(hub, _):
        def change():
            changing.set()
            wait_for(lambda: endless.began and not endless.running, "the reads to be dropped")
            with hub.context.room.changing("test"):
                hub.context.room.alert("Written at the stop.")
            changed.append(True)
            return {}

        hub.app.add_url_rule("/endless", "endless", endless)
        hub.app.add_url_rule("/change", "change", change, methods=["POST"])
        hub.context.live_views["endless"] = LiveView(endless)

    with ExitStack() as callers:
        with running_hub(Options(tmp_path, "127.0.0.1", 0, 0), [add_routes]) as hub:
            stalled = {"Content-Length": "100"}
            callers.enter_context(calling(hub, "POST", "/api/v1/players", **stalled))
            callers.enter_context(calling(hub, "POST", "/change"))
            assert changing.wait(PATIENCE_S)
            for path in ["/stream/endless", *["/endless"] * 15]:  # More than there are threads.
                callers.enter_context(calling(hub, "GET", path))
            wait_for(lambda: len(endless.running) == 10, "every thread to be busy")
        assert not endless.over.is_set()
        assert (len(endless.began), endless.running, changed) == (10, [], [True])
    assert [it.getMessage() for it in caplog.records if it.levelname != "INFO"] == []


def test_a_dropped_read_is_a_refusal_even_if_a_library_wraps_the_error(endless):
    reads = Reads()

    def read():
        try:
            stopper.start()
            endless()
        except BaseException as error:
            raise ValueError from error

    def stop():
        wait_for(lambda: endless.running)
        reads.stop()

    stopper = threading.Thread(target=stop)
    with pytest.raises(NotNow) as refusal:
        reads.run(read)
    assert refusal.value.code == "hub_stopping"
    assert not endless.over.is_set()
