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


@pytest.mark.parametrize(
    ("code", "frame", "value", "said"),
    [
        ("fr", "le tour de %(it)s", "Élodie", "le tour d\u2019Élodie"),
        ("fr", "plus que %(it)s", "<bdi>Ana</bdi>", "plus qu\u2019<bdi>Ana</bdi>"),
        ("fr", "de <b>%(it)s</b>", "\u2068Ana\u2069", "d\u2019<b>\u2068Ana\u2069</b>"),
        ("fr", "le tour de %(it)s", "Yann", "le tour de Yann"),
        ("fr", "la main de %(it)s", "A", "la main de A"),
        ("fr", "la guilde %(it)s", "Alpha", "la guilde Alpha"),
        ("es", "Ana y %(it)s", "Íñigo", "Ana e Íñigo"),
        ("es", "Ana y %(it)s", "Hilda", "Ana e Hilda"),
        ("es", "oro y %(it)s", "hierro", "oro y hierro"),
        ("de", "de %(it)s", "Ana", "de Ana"),
    ],
)
def test_a_small_word_is_spelled_to_suit_the_value_after_it(code, frame, value, said):
    with words.speaking(locale.load(code)):
        assert words.filled(frame, {"it": value}) == said


def test_a_spanish_list_spells_its_and_to_suit_the_last_name():
    with words.speaking(locale.load("es")):
        assert words.listed(["Ana", "Luis", "Inés"]) == "Ana, Luis e Inés"
        assert words.listed(["Inés", "Ana"]) == "Inés y Ana"
