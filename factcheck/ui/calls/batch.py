"""A table of claims."""

import re
from base64 import b64encode
from collections.abc import Iterator
from dataclasses import asdict, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from pydantic import Base64Bytes

from factcheck.batch import checking, rows
from factcheck.batch.rows import Row
from factcheck.checker import FactChecker
from factcheck.errors import InputError
from factcheck.options import Language
from factcheck.reports import html
from factcheck.spreadsheet import batch_columns, csv_line, flatten, to_xlsx
from factcheck.ui.endpoints import Json, Lane, add_private
from factcheck.ui.worker import Worker

MAX_ROWS = 20_000


def read_table(name: str, data: Base64Bytes) -> Json:
    with TemporaryDirectory() as folder:
        path = Path(folder, re.sub(r"[^\w .()-]", "_", name)[-60:].lstrip(".") or "table")  # messages quote its name
        path.write_bytes(data)
        table = rows.read_table(path, most=MAX_ROWS + 1)
    if len(table.rows) > MAX_ROWS:
        raise InputError(f"{name} is over the page's limit of {MAX_ROWS:,} rows. `factcheck batch` has none.")
    if not table.rows:
        raise InputError(f"{name} has no rows.")
    return _for_a_browser(asdict(table)) | {"used": list(table.used.items())}


def _for_a_browser(value: Any) -> Any:
    """JavaScript would round a long number, such as a tweet's id, so it goes as text."""
    if isinstance(value, dict):
        return {key: _for_a_browser(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return list(map(_for_a_browser, value))
    return str(value) if isinstance(value, int) and abs(value) > 2**53 else value


def fetch_links(rows: list[Row]) -> Iterator[Json]:
    yield from map(asdict, checking.with_links_fetched(rows))


def unchecked_rows(rows: list[Row], fetch_links: bool) -> Json:
    """Results for the rows that a stopped batch did not reach."""
    waiting = (replace(row, error=None) if fetch_links and row.links else row for row in rows)
    return {"results": list(map(checking.unchecked, waiting))}


def batch_cells(results: list[Json], unused: list[str], header: bool, as_csv: bool) -> Json:
    """A large batch is more than one call can carry, so its files are written in parts."""
    columns = batch_columns(unused)
    cells = [columns] * header + [list(flatten(result, columns).values()) for result in results]
    return {"text": "".join(map(csv_line, cells))} if as_csv else {"cells": cells}


def workbook(cells: list[list[Any]]) -> Json:
    return {"data": b64encode(to_xlsx(cells)).decode()}


def batch_frame(results: list[Json], notes: list[str], language: Language) -> Json:
    return {"frame": html.batch_frame(results, notes=notes, language=language)}


def batch_rows(results: list[Json], language: Language) -> Json:
    return {"text": html.batch_rows(results, language=language)}


def _check(checker: FactChecker, done: list[Json], rows: list[Row], options: Json) -> Iterator[Json]:
    return checking.check_rows(checker, rows[len(done) :], review=False, fetch_links=False, **options)


def add(worker: Worker) -> None:
    def check_rows(rows: list[Row], k: int | None = None, **options: Any) -> Iterator[Json]:
        yield from worker.stream(_check, rows, {"k": k, **options})

    add_private(Lane.READING, read_table, unchecked_rows, batch_cells, workbook, batch_frame, batch_rows)
    add_private(Lane.NETWORK, fetch_links)
    add_private(Lane.LONG, check_rows)
