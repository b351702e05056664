"""Lists, in the languages for which Babel's own patterns will not do."""

import pytest

from hub import locale, words
from hub.web.languages import in_a_row


@pytest.mark.parametrize(
    ("code", "said"), [("es", "a, b, c"), ("zh_Hans", "a、b、c")], ids=["es", "zh_Hans"]
)
def test_a_list_without_and_has_the_languages_commas(code, said):
    with words.speaking(locale.load(code)):
        assert words.listed("abc", "unit") == said


def test_chinese_keeps_a_number_apart_from_its_and():
    with words.speaking(locale.load("zh_Hans")):
        assert words.listed("12") == "1和 2"


@pytest.mark.parametrize(("code", "said"), [("en", "a &lt;"), ("zh_Hans", "a&lt;")])
def test_a_templates_sentences_are_escaped_and_spaced_as_the_language_has_it(code, said):
    with words.speaking(locale.load(code)):
        assert in_a_row(["a", None, "<"]) == said


def test_chinese_joins_clauses_by_another_word_than_nouns():
    with words.speaking(locale.load("zh_Hans")):
        assert words.listed("ab") == "a和b"
        assert words.clauses("ab") == "a\uff0c并且b"


@pytest.mark.parametrize("frame", ["付给 %(it)s 了", "付给%(it)s了"])
@pytest.mark.parametrize(("value", "said"), [("张 三", "付给张 三了"), (2, "付给 2 了")])
def test_chinese_spaces_a_number_and_no_character(frame, value, said):
    with words.speaking(locale.load("zh_Hans")):
        assert words.filled(frame, {"it": value}) == said
