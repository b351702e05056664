"""Machines that are network namespaces, joined only to each other.

They live in a user namespace, so they need no root and change nothing on the real machine.
"""

import http.client
import shlex
import socket
import subprocess
import sys
import urllib.request

import pytest

from tests.support.programs import PATIENCE_S, our_command, system_program

# Keeps a namespace alive until its standard input closes, and hands out sockets that belong to it.
KEEPER = """
import socket
line = socket.socket(fileno=0)
while line.recv(1):
    with socket.socket() as made:
        socket.send_fds(line, [b"."], [made.fileno()])
"""
FIRST = ["--user", "--map-root-user", "--net"]


def first_machine():
    if sys.platform != "linux":
        pytest.skip("only Linux has network namespaces")
    unshare = system_program("unshare")
    cable = [system_program("ip"), "link", "add", "type", "veth"]
    trial = subprocess.run([unshare, *FIRST, *cable], capture_output=True, text=True)
    if trial.returncode:
        pytest.skip(f"cannot make network namespaces here ({trial.stderr.strip()})")
    return Machine([unshare, *FIRST])


class Machine:
    """Use it in a ``with`` block."""

    def __init__(self, command):
        self._line, theirs = socket.socketpair()
        with theirs:
            self._keeper = subprocess.Popen([*command, sys.executable, "-c", KEEPER], stdin=theirs)
        self._line.settimeout(PATIENCE_S)
        self.socket().close()  # Only now is the keeper surely inside.
        self.pid = str(self._keeper.pid)
        self._enter = [system_program("nsenter"), "-t", self.pid, "-U", "-n"]
        self._enter.append("--preserve-credentials")

    def __enter__(self):
        self.ip("link set lo up")
        return self

    def __exit__(self, *_):
        self._line.close()
        self._keeper.wait(PATIENCE_S)

    def another(self):
        return Machine([*self._enter, system_program("unshare"), "--net"])

    def start(self, *command, **options):
        return subprocess.Popen([*self._enter, *command], **options)

    def ip(self, words):
        subprocess.run([*self._enter, system_program("ip"), *words.split()], check=True)

    def cable(self, name, other, subnet):
        """This machine gets the address ``subnet``.1, and the other ``subnet``.2."""
        self.ip(f"link add {name} type veth peer name {name} netns {other.pid}")
        for number, machine in enumerate((self, other), 1):
            machine.ip(f"address add {subnet}.{number}/24 dev {name}")
            machine.ip(f"link set {name} up")

    def program(self, folder, name):
        """One of our commands, as it runs on this machine."""
        path = folder / name
        path.write_text(f'#!/bin/sh\nexec {shlex.join([*self._enter, our_command(name)])} "$@"\n')
        path.chmod(0o700)
        return path

    def socket(self):
        self._line.send(b".")
        _, (number,), _, _ = socket.recv_fds(self._line, 1, 1)
        return socket.socket(fileno=number)

    def browser(self):
        """A urllib opener that calls from this machine, and keeps its own cookies."""
        machine = self

        class Connection(http.client.HTTPConnection):
            def connect(self):
                self.sock = machine.socket()
                self.sock.settimeout(PATIENCE_S)
                self.sock.connect((self.host, self.port))

        class Handler(urllib.request.HTTPHandler):
            def http_open(self, request):
                return self.do_open(Connection, request)

        return urllib.request.build_opener(
            Handler, urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor
        )
