"""`factcheck download`."""

import sys
from argparse import ArgumentParser, Namespace

from factcheck.cli import shared
from factcheck.options import Language

SUMMARY = "fetch the default English models, so that later commands work offline"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--all", action="store_true", help="also Spanish, and every reader and ensemble")
    shared.add_checkpoint_option(parser)


def run(arguments: Namespace) -> None:
    shared.load_checker(arguments).preload(list(Language) if arguments.all else [Language.EN], everything=arguments.all)
    print("The models are ready.", file=sys.stderr)
