"""``subprocess.Popen``, but it forks our commands where that makes no difference to them."""

import inspect
import os
import pickle
import select
import socket
import subprocess
import sys
import threading
import traceback

from tests.support.warm.job import Job, argv_of

ADDRESS = "RULECRAFT_TESTS_FORK_SERVER"
ColdPopen = subprocess.Popen
_parameters = inspect.signature(ColdPopen._execute_child)
_UNUSUAL = ("executable", "preexec_fn", "pass_fds", "shell", "gid", "gids", "uid")


def _read_at_start(environment):
    """A Python that is already running would not heed a change to these."""
    return {it for it in environment.items() if it[0].startswith(("PYTHON", "LC_", "LANG", "TZ"))}


_LOADED_WITH = _read_at_start(os.environ)


class _Forking(ColdPopen):
    def _execute_child(self, *given):
        asked = _parameters.bind(self, *given).arguments
        if not (self._can_fork() and (job := _job(asked))):
            return super()._execute_child(*given)
        ends = [asked[it] for it in ("p2cread", "c2pwrite", "errwrite")]
        self.pid = self._fork(job, [own if it == -1 else it for own, it in enumerate(ends)])
        self._child_created = True
        pipes = ("p2cread", "p2cwrite", "c2pread", "c2pwrite", "errread", "errwrite")
        return self._close_pipe_fds(*(asked[it] for it in pipes))


def _job(asked):
    environment = dict(os.environ if asked["env"] is None else asked["env"])
    if (
        any(asked[it] for it in _UNUSUAL)
        or asked["process_group"] > 0
        or asked["umask"] != -1
        or _read_at_start(environment) != _LOADED_WITH
        or not isinstance(asked["args"], list | tuple)
        or not (argv := argv_of(asked["args"]))
    ):
        return None
    folder = os.path.abspath(asked["cwd"] or ".")  # noqa: PTH100
    environment = {name: os.fspath(value) for name, value in environment.items()}
    return Job(argv, folder, environment, asked["start_new_session"], asked["process_group"] == 0)


class ServedPopen(_Forking):
    """For pytest. The process is the fork server's child, so its exit status comes from there."""

    _line = None

    def _can_fork(self):
        return ADDRESS in os.environ

    def _fork(self, job, streams):
        self._line = socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET)
        self._line.connect(os.environ[ADDRESS])
        socket.send_fds(self._line, [pickle.dumps(job)], streams)
        return self._hear()

    def _hear(self):
        number = self._line.recv(32)
        assert number, "the fork server has stopped"
        return int(number)

    def _try_wait(self, flags):
        if not self._line:
            return super()._try_wait(flags)
        news = select.poll()
        news.register(self._line, select.POLLIN)
        if not news.poll(0 if flags & os.WNOHANG else None):
            return 0, 0
        with self._line:
            return self.pid, self._hear()

    def _internal_poll(self, **how):
        if not self._line:
            return super()._internal_poll(**how)
        if self.returncode is None and self._waitpid_lock.acquire(blocking=False):
            try:
                if self.returncode is None and (ended := self._try_wait(os.WNOHANG))[0]:
                    self._handle_exitstatus(ended[1])
            finally:
                self._waitpid_lock.release()
        return self.returncode


class SelfForkingPopen(_Forking):
    """For a forked hub, whose broker must be its own child. Forking is safe only before threads."""

    def _can_fork(self):
        return threading.active_count() == 1

    def _fork(self, job, streams):
        if pid := os.fork():
            return pid
        try:  # Never return, or the hub's clean-up would run here too.
            job.take_over(streams)
            job.run()
        except BaseException:
            traceback.print_exc()
            os._exit(1)
        sys.stdout.flush()
        os._exit(0)
