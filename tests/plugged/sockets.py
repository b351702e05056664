"""The machine's USB sockets, as pyserial would list them, and a moderator at Add a table."""

import html
import re
from types import SimpleNamespace

import serial
from serial.tools import list_ports

from firmware_bridge.link.usb import MICROPYTHON_ON_A_PICO
from tests.support.programs import wait_for


class Sockets:
    """Replaces the listing of ports, and notes each attempt to open one."""

    def __init__(self, monkeypatch):
        self.ports, self.opened, self.error = {}, set(), None
        real = serial.Serial

        def open_port(device, *settings, **more):
            self.opened.add(device)
            if self.error:
                raise serial.SerialException(self.error, "refused")
            return real(device, *settings, **more)

        monkeypatch.setattr(list_ports, "comports", lambda: list(self.ports.copy().values()))
        monkeypatch.setattr(serial, "Serial", open_port)

    def plug(self, port, serial_number, usb_id=MICROPYTHON_ON_A_PICO):
        self.ports[str(port)] = SimpleNamespace(
            device=str(port), serial_number=serial_number, vid=usb_id[0], pid=usb_id[1]
        )

    def unplug(self, port):
        del self.ports[str(port)]


class AddATable:
    def __init__(self, app):
        self.client = app.test_client()
        password = app.extensions["hub"].moderator_password
        self.client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {password}"

    @property
    def text(self):
        return html.unescape(self.client.get("/add-table").text)

    @property
    def offered(self):
        return re.findall(r'<form class="plugged-row" data-key="pico (\w+)"', self.text)

    @property
    def states(self):
        return dict(re.findall(r'data-key="table (\S+)" data-state="(\w+)"', self.text))

    def until(self, **states):
        wait_for(lambda: self.states == states, f"the tables to be {states}")

    def add(self, name, identity, kind="pico"):
        """The code of the refusal, if there is one."""
        return self.press("", name=name, kind=kind, identity=identity)

    def press(self, button, **body):
        return self.client.post(f"/add-table/plugged{button}", json=body).json.get("code")

    def api(self, route, body=None):
        method = "GET" if body is None else "POST"
        reply = self.client.open(f"/api/v1/{route}", method=method, json=body)
        assert reply.status_code in (200, 201), reply.json
        return reply.json
