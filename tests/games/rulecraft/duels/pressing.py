"""Reading a moderator's page, and pressing its corrections."""

import html
import json
import re

from tests.games.rulecraft.desk.test_desk_pages import words


def read(hub, path):
    reply = hub.client.get(path)
    assert reply.status_code == 200
    return words(reply.text.partition("<main>")[2])


def press(hub, path, label):
    """Send what told.js would for that button, and return a function that undoes it."""
    markup = re.search(rf'data-ruling="([^"]*)">{label}<', hub.client.get(path).text)[1]
    ruling = json.loads(html.unescape(markup))
    assert hub.client.post(ruling["path"], json=ruling["body"]).status_code == 200
    return lambda: hub.client.post(ruling["undo"]["path"], json=ruling["undo"]["body"]).status_code


def listed(hub, query=""):
    return [int(it) for it in re.findall(r"Open duel (\d+)", hub.client.get(f"/duels{query}").text)]
