"""An evening in a language without one Latin letter. Any that is shown was never translated."""

import re
from functools import cache
from gettext import NullTranslations

import pytest
from babel import Locale
from pydantic import TypeAdapter, ValidationError

from hub import locale, words
from hub.faults import first_fault
from hub.games.rulecraft.rules.blocks import Rule
from hub.web import readers
from table_node.messages import Rgb, Uid
from tests.guards.evening import Evening
from tests.guards.test_text_stays_text import everything_shown
from tests.guards.walk import routes, whole_hub
from tests.words import shown

KEPT = r"(<[^>]*>|&\w+;|%\(\w+\)[\d.+]*\w)"
WIDE = {code: code + 0xFEE0 for code in range(0x41, 0x7B) if chr(code).isalpha()}
# What is not prose: the product's name, tables' and bots' names, codes and addresses.
DATA = re.compile(
    r"(World of )?Rulecraft|\b(cards|\w+ Bot)\b"
    r"|\b[A-Z0-9]{4}-[A-Z0-9]{4}\b|\b[0-9A-F]{2}(:[0-9A-F]{2})+|https?://\S+|\S+\.toml"
    r"|\d\+[0-9a-f]{8}\b"  # The hash in a version.
    # A guest's stand-in name; a field's name and value; what a node sent, in pydantic's words.
    r"|^Badge \d+$|^'player' |<zz>|\((passed|readers)\..*"
)


@cache
def widened(text):
    """Full-width letters, which a person can still read."""
    pieces = re.split(KEPT, text)
    for place, piece in enumerate(pieces):
        if place % 2:  # A tag's spoken attributes are part of its sentence.
            spoken = r'((?:title|aria-label)=")([^"]*)'
            pieces[place] = re.sub(spoken, lambda it: it[1] + widened(it[2]), piece)
        else:
            pieces[place] = piece.translate(WIDE)
    return "".join(pieces)


class Wide(NullTranslations):
    def gettext(self, message):
        return widened(message)

    def ngettext(self, one, many, number):
        return widened(super().ngettext(one, many, number))

    def pgettext(self, context, message):
        return widened(message)

    def npgettext(self, context, one, many, number):
        return self.ngettext(one, many, number)


# Russian lists show that Babel made them.
PSEUDO = words.Language(Locale("ru"), Wide())


@cache
def latin(text):
    return re.search(r"[A-Za-z]{2}", DATA.sub("", text))


def typed(field):
    return "".join(chr(0x430 + ord(letter) % 32) for letter in field)


def refusals(hub):
    """Most routes refuse an empty request for a thing that does not exist."""
    for method, pattern, path in routes(hub, numbers=(99,), words=("t99",)):
        if method == "POST" and "*" in pattern and "virtual" not in pattern:
            reply = hub.client.post(path)
            if reply.status_code >= 400:
                yield path, re.sub(r"\([\w.]+: ", "(", reply.json["error"])  # A field's name.


def test_no_page_stream_or_refusal_shows_unmarked_text(tmp_path, monkeypatch):
    """The evening is played in English, so that words which were stored would show too."""
    found, marked = {}, 0
    with whole_hub(tmp_path) as hub:
        evening = Evening(hub, typed)
        for phase in evening.PHASES:
            getattr(evening, phase)()
            with monkeypatch.context() as patch, words.speaking(PSEUDO):
                patch.setattr(locale, "load", lambda code: PSEUDO)
                patch.setattr(locale, "loaded", lambda code: PSEUDO)
                pages = [it for it in everything_shown(hub, evening.phone) if it[1] == "text/html"]
                pages = [it for it in pages if "<title>Redirecting" not in it[2]]  # Never seen.
                said = [(where, text) for where, _, page in pages for text in shown.texts(page)]
                said += refusals(hub)
            marked += sum(widened("e") in text for _, text in said)
            found |= {text: where for where, text in said if latin(text)}
    assert marked > 1000
    if found:
        pytest.fail("\n".join(f"{where}: {text}" for text, where in found.items()), pytrace=False)


def test_our_own_names_for_things_are_translated(tmp_path, monkeypatch):
    """They are stored in English: the virtual table, a reader's health, an item, a rule."""
    with whole_hub(tmp_path) as hub:
        hub.post("patches", {"title": typed("shop"), "changes": [{"template": "shop-potion"}]})
        hub.post("game/start")
        hub.post("tags", {"tags": [{"uid": "01020304", "kind": "item", "item": "potion"}]})
        ana, bo = (hub.player("fighter", name=typed(it)) for it in ("ana", "bo"))
        hub.post(f"players/{ana.id}/awards", {"counters": {"potion": 1}})
        table = hub.table("virtual")
        table.play(ana, bo, {"red": 2}, {"red": 1})
        table.tick(readers={"a": "dead", "b": "overheated"})
        monkeypatch.setattr(locale, "load", lambda code: PSEUDO)
        paths = ("console", "duels", "log", "kit", "kit/item-labels", "table", "virtual-table")
        said = [text for it in paths for text in shown.texts(hub.client.get(f"/{it}").text)]
    assert [it for it in said if latin(it)] == []
    for word in ("virtual", "overheated", "potion"):
        assert any(widened(word) in it for it in said), word


@pytest.mark.parametrize(
    ("kind", "wrong", "why"),
    [
        (Uid, "ж", "is not a tag UID"),
        (Rule, {"block": "ж"}, "Input should be"),
        (Rule, {}, "Field required"),
        (Rgb, "ж", "Input is not valid"),
    ],
)
def test_a_rare_fault_in_a_request_is_translated(kind, wrong, why):
    with pytest.raises(ValidationError) as caught:
        TypeAdapter(kind).validate_python(wrong)
    with words.speaking(PSEUDO):
        assert widened(why) in first_fault(caught.value)[1]


@pytest.mark.long
def test_nothing_keeps_the_language_of_whoever_acted_or_looked_before(tmp_path, monkeypatch):
    """The other way round: all is done and read in that language, and then read in English."""
    with whole_hub(tmp_path) as hub:
        evening = Evening(hub, typed)
        hub.post("game/settings", {"language": "en"})  # Or the room would follow its moderator.
        with monkeypatch.context() as patch:
            patch.setattr(readers, "of_this_request", lambda: PSEUDO)
            patch.setattr(locale, "loaded", lambda code: PSEUDO)
            patch.setattr(locale, "load", {"en": words.ENGLISH, "ru": PSEUDO}.get)
            for phase in ("setup", "running", "frozen"):
                getattr(evening, phase)()
            assert sum(widened("e") in it[2] for it in everything_shown(hub, evening.phone)) > 80
        pages = [*everything_shown(hub, evening.phone)]
        with hub.room.looking():
            pages.append(("the log", "", repr(hub.room.history(10_000))))
    leaks = {
        where: re.findall(r"[\uff21-\uff5a]+", text)
        for where, _, text in pages
        if "zip" not in where
    }
    assert {where: it for where, it in leaks.items() if it} == {}


def test_unmarked_text_is_noticed():
    with words.speaking(PSEUDO):
        sentence = words._("Table %(name)s is <b>off</b>.", name="t1")
    assert [latin(it) for it in shown.texts(sentence)] == [None, None, None]
    assert [bool(latin(it)) for it in shown.texts(f'<p title="Off">{sentence[:5]}')] == [
        True,
        False,
    ]
