"""A player's browser, which has opened the poll."""

import re


def phone(hub):
    client = hub.app.test_client()
    token = re.search(r'csrf-token" content="(.+?)"', client.get("/poll").text)[1]
    client.environ_base["HTTP_X_CSRFTOKEN"] = token
    return client
