"""Check a table of claims, and write the results as they come."""

import hashlib
import json
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from factcheck import __version__
from factcheck.batch.journal import resume
from factcheck.batch.rows import Row, read_rows
from factcheck.errors import InputError
from factcheck.pipeline.inputs import Request
from factcheck.sources.limits import load
from factcheck.spreadsheet import BATCH_COLUMNS, csv_line, flatten, to_csv

if TYPE_CHECKING:
    from factcheck.checker import FactChecker

OUTPUT_ENDINGS = (".jsonl", ".ndjson", ".csv")


def check_rows(checker: "FactChecker", rows: Iterable[Row], **options: Any) -> Iterator[dict[str, Any]]:
    """One result for each row, in order: `id` and the JSON of `verify`, or `id` and `error`.

    `options` are those of `verify`. A row's own language, genre and context come before them.
    """
    rest = iter(rows)
    while part := list(islice(rest, checker.claims_at_once)):
        yield from _check_together(checker, part, options)


def _check_together(checker: "FactChecker", rows: list[Row], options: dict[str, Any]) -> list[dict[str, Any]]:
    try:
        results = checker.verify_many([_request(row, options) for row in rows])
    except InputError as error:  # a model that cannot be loaded is no fault of a row, and stops the batch
        if len(rows) == 1:
            return [{"id": rows[0].id, "error": str(error)}]
        return [result for row in rows for result in _check_together(checker, [row], options)]
    return [{"id": row.id, **result.to_dict()} for row, result in zip(rows, results, strict=True)]


def _request(row: Row, options: dict[str, Any]) -> Request:
    if row.error:
        raise InputError(row.error)
    own = {name: value for name in ("language", "genre", "context") if (value := getattr(row, name))}
    return Request(row.claim, row.sources, **options | own)


def run_batch(
    checker: "FactChecker",
    path: str | PathLike[str],
    output: str | PathLike[str],
    *,
    models: Iterable[str] = (),
    progress: Callable[[int, int, dict[str, Any] | None], object] = lambda done, total, result: None,
    **options: Any,
) -> None:
    """Write each row's result to `output`, going on from where an earlier run of the same job stopped.

    The job is the input's contents, the options, and `models`: the names of any checkpoints that `checker` was given.
    `progress` is called at the start, with no result, and after each row.
    """
    path, output = Path(path), Path(output)
    if output.suffix.lower() not in OUTPUT_ENDINGS:
        raise InputError(f"The output's name should end in .jsonl or .csv, and {output.name} does not.")
    is_csv = output.suffix.lower() == ".csv"
    total = sum(1 for _ in read_rows(path))
    settings = json.dumps([__version__, list(models), options], sort_keys=True)
    job = hashlib.sha256(hashlib.sha256(load(path)).digest() + settings.encode()).hexdigest()
    with resume(output, job) as file:
        if is_csv and not file.records:
            file.append(to_csv([], BATCH_COLUMNS).encode())
        done = file.records - is_csv
        progress(done, total, None)
        for result in check_rows(checker, islice(read_rows(path), done, None), **options):
            line = csv_line(flatten(result).values()) if is_csv else json.dumps(result, ensure_ascii=False) + "\n"
            file.append(line.encode())
            progress(file.records - is_csv, total, result)
