"""Rows of claims from CSV, TSV, xlsx and JSON Lines."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import Any, Self

from factcheck.batch import cells
from factcheck.batch.columns import claim_columns, language_named, roles
from factcheck.batch.json_lines import json_records
from factcheck.errors import InputError
from factcheck.options import Genre, Language
from factcheck.sources.decoding import open_text
from factcheck.sources.limits import load
from factcheck.sources.source import Source
from factcheck.sources.tables import check_cells
from factcheck.text.records import Record, delimited_records

TABLE_ENDINGS = (".csv", ".tsv", ".txt", ".xlsx", ".jsonl", ".ndjson")

_ONLY_A_LINK = (
    "A source is only a link, and was not fetched. Put the page's text in the cell, "
    'or run the batch with "Fetch links" (--fetch-links).'
)


@dataclass(frozen=True, kw_only=True)
class Row:
    """A claim to check or, if `error` is set, why this row cannot be."""

    id: str | int | float | None = None
    claim: str = ""
    sources: tuple[str | Source, ...] = ()
    language: Language | None = None
    genre: Genre | None = None
    context: str | None = None
    error: str | None = None
    links: tuple[str, ...] = ()  # set when fetching these sources would clear the error
    sheet: str | None = None
    row: int | None = None  # as a spreadsheet numbers it, or its line in JSON Lines
    columns: dict[str, Any] = field(default_factory=dict)  # the user's other columns, by header

    def failed(self, problem: object) -> Self:
        place = f'Sheet "{self.sheet}", row {self.row}: ' if self.sheet else f"Row {self.row}: " if self.row else ""
        return replace(self, error=f"{place}{problem}", links=())


@dataclass(frozen=True)
class ClaimTable:
    rows: list[Row]
    used: dict[str, str]  # each header that was read, and its job
    unused: list[str]  # the headers in the rows' `columns`
    sheets_left_out: list[str]


def read_rows(path: str | PathLike[str], *, review: bool = False) -> Iterator[Row]:
    """A file that cannot be used at all raises `InputError` at once. With `review`, the claims are drafts."""
    return iter(read_table(path, review=review).rows)


def read_table(path: str | PathLike[str], *, review: bool = False, most: int | None = None) -> ClaimTable:
    """The rows, with what was made of the columns. `most` bounds the work: that many rows, within a sheet's cells."""
    rows, left_out, size = [], list[str](), 0
    used: dict[str, str] = {}
    for record in islice(_records(Path(path), claim_columns(review), left_out), most):
        if most:
            check_cells(size := size + len(record.headers), Path(path).name)
        fields = list(_fields(record, review))
        used |= {header: role for header, role, _ in fields if role}
        rows.append(_row(record, fields))
    return ClaimTable(rows, used, list({header: None for row in rows for header in row.columns}), left_out)


def _records(path: Path, wanted: list[str], left_out: list[str]) -> Iterator[Record]:
    data, ending = load(path), path.suffix.lower()
    if not data:
        raise InputError(f"{path.name} is empty.")
    if ending in (".xlsx", ".xlsm", ".xls"):
        from factcheck.batch.workbook import workbook_records  # openpyxl is slow to import

        return workbook_records(data, wanted, path.name, left_out)
    if ending in (".jsonl", ".ndjson", ".json"):
        return json_records(open_text(data, path.name), wanted, path.name)
    if ending in TABLE_ENDINGS:
        return delimited_records(open_text(data, path.name), wanted, path.name)
    raise InputError(f"{path.name} is not a table that can be read. Use one of: {', '.join(TABLE_ENDINGS)}.")


def _fields(record: Record, review: bool) -> Iterator[tuple[str, str | None, Any]]:
    """Each column's header, made unique, with its job and its value. A short row's last cells are empty."""
    values = [value for _, value in record.cells] + [""] * (len(record.headers) - len(record.cells))
    seen: Counter[str] = Counter()
    jobs = roles(tuple(record.headers), review)
    for place, (written, role, value) in enumerate(zip(record.headers, jobs, values, strict=True), 1):
        if written or value != "":
            header = cells.writable(written) or f"column {place}"
            seen[header] += 1
            # Data sets and exported annotations have offsets or ids under "evidence".
            is_other = role == "source" and "source" not in header.lower() and not _is_text(value)
            yield header if seen[header] == 1 else f"{header} ({seen[header]})", None if is_other else role, value


def _is_text(value: object) -> bool:
    return value is None or all(isinstance(part, str) for part in _parts(value))


def _parts(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _row(record: Record, fields: list[tuple[str, str | None, Any]]) -> Row:
    values = {role: value for _, role, value in reversed(fields)}
    row = Row(
        id=_identifier(values.get("id")),
        claim=cells.writable(str(values.get("claim") or "")).strip(),
        sheet=record.sheet,
        row=record.number,
        columns={header: cells.writable(value) for header, role, value in fields if not role},
    )
    try:
        if record.problem:
            raise InputError(record.problem)
        for _, role, value in fields:
            if role not in (None, "source") and value != values[role]:
                raise InputError(f'There are two "{role}" columns. Keep one.')
        claim, language, genre, context = (
            cells.text(values.get(role), role) for role in ("claim", "language", "genre", "context")
        )
        if not claim:
            raise InputError('The "claim" is empty or missing.')
        texts, links = _sources((header, value) for header, role, value in fields if role == "source")
        row = replace(
            row,
            sources=texts,
            language=language_named(language) if language else None,
            genre=Genre(genre) if genre else None,
            context=context or None,
        )
    except InputError as error:
        return row.failed(error)
    return replace(row.failed(_ONLY_A_LINK), links=links) if links else row


def _identifier(value: Any) -> str | int | float | None:
    value = cells.writable(value)
    return value if value is None or isinstance(value, int | float) else str(value).strip() or None


def _sources(fields: Iterable[tuple[str, Any]]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The texts, and the links."""
    texts, links = [], []
    for header, value in fields:
        for source in _parts(value):
            if cells.text(source, header):
                found = cells.links(source)
                links += found
                texts += [] if found else [str(source)]  # not trimmed, since offsets count from its first character
    return tuple(texts), tuple(links)
