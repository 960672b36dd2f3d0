"""`factcheck batch`."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from tqdm import tqdm

from factcheck.cli import shared
from factcheck.reports import terminal

SUMMARY = "check a table of claims; run it again to resume"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="CSV, TSV, xlsx or JSON Lines, with a claim column")
    parser.add_argument("--output", "-o", type=Path, required=True, metavar="OUT", help="a .jsonl or .csv file")
    shared.add_method_options(parser)


def run(arguments: Namespace) -> None:
    from factcheck.batch.rows import read_rows
    from factcheck.batch.running import run_batch

    read_rows(arguments.file)  # raises now if the table cannot be used
    checker, failed = shared.load_checker(arguments), 0
    with tqdm(unit="row", mininterval=1, delay=0.01) as bar:

        def progress(done: int, total: int, result: dict[str, Any] | None) -> None:
            nonlocal failed
            if result is None:
                bar.total, bar.initial, bar.n, bar.last_print_n = total, done, done, done
                if done:
                    bar.write(f"Resuming after row {done} of {total}.", file=sys.stderr)
            else:
                failed += "error" in result
                bar.update()

        run_batch(
            checker,
            arguments.file,
            arguments.output,
            models=arguments.checkpoint,
            progress=progress,
            **shared.options(arguments),
        )
    errors = f" In this run, {failed} had an error, which is given in its place." if failed else ""
    print(terminal.one_line(f"{bar.n} rows are in {arguments.output}.{errors}"), file=sys.stderr)
