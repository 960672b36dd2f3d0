"""Records from the sheets of a workbook, with what its cells hide: formulas, links and merges."""

import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import Any
from zipfile import ZipFile

import openpyxl
from openpyxl.packaging.relationship import get_dependents, get_rels_path
from openpyxl.utils import range_boundaries

from factcheck.batch.cells import Formula, Label
from factcheck.sources.formats.xlsx import shown
from factcheck.sources.limits import office_file
from factcheck.sources.tables import check_cells
from factcheck.text.records import HEADER_WITHIN, Record, find_header, no_column, records_under

_LINK_FORMULA = re.compile(r'=HYPERLINK\("([^"]+)"', re.IGNORECASE)
_FORMULA = re.compile(rb"<(?:\w+:)?f[ >/]")
_RANGE = re.compile(rb"<(?:\w+:)?(hyperlink|mergeCell) ([^<>]{0,5000})")
_ATTRIBUTE = re.compile(r'\b(ref|id)="([^"]*)"')

_Place = tuple[int, int]  # row and column, from 1


def workbook_records(data: bytes, wanted: Collection[str], name: str, left_out: list[str]) -> Iterator[Record]:
    """The records of every visible sheet that has a `wanted` column. The other sheets' names join `left_out`."""
    heads, is_read = [], False
    with office_file(data, name) as file:
        # openpyxl gives a cell's value or its formula, never both.
        values, formulas = (openpyxl.load_workbook(file, read_only=True, data_only=only) for only in (True, False))
        for sheet, written in zip(values.worksheets, formulas.worksheets, strict=True):
            rows = _rows(sheet, written, ZipFile(file), name) if sheet.sheet_state == "visible" else iter(())
            heads.append(head := list(islice(rows, HEADER_WITHIN)))
            if header := find_header(head, wanted):
                is_read, headers = True, [cell.strip() for cell in head[header[0] - 1][1]]
                for number, cells in chain(head[header[0] :], rows):
                    named = headers + [""] * (len(cells) - len(headers))  # a note beside the table breaks no row
                    yield from (replace(row, sheet=sheet.title) for row in records_under([(number, cells)], named))
            elif sheet.sheet_state != "visible" or any(any(cells) for _, cells in head):
                left_out.append(sheet.title)
    if not is_read:
        raise no_column(heads, wanted, name)


def _rows(sheet: Any, written: Any, archive: ZipFile, name: str) -> Iterator[tuple[int, list[str]]]:
    xml = archive.read(sheet._worksheet_path)
    links, merges = _links_and_merges(xml, archive, sheet._worksheet_path)
    merged: dict[int, tuple[int, str]] = {}  # by column: the row in which a merge ends, and its text
    visited = 0
    for part in (sheet, written):
        part.reset_dimensions()  # some programs write a wrong size, which would cut rows off
    both = zip(sheet.rows, written.rows, strict=True) if _FORMULA.search(xml) else ((row, row) for row in sheet.rows)
    for number, (cells, formulas) in enumerate(both, 1):
        pairs = enumerate(zip(cells, formulas, strict=True), 1)
        texts = [_text(cell, formula, links.get((number, column))) for column, (cell, formula) in pairs]
        if any(texts):
            merged |= {c: (merges[number, c], text) for c, text in enumerate(texts, 1) if (number, c) in merges}
            texts += [""] * (max(merged, default=0) - len(texts))
            texts = [merged[c][1] if number <= merged.get(c, (0,))[0] else text for c, text in enumerate(texts, 1)]
        check_cells(visited := visited + len(texts) + 1, name)  # a few bytes can stand for billions of empty cells
        yield number, texts


def _text(cell: Any, formula: Any, link: str | None) -> str:
    written = str(getattr(formula.value, "text", formula.value)) if formula.data_type == "f" else ""
    if found := _LINK_FORMULA.match(written):
        link = found[1]
    if link:
        return Label(shown(cell) or link, link)
    if written and cell.value is None and cell.data_type != "str":  # "str" is a stored value of no letters
        return Formula(written)
    return shown(cell)


def _links_and_merges(xml: bytes, archive: ZipFile, path: str) -> tuple[dict[_Place, str], dict[_Place, int]]:
    """Where cells link to, and the last row of those merged downwards. openpyxl reads these only with a whole book."""
    has_targets = get_rels_path(path) in archive.namelist()
    targets = {to.Id: to.Target for to in get_dependents(archive, get_rels_path(path))} if has_targets else {}
    links, merges = {}, {}
    for tag, written in _RANGE.findall(xml):
        attributes = dict(_ATTRIBUTE.findall(written.decode()))
        column, row, _, last = range_boundaries(attributes["ref"])
        if tag == b"mergeCell":
            merges[row, column] = last
        elif "id" in attributes:  # the others lead to a place in the workbook
            links[row, column] = targets[attributes["id"]]
    return links, merges
