"""Users' text stays text in a spreadsheet, with an apostrophe only where it takes one."""

import pytest

from hub.core.spreadsheets.writing import csv_bytes

PLAIN = ["2Pac", "50 Cent", "7B", "3rd Table", "#1 Fan", "Marcus 2", "Julia 7", "May", "🎲7", "4E"]
RUN = ["=1+1", " =A1", "+44", "-x", "@a"]
CONVERTED = ["007", "1e5", "1.5E-3", "3/4", "$5", "5 €", "(5)", "50%", "12:30", "9 pm", "5 May"]
CONVERTED += ["March 2026", "2026-01-12", "2026-01-12T09:00:00", "TRUE", "#N/A", "#REF!"]


def written(text):
    return csv_bytes(["name"], [[text]]).decode().splitlines()[1].strip('"')


@pytest.mark.parametrize("text", PLAIN)
def test_text_that_a_spreadsheet_leaves_alone_is_written_as_typed(text):
    assert written(text) == text


@pytest.mark.parametrize("text", RUN + CONVERTED)
def test_text_that_it_would_run_or_convert_gets_an_apostrophe(text):
    assert written(text) == f"'{text}"
