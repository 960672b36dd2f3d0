"""`factcheck batch`."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tqdm import tqdm

from factcheck.cli import shared
from factcheck.reports import terminal

if TYPE_CHECKING:
    from factcheck.batch.rows import ClaimTable

SUMMARY = "check a table of claims; run it again to resume"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="CSV, TSV, xlsx or JSON Lines, with a claim column")
    parser.add_argument(
        "--output", "-o", type=Path, required=True, metavar="OUT", help="a .jsonl, .csv, .xlsx or .html file"
    )
    parser.add_argument("--review", action="store_true", help="review each row as a whole draft or answer")
    parser.add_argument("--fetch-links", action="store_true", help="fetch the sources that are only links")
    shared.add_method_options(parser)


def run(arguments: Namespace) -> None:
    from factcheck.batch.rows import read_table
    from factcheck.batch.running import run_batch, running_file

    # Both raise now, before any model is loaded.
    table, lines = read_table(arguments.file, review=arguments.review), running_file(arguments.output)
    notes, checker, failed = list(_columns(table)), shared.load_checker(arguments), 0
    with tqdm(unit="row", mininterval=1, delay=0.01) as bar:

        def progress(done: int, total: int, result: dict[str, Any] | None) -> None:
            nonlocal failed
            if result is None:
                bar.total, bar.initial, bar.n, bar.last_print_n = total, done, done, done
                for note in [*notes, f"Resuming after row {done} of {total}."] if done else notes:
                    _say(note)
            else:
                failed += "error" in result
                bar.update()

        options = {"review": arguments.review, "fetch_links": arguments.fetch_links, **shared.options(arguments)}
        try:
            run_batch(
                checker, arguments.file, arguments.output, models=arguments.checkpoint, progress=progress, **options
            )
        except KeyboardInterrupt:
            _say(f"Stopped. {bar.n} of {len(table.rows)} rows are in {lines}. The same command checks the rest.")
            raise
    errors = f" In this run, {failed} had an error, which is given in its place." if failed else ""
    _say(f"{bar.n} rows are in {arguments.output}.{errors}")


def _columns(table: "ClaimTable") -> Iterator[str]:
    used = (name if name.lower() == role else f"{name} (as {role})" for name, role in table.used.items())
    yield f"Columns used: {', '.join(used) or 'none'}."
    if "source" not in table.used.values():
        yield 'There is no "source" column.'
    if table.unused:
        yield f"Not used, and kept in the results: {', '.join(table.unused)}."
    if table.sheets_left_out:
        yield f"Sheets left out, as hidden or with no claim column: {', '.join(table.sheets_left_out)}."


def _say(line: str) -> None:
    tqdm.write(terminal.one_line(line), file=sys.stderr)
