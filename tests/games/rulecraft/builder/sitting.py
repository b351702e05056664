"""A moderator at the builder, who can use only what its form shows."""

import html
import json
import re
from html.parser import HTMLParser


def on_the_page(hub, draft):
    """What each Adjust and Change button of a draft's page hands to the builder."""
    page = hub.client.get(f"/drafts/{draft}").text
    return [json.loads(html.unescape(it)) for it in re.findall(r'data-edit="([^"]*)"', page)]


class Shown(HTMLParser):
    """``values`` has each control's, by its name, and ``options`` those that each list offers."""

    def __init__(self, markup):
        super().__init__()
        self.values, self.options, self.misfits = {}, {}, []
        self._list = self._heading = None
        self.feed(markup)

    def handle_starttag(self, tag, attributes):
        it = dict(attributes)
        if tag == "select":
            self._list, self._heading = it["name"], None
        elif tag == "optgroup":
            self._heading = it["label"]
        elif tag == "option":
            if self._heading == "Does not fit here":
                self.misfits.append(self._list)
            else:
                self.options.setdefault(self._list, []).append(it["value"])
            if "selected" in it:
                self.values[self._list] = it["value"]
        elif it.get("type") == "checkbox":
            self.values[it["name"]] = "on" if "checked" in it else ""
        elif tag in ("input", "button"):
            self.values[it["name"]] = it.get("value")


class Sitting:
    """``origin`` is a rule in force, or a draft's change, as the page holds it."""

    def __init__(self, hub, origin=None, draft=None):
        self.hub, self.draft = hub, draft or hub.post("drafts")["id"]
        self.version = origin and origin["version"]
        self.work = {"rule": origin["rule"], "key": origin["key"]} if origin else {}
        self.draw([])

    def _post(self, ending, taps=()):
        body = {"work": self.work, "version": self.version}
        body["taps"] = [{"name": name, "value": str(value)} for name, value in taps]
        return self.hub.client.post(f"/drafts/{self.draft}/builder{ending}", json=body)

    def draw(self, taps):
        reply = self._post("", taps)
        assert reply.status_code == 200, reply.json
        self.work, self.says, self.refused = map(reply.json.get, ("work", "says", "refused"))
        self.shown = Shown(reply.json["form"])

    def tap(self, *taps):
        """Each is a button's name, or ``name=value``."""
        for name, _, value in (it.partition("=") for it in taps):
            assert name in self.shown.values, f"no {name} among {[*self.shown.values]}"
            assert value in self.shown.options.get(name, [value]), self.shown.options[name]
            self.draw([(name, value)])
        return self

    def put(self):
        """The draft's rules."""
        reply = self._post("/put")
        assert reply.status_code == 200, reply.json
        return [it["rule"] for it in reply.json["changes"]]

    def refusal(self):
        before, reply = self.hub.get(f"drafts/{self.draft}"), self._post("/put")
        assert self.hub.get(f"drafts/{self.draft}") == before
        return reply.json["code"]
