"""Markup, template syntax and formulas are typed into every field, and looked for everywhere."""

import csv
import io
import json
import re
from functools import lru_cache
from html.parser import HTMLParser

from tests.guards.evening import Evening
from tests.guards.walk import BEARER, open_stream, routes, stream_names, whole_hub

# As short as a class's name must be. It breaks out of text and of either kind of quotes.
PLANT = "'\"><zz>{{9*9}}"
FORMULAS = "=+-@"
QUERIES = {
    "/play/opponents": "search",
    "/add-table": "name",
    "/play": "code",
    "/duels": "show",
    "/print/sheets": "player",
}


class Markup(HTMLParser):
    """Fails if the plant became a tag, left its attribute, or reached a script or a style."""

    def handle_starttag(self, tag, attrs):
        assert tag != "zz"
        assert not [name for name, _ in attrs if re.search("[\"'<>]", name)]

    def handle_data(self, data):
        assert not (self.cdata_elem in ("script", "style") and "9*9" in data)


@lru_cache(1024)  # Many pages are the same in every phase.
def check(kind, text):
    assert not re.search(r"zz(>|&gt;|\\u003e)81", text), "the plant ran as a template"
    if kind in ("text/html", "image/svg+xml"):
        assert "<zz" not in text.lower()
        assert "&amp;lt;zz" not in text.lower(), "the plant was escaped twice"
        Markup().feed(text)
    elif kind == "text/csv":
        cells = [cell for row in csv.reader(io.StringIO(text)) for cell in row]
        assert not [it for it in cells if "9*9" in it and it.lstrip()[0] in FORMULAS]
    elif kind == "application/json":
        json.loads(text)
    else:
        assert "9*9" not in text, f"nothing here checks {kind}"


def everything_shown(hub, phone, language="en"):
    """(where, type, text), to a viewer who is moderator, player and card player at once."""
    headers = BEARER | phone._cookie | {"Accept-Language": language}
    client = hub.app.test_client(use_cookies=False)
    for method, pattern, path in routes(hub, numbers=(1, 2), words=("t1", "cards", PLANT)):
        if method == "GET" and "/static/" not in pattern:
            for query in [{}, {QUERIES[path]: PLANT}] if path in QUERIES else [{}]:
                reply = client.get(
                    path, query_string=query, headers=headers | {"Accept": "text/html"}
                )
                assert reply.status_code < 500, path
                assert "<zz" not in str(reply.headers), path
                yield path, reply.mimetype, reply.get_data().decode(errors="replace")
    for name in stream_names(hub):
        reply = open_stream(hub, name, headers)
        assert reply.status_code in (200, 404), name
        parts = reply.json.values() if reply.status_code == 200 else [reply.json["error"]]
        yield f"/stream/{name}", "text/html", "".join(parts)


def test_what_people_type_stays_text_everywhere(tmp_path, caplog):
    fields, seen = {}, set()

    def typed(field):
        sign = FORMULAS[fields.setdefault(field, len(fields)) % 3]  # A class cannot hold an @.
        return f"{'@' if field == 'cy' else sign}{PLANT}{field[:5]}"

    with whole_hub(tmp_path) as hub:
        evening = Evening(hub, typed)
        for phase in evening.PHASES:
            getattr(evening, phase)()
            for where, kind, text in everything_shown(hub, evening.phone):
                try:
                    check(kind, text)
                except AssertionError as fault:
                    fault.add_note(f"At {where}, in the phase {phase}.")
                    raise
                seen.update(re.findall(r"9\*9}}([a-z]+)", text.lower()))
    assert {field[:5] for field in fields} <= seen, "the walk never met these fields"
    assert "9*9" not in caplog.text
