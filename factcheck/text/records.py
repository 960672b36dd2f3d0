"""Records from CSV and TSV as spreadsheets save them: any delimiter, a title above the header, empty rows."""

import csv
import re
from collections import deque
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice, pairwise

from factcheck.errors import InputError
from factcheck.options import MAX_FILE_BYTES

HEADER_WITHIN = 50
_DELIMITERS = ",;\t|"
_NO_DELIMITER = "\x1f"
_MOST_OPEN_QUOTES = 100
_BROKEN_QUOTE = 'A quotation mark is not closed. Put the cell in quotes, and write each " inside it twice.'

csv.field_size_limit(max(csv.field_size_limit(), MAX_FILE_BYTES))  # a cell can hold a whole source

_Cells = tuple[int, list[str] | None]  # a row's number, and its cells unless its quotes are broken


@dataclass(frozen=True)
class Record:
    number: int  # the row in the file, from 1
    cells: list[tuple[str, str]]  # each column's name, as `column_name` gives it, and its value
    problem: str | None = None


def column_name(header: str) -> str:
    return re.sub(r"[\s_-]+", " ", header.replace("\ufeff", "")).strip(' "').lower()


def delimited_records(lines: Iterable[str], wanted: Collection[str], name: str) -> Iterator[Record]:
    """The records under the first header that has a `wanted` column. Raises at once if there is none."""
    lines = iter(lines)
    head = list(islice(lines, HEADER_WITHIN))
    readings = {d: [(n, _lenient(line[:10_000], d)) for n, line in enumerate(head, 1)] for d in _DELIMITERS}
    headers = [(header, d) for d, rows in readings.items() if (header := find_header(rows, wanted))]
    if not headers:
        raise no_column(readings.values(), wanted, name)
    (number, columns), delimiter = max(headers, key=lambda found: (len(found[0][1]), -found[0][0]))
    # With one column, people do not quote their commas.
    delimiter = delimiter if len(columns) > 1 else _NO_DELIMITER
    return records_under(_split(chain(head[number:], lines), number + 1, delimiter, name), columns)


def _lenient(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line.rstrip("\r\n")], delimiter=delimiter, skipinitialspace=True), [])


def find_header(rows: Iterable[tuple[int, list[str]]], wanted: Collection[str]) -> tuple[int, list[str]] | None:
    named = ((number, [column_name(cell) for cell in cells]) for number, cells in rows)
    headers = [(number, columns) for number, columns in named if any(column in wanted for column in columns)]
    # The first, unless it is a title of one word, such as "Tweet", over a wider header.
    return next((header for header in headers[:2] if sum(map(bool, header[1])) > 1), headers[0] if headers else None)


def no_column(readings: Iterable[list[tuple[int, list[str]]]], wanted: Collection[str], name: str) -> InputError:
    """Lists the likeliest header: the first of the widest rows that the next row matches, as a title's does not."""
    tables = [[cells for _, cells in rows if any(cells)] for rows in readings]
    pairs = [pair for rows in tables for pair in pairwise([*rows, []])]
    header, _ = max(
        pairs, key=lambda pair: (len(pair[0]) == len(pair[1]) > 1, sum(map(bool, pair[0]))), default=([], [])
    )
    found = [cell.strip() for cell in header if cell.strip()]
    listed = ", ".join(f'"{cell[:40]}"' for cell in found[:30]) or "none"
    return InputError(f'{name} has no "{next(iter(wanted))}" column. Columns found: {listed}.')


def records_under(rows: Iterable[_Cells], columns: list[str]) -> Iterator[Record]:
    for number, cells in rows:
        if cells is None:
            yield Record(number, [], _BROKEN_QUOTE)
        elif any(map(str.strip, cells)) and [column_name(cell[:100]) for cell in cells] != columns:
            is_overfull = any(map(str.strip, cells[len(columns) :]))
            problem = "The row has more cells than the header. Quote any cell that holds the delimiter."
            yield Record(number, list(zip(columns, cells, strict=False)), problem if is_overfull else None)


def _split(lines: Iterator[str], number: int, delimiter: str, name: str) -> Iterator[_Cells]:
    """Like `csv.reader`, but a quote left open costs its own row and does not swallow those after it."""
    again: deque[str] = deque()
    taken: list[str] = []
    open_quotes = 0

    def feed() -> Iterator[str]:
        while line := (again.popleft() if again else next(lines, "")):
            taken.append(line)
            yield line

    while True:
        taken.clear()
        try:
            cells = next(csv.reader(feed(), delimiter=delimiter, skipinitialspace=True, strict=True), None)
            if cells is None:
                return
        except csv.Error:
            open_quotes += len(taken) > 1
            if open_quotes > _MOST_OPEN_QUOTES:
                raise InputError(f"{name} has over {_MOST_OPEN_QUOTES} broken rows. {_BROKEN_QUOTE}") from None
            again.extendleft(reversed(taken[1:]))
            del taken[1:]
            cells = _typed(taken[0], delimiter)
        yield number, cells
        number += 1  # as a spreadsheet counts, however many lines a cell holds


def _typed(line: str, delimiter: str) -> list[str] | None:
    """A row typed by hand, whose quotes are part of its text: `"Never," she said<tab>…`."""
    cells = [cell.strip() for cell in line.rstrip("\r\n").split(delimiter)]
    if delimiter in ("\t", _NO_DELIMITER) or all(cell.count('"') % 2 == 0 for cell in cells):
        return [cell[1:-1] if cell[:1] == cell[-1:] == '"' else cell for cell in cells]
    return None
