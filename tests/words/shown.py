"""The text that a piece of markup shows or speaks."""

import re
from functools import lru_cache
from html.parser import HTMLParser

SPOKEN = {"alt", "aria-label", "data-confirm", "label", "placeholder", "title"}
# Commands, addresses and the like. So is anything inside translate="no".
VERBATIM = {"code", "kbd", "pre", "script", "style"}
VOID = {"br", "hr", "img", "input", "link", "meta", "path"}
# Any other attribute may hold a sentence for a script to show.
SENTENCE = re.compile(r"[A-Z][a-z]+,? [a-z]+\b(?![-(:=])")


class _Reader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.texts, self._verbatim = [], []

    def handle_starttag(self, tag, attrs):
        is_verbatim = tag in VERBATIM or ("translate", "no") in attrs
        if tag not in VOID and (is_verbatim or tag in self._verbatim):
            self._verbatim.append(tag)
        if not is_verbatim:
            self.texts += [
                text
                for name, text in attrs
                if text and (name in SPOKEN or (name.startswith("data-") and SENTENCE.match(text)))
            ]

    def handle_endtag(self, tag):
        if self._verbatim[-1:] == [tag]:
            self._verbatim.pop()

    def handle_data(self, data):
        if not self._verbatim:
            self.texts.append(data)


@lru_cache(1024)  # Many pages are the same in every phase of an evening.
def texts(markup):
    reader = _Reader()
    reader.feed(markup)
    reader.close()
    return [" ".join(it.split()) for it in reader.texts if it.strip()]
