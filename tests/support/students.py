"""A student moderator's phone on the bench."""

import re
from urllib.parse import urlsplit

from hub.web.refusals import Refusal
from hub.web.transport.stream import Site
from tests.support.phones import Phone


class StudentPhone:
    """Any address, by the cookies of a ``Phone``, which may be a player's too."""

    def __init__(self, hub, player=None):
        self.hub, self.phone = hub, Phone(hub, player)

    def get(self, path):
        return self.phone._open(path, headers={"Accept": "text/html"})

    def post(self, path, **body):
        headers = {"X-CSRFToken": self.phone.token}
        return self.phone._open(path, method="POST", json=body, headers=headers)

    def watch(self, name):
        """A function that draws that stream's parts as they now stand."""
        app, cookie = self.hub.app, self.phone._cookie["Cookie"].encode()
        ends = {"client": ("10.0.0.1", 1), "server": ("localhost", 80)}
        scope = {"headers": [(b"cookie", cookie)], "query_string": b"", **ends}
        watch = Site(app)._watch_for(name, scope)

        def draw():
            with app.test_request_context():
                return watch.view.render()

        return watch and draw

    def may_watch(self, name):
        try:
            return self.watch(name) is not None
        except Refusal:
            return False


def shown_code(hub):
    """The path in the QR code on the teacher's page."""
    found = re.search(r'href="([^"]+/students/accept/[^"]+)"', hub.client.get("/students").text)
    return found and urlsplit(found[1]).path


def invite(hub, name):
    reply = hub.client.post("/students", json={"name": name})
    assert reply.status_code == 200, reply.json
    return shown_code(hub)


def appoint(hub, name, player=None):
    student = StudentPhone(hub, player)
    assert student.post(invite(hub, name)).status_code == 303
    student.id = max(hub.room.students.present)
    return student
