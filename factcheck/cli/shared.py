"""What the commands share: the method's options, reading sources, and writing results."""

import argparse
import sys
from argparse import Namespace
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from factcheck.errors import InputError
from factcheck.options import MAX_FILE_BYTES, MAX_K, Choice, Ensemble, Genre, Language, Reader, Retriever
from factcheck.sources.source import Source

if TYPE_CHECKING:
    from factcheck.checker import FactChecker

SOURCE_HELP = "a file, an http(s) link, or - for standard input"
_METHOD_OPTIONS = ("language", "genre", "retriever", "reader", "k", "ensemble", "stance")


def add_checkpoint_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--checkpoint",
        action="append",
        default=[],
        metavar="PATH_OR_HUB_NAME",
        help="use this checkpoint in place of the shipped one of its kind; can be repeated",
    )


def add_method_options(parser: argparse.ArgumentParser) -> None:
    add_checkpoint_option(parser)
    group = parser.add_argument_group("method")

    def choice(kind: type[Choice], summary: str) -> None:
        values = [member.value for member in kind]
        group.add_argument(f"--{kind.__name__.lower()}", type=str.lower, choices=values, help=summary)

    choice(Language, "default: detected")
    choice(Genre, "default: detected")
    choice(Retriever, "how sentences are chosen for reading (default: hybrid)")
    choice(Reader, "the model that gives the verdict (default: joint)")
    choice(Ensemble, "the check-worthiness model (default: the best for the language and genre)")
    group.add_argument("--k", "-k", type=_count, help="sentences to read in each source (default: a token budget)")
    group.add_argument("--stance", action="store_true", help="also judge each sentence of evidence alone")


def _count(value: str) -> int:
    if not (value.isdecimal() and 1 <= int(value) <= MAX_K):
        raise argparse.ArgumentTypeError(f"{value!r} is not a whole number from 1 to {MAX_K}")
    return int(value)


def load_checker(arguments: Namespace) -> "FactChecker":
    from factcheck.checker import FactChecker

    return FactChecker.load(*arguments.checkpoint)


def options(arguments: Namespace) -> dict[str, Any]:
    return {name: value for name in _METHOD_OPTIONS if (value := getattr(arguments, name))}


def read(places: Sequence[str]) -> list[Source]:
    if places.count("-") > 1:
        raise InputError("Standard input (-) can be read only once.")
    return [_read_one(place) for place in places]


def _read_one(place: str) -> Source:
    if place == "-":
        return Source.from_bytes(sys.stdin.buffer.read(MAX_FILE_BYTES + 1), "standard input")
    return Source.from_url(place) if place.lower().startswith(("http://", "https://")) else Source.from_file(place)


def write(text: str) -> None:
    """UTF-8 whatever the locale, and with CSV's line ends as they are."""
    sys.stdout.buffer.write(text.encode(errors="replace"))
