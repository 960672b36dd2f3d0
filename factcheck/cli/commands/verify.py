"""`factcheck verify`."""

import sys
from argparse import ArgumentParser, Namespace
from contextlib import redirect_stdout

from factcheck.cli import shared
from factcheck.errors import InputError
from factcheck.reports import terminal

SUMMARY = "check one claim against sources"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("claim", metavar="CLAIM")
    parser.add_argument("sources", nargs="*", metavar="SOURCE", help=shared.SOURCE_HELP)
    parser.add_argument("--context", metavar="TEXT", help='what came before the claim, as in "Ana Ruiz: …"')
    parser.add_argument("--wikipedia", action="store_true", help="also look for sources on Wikipedia")
    shared.add_output_options(parser, csv=False)
    shared.add_method_options(parser)


def run(arguments: Namespace) -> None:
    with redirect_stdout(sys.stderr):  # whatever a library prints stays out of the result
        sources = shared.read(arguments.sources, arguments.report)
        if arguments.wikipedia:
            from factcheck.sources.web.wikipedia import find_on_wikipedia

            sources += find_on_wikipedia(arguments.claim, arguments.language)
            if not sources:
                raise InputError("Wikipedia has no article that matches the claim. Give a source.")
        result = shared.load_checker(arguments).verify(
            arguments.claim, sources, context=arguments.context, **shared.options(arguments)
        )
    shared.give(result, terminal.verification_text, arguments)
