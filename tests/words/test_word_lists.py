"""Each language's words for search and class lists, against cases/LANGUAGE.toml (model-written)."""

import tomllib
from pathlib import Path

import pytest

from hub import locale, words
from hub.core.people.class_lists import read_roster
from hub.games.rulecraft.patching import views
from hub.games.rulecraft.patching.search import search
from hub.games.rulecraft.patching.vocabulary import vocabularies

FILES = sorted(Path(__file__).with_name("cases").glob("*.toml"))
CASES = {it.stem: tomllib.loads(it.read_text("utf-8")) for it in FILES}
CLASSES = ("fighter", "wizard", "thief")


@pytest.mark.parametrize("code", locale.word_lists("search.toml"))
def test_a_language_has_words_for_every_idea(code):
    english, own = (
        {idea for it in vocabularies()[each].ideas.values() for idea in it} for each in ("en", code)
    )
    assert own - {"than"} == english


@pytest.mark.parametrize("is_page_english", [True, False])
@pytest.mark.parametrize("code", CASES)
def test_a_complaint_finds_a_fitting_template_whatever_the_page_speaks(code, is_page_english):
    wrong = {}
    with words.speaking(words.ENGLISH if is_page_english else locale.load(code)):
        texts = views.texts_of(views.templates())
        for query, fitting in CASES[code]["search"].items():
            found = search(query, texts)[:3]
            if not ({*found} & {*fitting.split()} if fitting else not found):
                wrong[query] = found
    assert wrong == {}


@pytest.mark.parametrize(
    "case",
    [pytest.param(it, id=code) for code in CASES for it in CASES[code].get("class_lists", ())],
)
def test_a_class_list_gives_its_people_and_nobody_else(case):
    people = read_roster(case["text"].encode("utf-8-sig"), CLASSES).people
    assert [it.name for it in people] == case["names"]
    assert [it.klass for it in people] == case.get("classes", [""] * len(people))


@pytest.mark.parametrize("word", ["OP", "so imba", "cheaté", "roto", "太强了"])
def test_a_bare_cry_that_something_is_too_strong_finds_a_curb_for_each_class(word):
    found = search(word, views.texts_of(views.templates()))
    assert {*found} >= {"rage-cap", "illusion-cap", "pickpocket-take"}
