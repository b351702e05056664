"""Lists, in the languages for which Babel's own patterns will not do."""

import pytest

from hub import locale, words


@pytest.mark.parametrize(
    ("code", "said"), [("es", "a, b, c"), ("zh_Hans", "a、b、c")], ids=["es", "zh_Hans"]
)
def test_a_list_without_and_has_the_languages_commas(code, said):
    with words.speaking(locale.load(code)):
        assert words.listed("abc", "unit") == said


def test_chinese_joins_clauses_by_another_word_than_nouns():
    with words.speaking(locale.load("zh_Hans")):
        assert words.listed("ab") == "a和b"
        assert words.clauses("ab") == "a\uff0c并且b"
