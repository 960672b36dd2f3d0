"""`factcheck review`."""

import sys
from argparse import ArgumentParser, Namespace
from contextlib import redirect_stdout

from factcheck.cli import shared
from factcheck.reports import terminal

SUMMARY = "check every factual sentence of a draft, and show the words that its sources do not back"

HAS_PROBLEMS = 3  # 1 and 2 are a bad input and a bad option


def add_arguments(parser: ArgumentParser) -> None:
    shared.add_text_and_sources(parser)
    parser.add_argument("--strict", action="store_true", help=f"exit with {HAS_PROBLEMS} if there is any problem")
    shared.add_output_options(parser, csv=True)
    shared.add_method_options(parser)


def run(arguments: Namespace) -> int:
    with redirect_stdout(sys.stderr):
        draft, *sources = shared.read([arguments.file, *arguments.sources], arguments.report)
        checker = shared.load_checker(arguments)
        job = checker.start_review(draft, sources, **shared.options(arguments))
        shared.follow(job, checker)
    review = job.result()
    shared.give(review, terminal.review_text, arguments)
    return HAS_PROBLEMS if arguments.strict and review.problems else 0
