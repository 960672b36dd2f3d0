"""Tell a table's header rows from its body, and give each column one name."""

import re
from collections.abc import Sequence
from functools import cache

from factcheck.text.layout_words import any_of, layout_words

MOST_HEADER_ROWS = 5

_YEAR = re.compile(r"(?:1[89]|2[01])\d\d(?:[-–/]\d{2,4})?")
_MARKS = r"\*{0,3}(?: ?\[\w{1,3}\])?"
_DIGITS = re.compile(r"[\d.,\s()+−-]+")

Rows = Sequence[Sequence[str]]


@cache
def figure_pattern() -> re.Pattern[str]:
    words = layout_words()
    number = r"[(+−–-]?(?:[A-Z]{0,2}[$€£¥] ?)?[(−-]?\.?\d(?:[\d.,]{0,24}\d)?"
    return re.compile(
        rf"{number}(?: ?{any_of(words.scales)}\b)?\)?(?: ?[%€])?\)?{_MARKS}|[–—-]|{any_of(words.missing)}"
    )


def is_year(cell: str) -> bool:
    return bool(_YEAR.fullmatch(cell))


def has_year(text: str) -> bool:
    return any(map(is_year, re.findall(r"\d+", text)))


def is_figure(cell: str) -> bool:
    """A year is not one: it heads a column as often as it fills one."""
    return bool(figure_pattern().fullmatch(cell)) and not is_year(cell)


def count_headers(rows: Rows, known: int = 0) -> int:
    """How many of the first rows are headers. `known` of them are marked as such."""
    count = known or int(_has_header(rows))
    if not any(map(any, rows[:count])) or not any(is_figure(cell) for row in rows[count : count + 20] for cell in row):
        return count
    # Further header rows have no label of their own, or stand under a header that spans several columns.
    while count < min(MOST_HEADER_ROWS, len(rows) - 1):
        row, above = rows[count], rows[count - 1]
        is_unlabelled = row[0] in ("", above[0]) or layout_words().units.match(row[0])
        is_spanned = any(cell and not over for cell, over in zip(row[1:], above[1:], strict=True))
        is_subdivided = any(above[i] == above[i + 1] and row[i] != row[i + 1] for i in range(1, len(row) - 1))
        if any(map(is_figure, row[1:])) or not any(row[1:]) or not (is_unlabelled or is_spanned or is_subdivided):
            break
        count += 1
    return count


def _has_header(rows: Rows) -> bool:
    first, *body = rows
    if any(map(is_figure, first)):
        return not first[0]
    if len(first) > 2 or not first[0]:
        return True
    # Two columns are labels and their values, unless the second holds figures of one kind.
    values = [row[-1] for row in body if row[-1]]
    are_figures = all(is_figure(value) or is_year(value) for value in values)
    is_alike = len({_DIGITS.sub("", value)[:1] for value in values if any(map(str.isdigit, value))}) == 1
    return are_figures and (is_alike or len(values) > 3) and not (is_year(first[-1]) and any(map(is_year, values)))


def join_headers(headers: Rows, width: int, *, spread: bool = True) -> tuple[str, ...]:
    """Each column's headers from the top down. With `spread`, one spans the empty cells to its right."""
    names: list[list[str]] = [[] for _ in range(width)]
    for level, row in enumerate(headers):
        spanning = ""
        for column, cell in enumerate(_with_periods(row) if all(headers[-1][1:]) else row):
            is_divided = spread and any(lower[column] for lower in headers[level + 1 :])
            name = cell or (spanning if is_divided else "")
            spanning = name if column and is_divided else ""
            if name and name not in names[column]:
                names[column].append(name)
    return tuple(" ".join(parts) for parts in names)


def _with_periods(row: Sequence[str]) -> Sequence[str]:
    """Accounts set each period over the last of its columns."""
    periods = [cell for cell in row[1:] if cell]
    size = (len(row) - 1) // (len(periods) or 1)
    if not periods or not all(map(has_year, periods)) or list(row[size::size]) != periods or not row[-1]:
        return row
    return [row[0], *(period for period in periods for _ in range(size))]
