"""The process that is forked. One serves all of pytest's workers, and ends with its input.

A caller sends a ``Job`` with three descriptors. It is told the process id, and later its status.
"""

import gc
import os
import pickle
import select
import signal
import socket
import subprocess
import sys
import tempfile
import threading
from contextlib import contextmanager, suppress
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages

from tests.support.warm.job import MODULES
from tests.support.warm.popen import ADDRESS, ColdPopen, SelfForkingPopen

ROOT = Path(__file__).parents[3]
PACKAGES = ("hub", "table_node")
LAZY_LIBRARIES = ("babel.dates", "babel.messages", "pygal", "rapidfuzz")


@contextmanager
def fork_server():
    with (
        tempfile.TemporaryDirectory() as folder,
        socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET) as listener,
    ):
        listener.bind(f"{folder}/forks")
        listener.listen()
        command = [sys.executable, "-m", __name__, str(listener.fileno())]
        how = {"stdin": subprocess.PIPE, "pass_fds": [listener.fileno()]}
        with ColdPopen(command, cwd=ROOT, start_new_session=True, **how):
            os.environ[ADDRESS] = listener.getsockname()
            listener.close()
            try:
                yield
            finally:
                del os.environ[ADDRESS]


def _load():
    """Import everything, and compile every route, reply and template."""
    gc.disable()
    ours = [it.name for top in PACKAGES for it in walk_packages([str(ROOT / top)], f"{top}.")]
    for module in (*ours, *LAZY_LIBRARIES, *MODULES):
        import_module(module)
    from flask import Flask

    from hub.web.api.routes import adapter
    from tests.guards.walk import whole_hub
    from tests.support.compiled_once import compile_once

    compile_once()
    # No file changes while such a hub lives. Asking again for each is a third of a page's cost.
    Flask.default_config = {**Flask.default_config, "SEND_FILE_MAX_AGE_DEFAULT": 3600}
    # With every route that ``rulecraft hub`` has, or each hub would work out its map again.
    with tempfile.TemporaryDirectory() as empty, whole_hub(Path(empty)) as bench:
        for name in bench.app.jinja_env.list_templates(["html"]):
            with suppress(Exception):  # The test that draws it will say what is wrong.
                bench.app.jinja_env.get_template(name)
        bench.app.url_map.update()
        for route in bench.app.view_functions.values():
            for kind in getattr(route, "replies", {}).values():
                with suppress(Exception):  # A media type.
                    adapter(kind)
    del bench
    gc.collect()
    gc.freeze()
    gc.enable()
    assert threading.active_count() == 1


def _serve(listener):
    """Returns a job in each forked process, and None in this one when it is to end."""
    if sys.stdin in select.select([sys.stdin, listener], [], [])[0]:
        return None  # This run had no use for it.
    _load()
    lines = {}
    alarm, bell = socket.socketpair()
    bell.setblocking(False)
    signal.set_wakeup_fd(bell.fileno())
    signal.signal(signal.SIGCHLD, lambda *_: None)
    while sys.stdin not in (ready := select.select([sys.stdin, listener, alarm], [], [])[0]):
        if alarm in ready:
            alarm.recv(4096)
            while lines and (ended := os.waitpid(-1, os.WNOHANG))[0]:
                with lines.pop(ended[0]) as line:
                    _tell(line, ended[1])
        if listener in ready:
            line, _ = listener.accept()
            message, streams, _, _ = socket.recv_fds(line, 1 << 18, 3)
            if not (pid := os.fork()):
                signal.set_wakeup_fd(-1)
                for unused in (listener, alarm, bell, *lines.values()):
                    unused.close()
                job = pickle.loads(message)
                with line:
                    job.take_over(streams, keep=line.fileno())
                    _tell(line, os.getpid())  # Only now may it be sent a signal.
                return job
            lines[pid] = line
            for stream in streams:
                os.close(stream)
    for pid in lines:  # An interrupted run leaves some.
        os.kill(pid, signal.SIGKILL)
    return None


def _tell(line, number):
    with suppress(OSError):
        line.send(b"%d" % number)


if __name__ == "__main__" and (job := _serve(socket.socket(fileno=int(sys.argv[1])))):
    subprocess.Popen = SelfForkingPopen
    job.run()
