"""Check a table of claims, and write the results as they come."""

import hashlib
import json
from collections.abc import Callable, Iterable
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from factcheck import __version__
from factcheck.batch.checking import Json, check_rows
from factcheck.batch.journal import journal_of, resume
from factcheck.batch.rows import read_table
from factcheck.errors import InputError
from factcheck.reports import html
from factcheck.sources.limits import load
from factcheck.spreadsheet import batch_columns, csv_line, flatten, to_csv, to_xlsx

if TYPE_CHECKING:
    from factcheck.checker import FactChecker

_ROW_BY_ROW = (".jsonl", ".ndjson", ".csv")
_WRITTEN_WHOLE = (".xlsx", ".html")


def run_batch(
    checker: "FactChecker",
    path: str | PathLike[str],
    output: str | PathLike[str],
    *,
    review: bool = False,
    models: Iterable[str] = (),
    progress: Callable[[int, int, Json | None], object] = lambda done, total, result: None,
    **options: Any,
) -> None:
    """Write each row's result to `output`, going on from where an earlier run of the same job stopped.

    The job is the input's contents, the options of `check_rows`, and `models`: the names of any checkpoints that
    `checker` was given, with the contents of its library.
    `progress` is called at the start, with no result, and after each row.
    """
    path, output = Path(path), Path(output)
    lines, is_csv = running_file(output), output.suffix.lower() == ".csv"
    table = read_table(path, review=review)
    columns = batch_columns(table.unused, review=review)
    library = [checker.library.version] if checker.library else []
    settings = json.dumps([__version__, [*models, *library], review, options], sort_keys=True)
    job = hashlib.sha256(hashlib.sha256(load(path)).digest() + settings.encode()).hexdigest()
    with resume(lines, job) as file:
        if is_csv and not file.records:
            file.append(to_csv([], columns).encode())
        progress(done := file.records - is_csv, len(table.rows), None)
        for result in check_rows(checker, table.rows[done:], review=review, **options):
            line = (
                csv_line(flatten(result, columns).values()) if is_csv else json.dumps(result, ensure_ascii=False) + "\n"
            )
            file.append(line.encode())
            progress(file.records - is_csv, len(table.rows), result)
    if lines != output:
        _write_whole(output, [json.loads(line) for line in lines.read_bytes().splitlines()], columns, path.name)
        lines.unlink()
        journal_of(lines).unlink()


def running_file(output: Path) -> Path:
    """Where rows go as they are found. A workbook or a report cannot grow, so its rows wait in a file beside it."""
    if output.suffix.lower() in _ROW_BY_ROW:
        return output
    if output.suffix.lower() not in _WRITTEN_WHOLE:
        raise InputError(f"The output's name should end in .jsonl, .csv, .xlsx or .html, and {output.name} does not.")
    if output.exists():
        raise InputError(f"{output} already exists. It was left as it is. Choose another output, or delete it.")
    return output.with_name(f"{output.name}.jsonl")


def _write_whole(output: Path, results: list[Json], columns: list[str], name: str) -> None:
    if output.suffix.lower() == ".xlsx":
        data = to_xlsx([columns, *(flatten(result, columns).values() for result in results)])
    else:
        data = html.batch_report(results, notes=[name]).encode()
    with output.open("xb") as file:  # never over a file that has appeared meanwhile
        file.write(data)
