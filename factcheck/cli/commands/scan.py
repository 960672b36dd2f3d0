"""`factcheck scan`."""

import argparse
import sys
from argparse import ArgumentParser, Namespace
from contextlib import redirect_stdout

from factcheck.cli import shared
from factcheck.errors import InputError
from factcheck.options import Language, as_threshold
from factcheck.reports import terminal
from factcheck.sources.source import Source

SUMMARY = "find the sentences worth checking and, with sources, check them"

FAILURES_IN_A_ROW = 3  # then Wikipedia is taken to be out of reach


def add_arguments(parser: ArgumentParser) -> None:
    shared.add_text_and_sources(parser)
    parser.add_argument("--threshold", type=_share, help="the score from which a sentence is worth checking, 0 to 1")
    parser.add_argument("--wikipedia", action="store_true", help="also look up each worthy sentence on Wikipedia")
    shared.add_output_options(parser, csv=True)
    shared.add_method_options(parser)


def run(arguments: Namespace) -> None:
    lookups = _Lookups()
    with redirect_stdout(sys.stderr):
        text, *sources = shared.read([arguments.file, *arguments.sources], arguments.report)
        checker, find = shared.load_checker(arguments), lookups.find if arguments.wikipedia else None
        job = checker.start_scan(text, sources, threshold=arguments.threshold, find=find, **shared.options(arguments))
        shared.follow(job, checker)
    shared.give(job.result(), terminal.scan_text, arguments)
    if lookups.missed:
        raise InputError(f"Wikipedia was not read for {lookups.missed:,} of the claims. {lookups.error}")


class _Lookups:
    """Each claim's articles. When a lookup fails, the claim has only the given sources, and the scan goes on."""

    def __init__(self) -> None:
        self.missed, self.in_a_row, self.error = 0, 0, ""

    def find(self, claim: str, language: Language) -> list[Source]:
        from factcheck.sources.web.terms import key_terms
        from factcheck.sources.web.wikipedia import find_on_wikipedia

        if not any(key_terms(claim, language)):
            return []
        if self.in_a_row < FAILURES_IN_A_ROW:
            try:
                articles = find_on_wikipedia(claim, language)
            except InputError as error:
                self.error = str(error)
            else:
                self.in_a_row = 0
                return articles
        self.missed, self.in_a_row = self.missed + 1, self.in_a_row + 1
        return []


def _share(value: str) -> float:
    try:
        return as_threshold(float(value))
    except ValueError:
        raise argparse.ArgumentTypeError(f"{value!r} is not a number from 0 to 1") from None
