"""Lists that were typed, or pasted from a mail: several people to a line, numbers and bullets."""

import re
from collections.abc import Sequence
from dataclasses import replace

from hub.core.people.class_lists.words import ADDRESS, GLANCE, is_wordy, mostly
from hub.core.spreadsheets.rows import Row

MAX_ON_A_LINE = 5000

_BULLET = r"[•◦▪■●○‣·☐☑✓✔]\s*|[-*+>\N{EN DASH}\N{EM DASH}]\s+(\[[ xX]?\]\s*)?"
_NUMBER = r"[(#]?\d{1,4}(\s?[.):]|\s?[-\N{EN DASH}]\s)\s*(?=[^\d\s])|\(?[a-z]\)\s+"
_MARKER = re.compile(f"{_BULLET}|{_NUMBER}")
_BARE_NUMBER = re.compile(r"#?(\d{1,4})\s+(?=\S)")
_LABEL = re.compile(r"[^:,;<@]{1,30}:\s+")
_AND = re.compile(r"\s(?:and|&|und|et)\s")
_SEPARATORS = ";\t|、\N{FULLWIDTH COMMA},"


def unmarked(names: Sequence[str]) -> list[str]:
    """Without their bullets or numbers. "50 Cent" keeps his, since the others do not count up."""
    counted = [int(it[1]) for it in map(_BARE_NUMBER.match, names) if it]
    counts_up = len(counted) > 1 and counted == [*range(1, len(counted) + 1)]
    marker = _BARE_NUMBER if counts_up else _MARKER
    found = [marker.match(name) for name in names]
    if sum(map(bool, found)) * 2 < len(names) and sum(map(bool, found)) < 2:
        return [*names]
    return [name[it.end() :] if it else name for name, it in zip(names, found, strict=True)]


def one_to_a_row(rows: list[Row]) -> list[Row]:
    """Rows are numbered as if the list had been written so."""
    rows = _unwrapped(rows)
    lines = [_line(row) for row in rows]
    alone = sum(any(mark in line for mark in _SEPARATORS) for line in lines) == 1
    only_titles_beside = alone and sum(not it.endswith(":") for it in lines) <= 2
    parts = [_parts(line, only_titles_beside, len(lines) == 1) for line in lines]
    if any(len(it) > 1 for it in parts):  # Then a line of two names is not "Surname, First".
        parts = [it or _parts(line, False, True) for line, it in zip(lines, parts, strict=True)]
    unfolded: list[Row] = []
    added = 0
    for row, names in zip(rows, parts, strict=True):
        number = row.number + added
        unfolded += [Row(number + n, [name], name) for n, name in enumerate(names)]
        unfolded += [] if names else [replace(row, number=number)]
        added += len(names[1:])
    return unfolded


def _unwrapped(rows: list[Row]) -> list[Row]:
    """A mail's header may be broken between two words of a name."""
    whole: list[Row] = []
    for row in rows:
        before = whole[-1].line if whole else ""
        if "@" in row.line and re.search(r">[,;][^<>]+$", before[-GLANCE:]):
            whole[-1] = replace(whole[-1], line=f"{before} {row.line}")
        else:
            whole.append(row)
    return whole


def _line(row: Row) -> str:
    """Empty for a row whose cells are what they seem."""
    if not row.line:
        return row.filled[0] if len(row.filled) == 1 else ""
    is_quoted = row.line.startswith('"') and len(row.filled) == 1 and "@" not in row.line
    return "" if is_quoted else row.line


def _parts(line: str, alone: bool, two_will_do: bool) -> list[str]:
    """The people on a line, after any label such as "To:". Empty if it is no list of them."""
    label = _LABEL.match(line)
    rest = line[label.end() :] if label else line
    if label and label[0].lower().startswith("from:"):
        return []
    if re.search(r"<[^<>@]+@[^<>@]+>", rest):
        return _recipients(rest)
    if re.match(r"1[.)] ", rest) and re.search(r"\s2[.)] ", rest):
        return [it.strip(" ,;") for it in re.split(r"\s(?=\d+[.)] )", rest)]
    separator = next((it for it in _SEPARATORS if it in rest), ",")
    *names, last = [it.strip() for it in rest.rstrip(".").split(separator)]
    runs_on = bool(names) and not last and separator == ","
    ending = _AND.split(f" {last}") if names or two_will_do else [last]
    names = [it.strip(' "') for it in (*names, *ending) if it.strip()]
    if not 2 <= len(names) <= MAX_ON_A_LINE or not mostly(
        is_wordy(it) or ADDRESS.fullmatch(it) for it in names
    ):
        return []
    if any("@" in it for it in names) and not all("@" in it for it in names):
        return []
    are_whole = all(" " in it or "@" in it for it in names)
    if len(names) == 2 and separator == "," and not ending[1:]:
        is_list = are_whole and (two_will_do or runs_on or bool(label))
    else:
        is_list = alone or two_will_do or bool(label) or (are_whole and f"{separator} " in rest)
    return [*([label[0].strip()] if label else []), *names] if is_list else []


def _recipients(line: str) -> list[str]:
    """Mail programs leave the comma of "Berg, Ida" unquoted, so each address ends a person."""
    people, start = [], 0
    for address in ADDRESS.finditer(line):
        name = line[start : address.start()].strip(" \t,;<>\"'")
        people.append(f"{name} <{address[0]}>" if name else address[0])
        start = address.end()
    return [*people, *filter(None, (it.strip(' ,>"') for it in line[start:].split(";")))]
