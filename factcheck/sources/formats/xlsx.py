"""The sheets of a workbook, with their values as the sheet shows them."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate
from typing import Any
from zipfile import ZipFile

from factcheck.sources.blocks import Block, Paragraph, write
from factcheck.sources.formats.number_formats import format_value
from factcheck.sources.formats.sheets import sheet_blocks
from factcheck.sources.formats.spoken import spoken_table
from factcheck.sources.limits import office_file
from factcheck.sources.tables import EMPTY, Box, check_cells
from factcheck.text.content import Content
from factcheck.text.headers import has_year, is_figure

_MERGED = re.compile(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')
_HIDDEN = re.compile(rb'<(?:\w+:)?(row|col) ([^<>]*?hidden="(?:1|true)"[^<>]*)>')


def shown(cell: Any) -> str:
    """An openpyxl cell as the sheet shows it: 0.475 may be "47.5%". A formula with no stored value is empty."""
    return "" if cell.value is None else format_value(cell.value, cell.number_format)


def read_workbook(data: bytes, name: str) -> Content:
    import openpyxl  # slow to import

    with office_file(data, name) as file:
        book, archive = openpyxl.load_workbook(file, read_only=True, data_only=True), ZipFile(file)
        sheets, budget = {}, _Cells(name)
        for sheet in book.worksheets:
            if sheet.sheet_state == "visible":
                sheets[sheet.title] = _rows(sheet, archive.read(sheet._worksheet_path), budget)
    said = (spoken_table(([box.text for box in row] for row in rows), name) for rows in sheets.values())
    spoken = list(filter(None, said))
    return _joined(spoken) if spoken else write(_blocks(sheets), name)


def _joined(sheets: list[Content]) -> Content:
    starts = accumulate((len(sheet.text) + 2 for sheet in sheets), initial=0)
    marks = (
        replace(m, start=m.start + start) for sheet, start in zip(sheets, starts, strict=False) for m in sheet.marks
    )
    return replace(sheets[0], text="\n\n".join(sheet.text for sheet in sheets), marks=tuple(marks))


class _Cells:
    """Counts the cells that are visited, which a few bytes can make billions."""

    def __init__(self, name: str) -> None:
        self._name, self._count = name, 0

    def add(self, cells: int) -> None:
        self._count += cells
        check_cells(self._count, self._name)


def _blocks(sheets: dict[str, list[list[Box]]]) -> Iterator[Block]:
    filled = {title: rows for title, rows in sheets.items() if any(box.text for row in rows for box in row)}
    for title, rows in filled.items():
        top = [box.text for row in rows[:10] for box in row if box.text]
        if len(filled) > 1:
            # A name such as "Results 2023" must not head a table that gives its own period.
            has_periods = has_year(title) and any(has_year(text) and not is_figure(text) for text in top)
            yield Paragraph(top[0] if has_periods else title, 2, title)
        yield from sheet_blocks(rows)


def _rows(sheet: Any, xml: bytes, cells: _Cells) -> list[list[Box]]:
    """A read-only sheet does not say what is merged or hidden, so that is taken from its XML."""
    from openpyxl.utils import range_boundaries

    sheet.reset_dimensions()  # some programs write a wrong size, which would cut rows off
    rows = []
    for row in sheet.rows:
        cells.add(len(row) or 1)
        rows.append([_box(cell, sheet.title) for cell in row])
    width = max(map(len, rows), default=0)
    for merged in _MERGED.findall(xml):
        left, top, right, bottom = range_boundaries(merged.decode())
        for row in rows[top - 1 : bottom] if top <= len(rows) and left <= len(rows[top - 1]) else []:
            cells.add(count := min(right, width) - left + 1)
            row += [EMPTY] * (left - 1 - len(row))
            row[left - 1 : left - 1 + count] = [rows[top - 1][left - 1]] * count
    hidden: dict[bytes, set[int]] = {b"row": set(), b"col": set()}
    for kind, attributes in _HIDDEN.findall(xml):
        edges = [int(edge) for edge in re.findall(rb'\b(?:r|min|max)="(\d+)"', attributes)] or [0]
        places = range(min(edges), max(edges) + 1 if kind == b"row" else min(max(edges), width) + 1)
        cells.add(len(places))
        hidden[kind].update(places)
    return [
        [box for column, box in enumerate(row, 1) if column not in hidden[b"col"]]
        for number, row in enumerate(rows, 1)
        if number not in hidden[b"row"]
    ]


def _box(cell: Any, sheet: str) -> Box:
    text = unicodedata.normalize("NFC", shown(cell).strip())
    return Box(text, location=sheet) if text and not cell.font.strike else EMPTY
