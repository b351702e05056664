"""Every sentence in the hub's source is marked for gettext, whole, with named values."""

import re
from pathlib import Path

import pytest

from tests.words import catalogues, unmarked

ROOT = Path(__file__).parents[2]
# The command line, the bots' names and faults and the API's description stay in English.
ENGLISH_ONLY = (
    "hub/cli/",
    "hub/games/rulecraft/bots/",
    "hub/games/wiki/bots/simulation.py",
    "hub/core/log/restoring.py",
    "hub/core/log/run_log.py",
    "hub/web/api/description.py",
)


def findings(ending, find, leaving_out=ENGLISH_ONLY):
    names = sorted(it.relative_to(ROOT).as_posix() for it in ROOT.glob(f"hub/**/*.{ending}"))
    assert names
    return [
        f"{name}: {text}"
        for name in names
        if not name.startswith(leaving_out)
        for text in find((ROOT / name).read_text("utf-8"))
    ]


def expect_none(found):
    if found:
        pytest.fail("\n".join(found), pytrace=False)


@pytest.mark.parametrize(
    ("ending", "find"),
    [("html", unmarked.in_template), ("js", unmarked.in_script), ("py", unmarked.in_python)],
)
def test_no_english_is_unmarked(ending, find):
    expect_none(findings(ending, find))


def test_every_error_has_a_code():
    expect_none(findings("py", unmarked.errors_without_a_code, leaving_out=()))


def test_babel_extracts_whole_sentences_with_named_values():
    extracted = [*catalogues.extracted()]
    assert {Path(file).suffix for file, *_ in extracted} == {".py", ".html"}
    english = {it if isinstance(it, str) else it[0] for _, _, it, *_ in extracted}
    expect_none(findings("py", lambda source: {*unmarked.marked(source)} - english, ()))
    expect_none(
        [
            f"hub/{file}:{line}: {text!r}"
            for file, line, message, *_ in extracted
            for text in ([message] if isinstance(message, str) else filter(None, message))
            if text != text.strip() or "%" in re.sub(r"%\(\w+\)[\d.+]*[sdfgr]|%%", "", text)
        ]
    )


def test_a_phrase_with_a_trailing_comma_is_extracted(tmp_path, monkeypatch):
    (tmp_path / "said.py").write_text('Phrase("a", "One",)\nPhrase("b", "A chip", "Chips",)\n')
    monkeypatch.setattr(catalogues, "HUB", tmp_path)
    assert [it[2] for it in catalogues.extracted()] == ["One", ("A chip", "Chips")]


@pytest.mark.parametrize(
    ("find", "bad", "good"),
    [
        (unmarked.in_template, "<p>Hello {{ x }}</p>", '<p>{{ _("Hello %(x)s", x=x) }}</p>'),
        (unmarked.in_template, "{% if x %}wins{% endif %}", "{% trans %}wins{% endtrans %}"),
        (unmarked.in_template, '<a title="Go" class="go">', '<a title="{{ _("Go") }}">'),
        (unmarked.in_template, '{{ action("Start", "go") }}', '{{ action(_("Start"), "go") }}'),
        (unmarked.in_template, '{{ _("%(a)s", a="Not now") }}', "<code>rulecraft hub</code>"),
        (unmarked.in_script, "say(`Saved as ${name}`);", "// Saved as it is.\nsay(it.dataset.x);"),
        (unmarked.in_python, 'x = f"Table {name} is off."', 'x = _("Table %(n)s is off.", n=n)'),
        (unmarked.in_python, 'x = _(f"{n} chips")', 'log.info("Made a backup.")'),
        (unmarked.errors_without_a_code, 'NotNow(_("No."))', 'NotNow("no", _("No."))'),
    ],
)
def test_the_checks_tell_the_two_apart(find, bad, good):
    assert [*find(bad)]
    assert not [*find(good)]
