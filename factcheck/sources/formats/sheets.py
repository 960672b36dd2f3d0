"""A sheet of figures, from a workbook or a CSV file. It may hold titles, notes and several tables."""

import csv
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from io import StringIO
from itertools import groupby, islice, pairwise

from factcheck.errors import InputError
from factcheck.sources.blocks import Block, write
from factcheck.sources.formats.spoken import spoken_table
from factcheck.sources.tables import EMPTY, Box, Grid, check_cells
from factcheck.text.content import Content, check_length
from factcheck.text.headers import is_figure
from factcheck.text.records import HEADER_WITHIN

_DELIMITERS = "\t;,|"


def read_delimited(text: str, name: str) -> Content:
    check_cells(max(map(text.count, _DELIMITERS)) + 4 * text.count("\n"), name)  # a row costs as much as four cells
    if text[:4].lower() == "sep=":  # Excel's hint
        text = text.partition("\n")[2]
    delimiter = max(_DELIMITERS, key=lambda delimiter: _agreement(text, delimiter))
    if not _agreement(text, delimiter)[0]:
        delimiter = "\x1f"  # with one column, people do not quote their commas
    rows = list(_rows(text, delimiter, name))
    if spoken := spoken_table(rows, name):
        return spoken
    check_length(sum(len(cell) + len(" | ") for row in rows for cell in row if cell), name)
    _check_widths(rows, name)
    boxes = [[Box(cell.strip()) if cell.strip() else EMPTY for cell in row] for row in rows]
    return write(sheet_blocks(boxes, merges=False), name)


def _agreement(text: str, delimiter: str) -> tuple[int, int]:
    """How many of the first rows split into the same number of cells, and that number."""
    lines = StringIO(text[:100_000])
    rows = [row for row in islice(csv.reader(lines, delimiter=delimiter, skipinitialspace=True), HEADER_WITHIN) if row]
    widths = Counter(len(row) for row in rows if len(row) > 1)
    width, count = widths.most_common(1)[0] if widths else (0, 0)
    is_punctuation = count and len(rows[0]) == 1 and 2 * text.count(f"{delimiter} ") > text.count(delimiter)
    return (0, 0) if is_punctuation and (count < len(rows) - 1 or count < 3) else (count, width)


def _rows(text: str, delimiter: str, name: str) -> Iterator[list[str]]:
    reader, line = csv.reader(StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True), 0
    try:
        for row in reader:
            lines = delimiter.join(row).splitlines()
            if len(row) > 1 and len(lines) > 1 and all(each.count(delimiter) == len(row) - 1 for each in lines):
                raise csv.Error  # a stray quote further down closed it, and whole rows became one cell
            yield row
            line = reader.line_num
    except csv.Error as error:
        raise InputError(f"{name}, line {line + 1}: a quotation mark is not closed.") from error


def _check_widths(rows: list[list[str]], name: str) -> None:
    """An unquoted "1,200" would move every figure after it to the wrong column."""
    header, is_settled = 0, False
    for number, (row, following) in enumerate(pairwise([*rows, []]), 1):
        has_figures = any(is_figure(cell.strip()) for cell in row[1:])
        is_header = not has_figures and header <= 2 < len(row) == len(following)  # under fields such as "Source,ONS"
        is_settled = any(row) and not is_header and (is_settled or (header > 1 and has_figures))
        if is_settled and any(map(str.strip, row[header:])):
            raise InputError(f"{name}, row {number}: it has more cells than the header. Quote cells that hold a comma.")
        is_settled = is_settled or (any(row) and len(row) == header > 1)
        header = header if is_settled else max(header, len(row))


def sheet_blocks(rows: list[list[Box]], *, merges: bool = True) -> Iterator[Block]:
    """After an empty row, a new table starts only if headers come before the next figures."""
    table: list[list[Box]] = []
    has_figures = False
    for is_filled, group in groupby(_with_fields(rows), key=lambda row: any(box.text for box in row)):
        run = list(group)
        if not is_filled:
            continue
        first = next((row for row in run if len({box for box in row if box.text}) > 1), None)
        if has_figures and first and not _has_figure(first):
            cut = len(table)
            while not _has_figure(table[cut - 1]) and len(table[cut - 1][0].text.split()) < 12:
                cut -= 1  # the new table's titles
            yield Grid(table[:cut], merges)
            table, has_figures = table[cut:], False
        table += run
        has_figures = has_figures or any(map(_has_figure, run))
    yield Grid(table, merges)


def _with_fields(rows: list[list[Box]]) -> list[list[Box]]:
    """Labels and values over a wider header, such as "Source" and "ONS", are not the table's."""
    top = next((i for i, row in enumerate(rows[:HEADER_WITHIN]) if any(box.text for box in row[2:])), 0)
    if not top or not rows[top][0].text or _has_figure(rows[top]) or not all(box.text for box in rows[top][:3]):
        return rows
    fields = ([box for box in dict.fromkeys(row) if box.text] for row in rows[:top])
    return [
        [replace(b, text=": ".join(box.text.rstrip(":") for box in boxes)) for b in boxes[:1]] for boxes in fields
    ] + rows[top:]


def _has_figure(row: list[Box]) -> bool:
    return any(is_figure(box.text) for box in row[1:])
