"""`factcheck scan`."""

import argparse
import sys
from argparse import ArgumentParser, Namespace
from contextlib import redirect_stdout
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from tqdm import tqdm

from factcheck.cli import shared
from factcheck.reports import terminal
from factcheck.results import Scan
from factcheck.sources.source import Source
from factcheck.spreadsheet import SCAN_COLUMNS, flatten, to_csv

if TYPE_CHECKING:
    from factcheck.checker import FactChecker

SUMMARY = "find the sentences worth checking and, with sources, check them"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help=shared.SOURCE_HELP)
    parser.add_argument(
        "--source", action="append", default=[], dest="sources", metavar="SOURCE", help="can be repeated"
    )
    parser.add_argument("--threshold", type=_share, help="the score from which a sentence is worth checking, 0 to 1")
    parser.add_argument("--wikipedia", action="store_true", help="also look up each worthy sentence on Wikipedia")
    formats = parser.add_mutually_exclusive_group()
    formats.add_argument("--json", action="store_true", help="print only JSON, with every sentence")
    formats.add_argument("--csv", action="store_true", help="print only CSV, with every sentence")
    shared.add_method_options(parser)


def run(arguments: Namespace) -> None:
    with redirect_stdout(sys.stderr):
        text, *sources = shared.read([arguments.file, *arguments.sources])
        checker, options = shared.load_checker(arguments), shared.options(arguments)
        result = checker.scan(text, [] if arguments.wikipedia else sources, threshold=arguments.threshold, **options)
        if arguments.wikipedia:
            result = _check_on_wikipedia(checker, text, result, sources, options)
    if arguments.csv:
        shared.write(to_csv((flatten(sentence.to_dict()) for sentence in result.sentences), SCAN_COLUMNS))
    else:
        shared.write(terminal.json_text(result) if arguments.json else terminal.scan_text(result))


def _check_on_wikipedia(
    checker: "FactChecker", text: Source, scan: Scan, sources: list[Source], options: dict[str, Any]
) -> Scan:
    """Each worthy sentence gets its own articles, beside the sources that were given."""
    from factcheck.sources.web.wikipedia import find_on_wikipedia, key_terms

    document = checker.read(text, language=scan.language, genre=scan.genre)
    method = {name: value for name, value in options.items() if name not in ("genre", "ensemble")}
    sentences = list(scan.sentences)
    for i in tqdm([i for i, sentence in enumerate(sentences) if sentence.worthiness.worthy], unit="claim", delay=1):
        claim = sentences[i].text
        articles = find_on_wikipedia(claim, scan.language) if any(key_terms(claim, scan.language)) else []
        sentences[i] = checker.verify_scanned(document, {i: sentences[i]}, sources + articles, **method)[i]
    return replace(scan, sentences=tuple(sentences))


def _share(value: str) -> float:
    if not (value.replace(".", "", 1).isdecimal() and float(value) <= 1):
        raise argparse.ArgumentTypeError(f"{value!r} is not a number from 0 to 1")
    return float(value)
