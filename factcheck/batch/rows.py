"""Rows of claims from CSV, TSV, xlsx and JSON Lines."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from factcheck.errors import InputError
from factcheck.options import Genre, Language
from factcheck.sources.decoding import open_text
from factcheck.sources.formats.xlsx import workbook_records
from factcheck.sources.limits import load
from factcheck.text.records import Record, column_name, delimited_records

TABLE_ENDINGS = (".csv", ".tsv", ".txt", ".xlsx", ".jsonl", ".ndjson")

_SOURCE_COLUMN = re.compile(r"sources?(?: ?\d+)?")
_SINGLE_COLUMNS = ("id", "claim", "language", "genre", "context")
_UNWRITABLE = re.compile("[\ud800-\udfff]")


@dataclass(frozen=True, kw_only=True)
class Row:
    """A claim to check or, if `error` is set, why this row cannot be. Sources are always text."""

    id: str | int | float | None = None
    claim: str = ""
    sources: tuple[str, ...] = ()
    language: Language | None = None
    genre: Genre | None = None
    context: str | None = None
    error: str | None = None


def read_rows(path: str | PathLike[str]) -> Iterator[Row]:
    """Rows are parsed as they are asked for. A file that cannot be used at all raises `InputError` at once."""
    path = Path(path)
    data, ending = load(path), path.suffix.lower()
    if not data:
        raise InputError(f"{path.name} is empty.")
    if ending in (".xlsx", ".xlsm", ".xls"):
        return map(_table_row, workbook_records(data, ["claim"], path.name))
    if ending in (".jsonl", ".ndjson", ".json"):
        _check_keys(open_text(data, path.name), path.name)
        return (_json_row(n, line) for n, line in enumerate(open_text(data, path.name), 1) if line.strip())
    if ending in TABLE_ENDINGS:
        return map(_table_row, delimited_records(open_text(data, path.name), ["claim"], path.name))
    raise InputError(f"{path.name} is not a table that can be read. Use one of: {', '.join(TABLE_ENDINGS)}.")


def _table_row(record: Record) -> Row:
    return _row(f"Row {record.number}", record.cells, record.problem)


def _json_row(number: int, line: str) -> Row:
    try:
        return _row(f"Line {number}", _json_fields(line))
    except InputError as error:
        return Row(error=f"Line {number}: {error}")


def _json_fields(line: str) -> list[tuple[str, Any]]:
    try:
        fields = json.loads(line.lstrip("\ufeff"), parse_constant=lambda _: None)  # pandas writes NaN for "empty"
    except (ValueError, RecursionError) as error:
        raise InputError(f"Not valid JSON ({getattr(error, 'msg', 'too large or too deep')}).") from error
    if not isinstance(fields, dict):
        raise InputError('Expected an object such as {"claim": "…"}.')
    return [(column_name(key), value) for key, value in fields.items()]


def _check_keys(lines: Iterable[str], name: str) -> None:
    found: dict[str, None] = {}
    for line in lines:
        try:
            found |= dict.fromkeys(key[:40] for key, _ in _json_fields(line))
        except InputError:
            continue
        if "claim" in found:
            return
    if not found:
        raise InputError(f'{name} is not JSON Lines: each line should be one object, such as {{"claim": "…"}}.')
    raise InputError(f'{name} has no "claim" field. Fields found: {json.dumps(list(found)[:30])[1:-1]}.')


def _row(place: str, fields: list[tuple[str, Any]], problem: str | None = None) -> Row:
    values = dict(fields)
    identifier = None
    try:
        identifier = _identifier(values.get("id"))
        if problem:
            raise InputError(problem)
        for column in _SINGLE_COLUMNS:
            if len({str(value) for name, value in fields if name == column}) > 1:
                raise InputError(f'There are two "{column}" columns. Keep one.')
        claim, language, genre, context = (_text(values.get(column), column) for column in _SINGLE_COLUMNS[1:])
        if not claim:
            raise InputError('The "claim" is empty or missing.')
        return Row(
            id=identifier,
            claim=claim,
            sources=tuple(_sources(value for name, value in fields if _SOURCE_COLUMN.fullmatch(name))),
            language=Language(language) if language else None,
            genre=Genre(genre) if genre else None,
            context=context or None,
        )
    except InputError as error:
        return Row(id=identifier, error=f"{place}: {error}")


def _identifier(value: object) -> str | int | float | None:
    if isinstance(value, int) or (isinstance(value, float) and abs(value) != float("inf")):
        return value
    return _text(value, "id") or None


def _sources(values: Iterable[Any]) -> Iterator[str]:
    for value in values:
        for source in value if isinstance(value, list) else [value]:
            if _text(source, "source"):
                yield source  # not trimmed, since offsets count from its first character


def _text(value: object, column: str) -> str:
    if value is not None and not isinstance(value, str):
        raise InputError(f'The "{column}" should be text, not {json.dumps(value)[:40]}.')
    if value and _UNWRITABLE.search(value):
        raise InputError(f'The "{column}" holds half of a Unicode character, as when an emoji is cut in two.')
    return (value or "").strip()
