"""`factcheck library`."""

import sys
from argparse import ArgumentParser, Namespace
from collections import Counter
from typing import TYPE_CHECKING

from tqdm import tqdm

from factcheck.cli import shared
from factcheck.errors import InputError
from factcheck.library.library import Library
from factcheck.library.store import FORMAT
from factcheck.reports.terminal import one_line

if TYPE_CHECKING:
    from factcheck.library.adding import Outcome

SUMMARY = "keep an archive of documents and earlier fact-checks, for --library"


def add_arguments(parser: ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar="ACTION")
    add = actions.add_parser("add", help="index files and folders; run it again to take in what changed")
    listing = actions.add_parser("list", help="show the files that the library has read")
    remove = actions.add_parser("remove", help="take a file, or a folder of them, out of the library")
    for action, function in ((add, _add), (listing, _list), (remove, _remove)):
        action.add_argument("folder", metavar="DIR", help="the library's folder")
        action.set_defaults(action=function)
    add.add_argument("paths", nargs="*", metavar="PATH", help="a document, or a folder of them")
    add.add_argument(
        "--checks",
        action="extend",
        nargs="+",
        default=[],
        metavar="FILE",
        help="earlier fact-checks: a ClaimReview feed, saved pages, or a table with a claim column",
    )
    remove.add_argument("name", metavar="NAME", help="as `list` shows it")


def run(arguments: Namespace) -> int | None:
    return arguments.action(arguments)


def _add(arguments: Namespace) -> int:
    if not (arguments.paths or arguments.checks):
        raise InputError("Give the library's folder, and then files or folders to add, or --checks FILE.")
    library = Library.open(arguments.folder, create=True)
    with tqdm(unit="file", mininterval=1, leave=False) as bar:

        def progress(done: int, total: int, outcome: "Outcome") -> None:
            bar.total = total
            bar.update()
            for problem in outcome.problems:
                bar.write(one_line(problem), file=sys.stderr)

        outcomes = library.add(*arguments.paths, checks=arguments.checks, progress=progress)
    states = Counter(outcome.state for outcome in outcomes)
    tally = ", ".join(f"{number:,} {state}" for state, number in states.items()) or "none found"
    shared.write(f"Files: {tally}. {_contents(library)}\n")
    return int(states["failed"] == len(outcomes))


def _list(arguments: Namespace) -> None:
    library = Library.open(arguments.folder)
    for entry in library.entries():
        shared.write(f"{one_line(entry.name)}\t{entry.date or ''}\t{_counts(entry.documents, entry.checks)}\n")
    print(f"{_contents(library)} Format {FORMAT}, made with {', '.join(library.embedders)}.", file=sys.stderr)


def _remove(arguments: Namespace) -> None:
    library = Library.open(arguments.folder)
    shared.write(f"Files: {library.remove(arguments.name):,} removed. {_contents(library)}\n")


def _contents(library: Library) -> str:
    entries = library.entries()
    counts = _counts(sum(entry.documents for entry in entries), sum(entry.checks for entry in entries))
    return f"{one_line(library.name)} holds {counts or 'nothing'}."


def _counts(documents: int, checks: int) -> str:
    return " and ".join(f"{n:,} {noun}{'s' * (n > 1)}" for n, noun in ((documents, "document"), (checks, "check")) if n)
