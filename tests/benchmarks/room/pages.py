"""Open pages, as sockets that read live streams in a process of their own."""

import multiprocessing
import re
import selectors
import socket
import time

# What rises with a result: the newest duel on the standings page, or a player's count of wins.
NEWEST_DUEL, WINS = re.compile(rb"duel-(\d+)"), re.compile(rb"\\u00b7 (\d+) win")


class Pages:
    """``wanted`` has a (view, cookie) for each page. ``may_end`` if the hub is to stop first."""

    def __init__(self, port, wanted, may_end=False):
        self._pipe, theirs = multiprocessing.Pipe()
        self._process = multiprocessing.Process(target=_read, args=(port, wanted, may_end, theirs))
        self._process.start()
        self._pipe.recv()

    def close(self):
        """Return, for each page, its (time, mark) whenever that rose; and all bytes read."""
        self._pipe.send("stop")
        seen = self._pipe.recv()
        self._process.join()
        return seen


def _read(port, wanted, may_end, pipe):
    selector, logs, total = selectors.DefaultSelector(), [], 0
    for view, cookie in wanted:
        page = socket.create_connection(("127.0.0.1", port))
        page.sendall(
            f"GET /stream/{view} HTTP/1.1\r\nHost: hub\r\nCookie: {cookie}\r\n\r\n".encode()
        )
        assert page.recv(12) == b"HTTP/1.1 200", f"the hub refused {view}"
        logs.append([(0, 0)])
        selector.register(page, selectors.EVENT_READ, (WINS if cookie else NEWEST_DUEL, logs[-1]))
    selector.register(pipe, selectors.EVENT_READ)
    pipe.send("open")
    while True:
        for key, _ in selector.select():
            if key.data is None:
                pipe.send((logs, total))
                return
            news = key.fileobj.recv(1 << 18)
            if may_end and not news:
                selector.unregister(key.fileobj)
                continue
            assert news, "the hub closed a stream"
            total += len(news)
            mark, log = key.data
            if (newest := max(map(int, mark.findall(news)), default=0)) > log[-1][1]:
                log.append((time.monotonic(), newest))
