"""Records from CSV and TSV as spreadsheets save them: any delimiter, a title above the header, empty rows."""

import csv
import re
from collections import deque
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice, pairwise

from factcheck.errors import InputError
from factcheck.options import MAX_FILE_BYTES

HEADER_WITHIN = 50
_DELIMITERS = ",;\t|"
_NO_DELIMITER = "\x1f"
_MOST_OPEN_QUOTES = 100
_MOST_CELLS = 100_000  # in a line
_FEWEST_WORDS = 3  # in a claim or a tweet, which tells a swallowed row from a table of figures inside a cell
_OVERFULL = "The row has more cells than the header. Quote any cell that holds the delimiter."
_BROKEN_QUOTE = 'A quotation mark is not closed. Put the cell in quotes, and write each " inside it twice.'

csv.field_size_limit(max(csv.field_size_limit(), MAX_FILE_BYTES))  # a cell can hold a whole source


@dataclass(frozen=True)
class Record:
    number: int  # the row in the file, from 1
    cells: list[tuple[str, str]]  # each column's name, as `column_name` gives it, and its value
    problem: str | None = None
    headers: Sequence[str] = ()  # as they are written
    sheet: str | None = None


@dataclass(frozen=True)
class _Layout:
    delimiter: str
    headers: list[str]
    main: int  # the wanted column
    spaced: bool  # typed with a space after each delimiter


def column_name(header: str) -> str:
    return re.sub(r"[\s_-]+", " ", header.replace("\ufeff", "")).strip(' "').lower()


def delimited_records(lines: Iterable[str], wanted: Collection[str], name: str) -> Iterator[Record]:
    """The records under the first header that has a `wanted` column. Raises at once if there is none."""
    lines = iter(lines)
    head = list(islice(lines, HEADER_WITHIN))
    readings = {d: [(n, _lenient(line[:10_000], d)) for n, line in enumerate(head, 1)] for d in _DELIMITERS}
    found = [(header, d) for d, rows in readings.items() if (header := find_header(rows, wanted))]
    if not found:
        raise no_column(readings.values(), wanted, name)
    (number, columns), delimiter = max(found, key=lambda reading: (len(reading[0][1]), -reading[0][0]))
    headers = [cell.strip(' "\ufeff') for cell in readings[delimiter][number - 1][1]]
    # With one column, people do not quote their commas.
    layout = _Layout(
        delimiter if len(columns) > 1 else _NO_DELIMITER,
        headers,
        main=next(place for place, column in enumerate(columns) if column in wanted),
        spaced=head[number - 1].count(f"{delimiter} ") == len(columns) - 1,
    )
    return _split(chain(head[number:], lines), number + 1, layout, name)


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


def records_under(rows: Iterable[tuple[int, list[str]]], headers: Sequence[str]) -> Iterator[Record]:
    """Empty rows and repeats of the header are left out."""
    columns = [column_name(header) for header in headers]
    for number, cells in rows:
        if any(map(str.strip, cells)) and [column_name(cell[:100]) for cell in cells] != columns:
            problem = _OVERFULL if any(map(str.strip, cells[len(columns) :])) else None
            yield Record(number, list(zip(columns, cells, strict=False)), problem, headers)


def _split(lines: Iterator[str], number: int, layout: _Layout, name: str) -> Iterator[Record]:
    """Like `csv.reader`, but a quote left open costs its own row and does not swallow those after it."""
    again: deque[str] = deque()
    taken: list[str] = []
    open_quotes = 0

    def feed() -> Iterator[str]:
        while line := (again.popleft() if again else next(lines, "")):
            if line.count(layout.delimiter) > _MOST_CELLS:  # parsing millions would take a gigabyte
                raise InputError(f"{name}, row {number}: it has more cells than the limit of {_MOST_CELLS:,}.")
            taken.append(line)
            yield line

    while True:
        taken.clear()
        try:
            cells = next(csv.reader(feed(), delimiter=layout.delimiter, skipinitialspace=True, strict=True), None)
            if cells is None:
                return
            is_whole = len(taken) == 1 or not _swallows_rows(taken, cells, layout)
        except csv.Error:
            is_whole = False
        if not is_whole:
            open_quotes += len(taken) > 1
            if open_quotes > _MOST_OPEN_QUOTES:
                raise InputError(f"{name} has over {_MOST_OPEN_QUOTES} broken rows. {_BROKEN_QUOTE}")
            again.extendleft(reversed(taken[1:]))
            cells, is_whole = _typed(taken[0], layout.delimiter)
        for record in records_under([(number, cells or [])], layout.headers):
            yield record if is_whole else replace(record, problem=_BROKEN_QUOTE)
        number += 1  # as a spreadsheet counts, however many lines a cell holds


def _swallows_rows(lines: list[str], cells: list[str], layout: _Layout) -> bool:
    """Whether a quote was closed only by a stray one, as in `12"`, after lines that read as rows of their own."""
    width = len(layout.headers)
    if width == 1:
        return False  # any line would read as a row
    is_main = "\n" in "".join(cells[layout.main : layout.main + 1])
    # Prose has a space after a comma, or a digit on each side. A delimiter has not, unless the header's do.
    mark = re.escape(layout.delimiter)
    between = re.compile(mark if layout.spaced and is_main else rf"{mark}(?! )(?<!\d,(?=\d))")
    first, *rest = (between.split(line) for line in lines if line.strip())
    rows = [row for row in rest if len(row) == width and len(row[layout.main].split()) >= _FEWEST_WORDS]
    return len(first) == width and bool(rows) and 2 * len(rows) >= len(rest)


def _typed(line: str, delimiter: str) -> tuple[list[str], bool]:
    """A row typed by hand, whose quotes are part of its text: `"Never," she said<tab>…`. Also, whether it is whole."""
    cells = [cell.strip() for cell in line.rstrip("\r\n").split(delimiter)]
    is_whole = delimiter in ("\t", _NO_DELIMITER) or all(cell.count('"') % 2 == 0 for cell in cells)
    return [cell[1:-1] if len(cell) > 1 and cell[0] == cell[-1] == '"' else cell for cell in cells], is_whole
