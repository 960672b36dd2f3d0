"""What the commands share: the method's options, reading sources, and writing results."""

import argparse
import os
import sys
from argparse import Namespace
from collections.abc import Callable, Sequence
from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tqdm import tqdm

from factcheck.errors import InputError
from factcheck.options import MAX_FILE_BYTES, MAX_K, Options
from factcheck.reports import terminal
from factcheck.results import Scan, Verification
from factcheck.sources.source import Source
from factcheck.spreadsheet import flatten, to_csv

if TYPE_CHECKING:
    from factcheck.checker import FactChecker
    from factcheck.pipeline.scanning import Scanning

SOURCE_HELP = "a file, an http(s) link, or - for standard input"

_FLAGS = [option for option in fields(Options) if option.name != "library"]  # --library names a folder


def add_checkpoint_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--checkpoint",
        action="append",
        default=[],
        metavar="PATH_OR_HUB_NAME",
        help="use this checkpoint in place of the shipped one of its kind; can be repeated",
    )
    parser.add_argument(
        "--library", dest="library_folder", metavar="DIR", help="also search this library; see `factcheck library`"
    )


def add_method_options(parser: argparse.ArgumentParser) -> None:
    add_checkpoint_option(parser)
    group = parser.add_argument_group("method")
    for option in _FLAGS:
        flag, kind, summary = f"--{option.name}", option.metadata["kind"], option.metadata["summary"]
        if kind is bool:
            group.add_argument(flag, action="store_true", help=summary)
        elif kind is int:
            group.add_argument(flag, f"-{option.name}", type=_count, help=summary)
        else:
            summary += f" (default: {option.default})" if option.default else ""
            group.add_argument(flag, type=str.lower, choices=[member.value for member in kind], help=summary)


def add_text_and_sources(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", metavar="FILE", help=SOURCE_HELP)
    parser.add_argument(
        "--source", action="append", nargs="+", default=[], metavar="SOURCE", help="one or more; can be repeated"
    )


def add_output_options(parser: argparse.ArgumentParser, *, csv: bool) -> None:
    formats = parser.add_mutually_exclusive_group()
    formats.add_argument("--json", action="store_true", help="print only JSON")
    if csv:
        formats.add_argument("--csv", action="store_true", help="print only CSV, with every sentence")
    parser.add_argument("--report", type=_report_path, metavar="OUT.html", help="also write a report to send to others")


def _report_path(value: str) -> Path:
    """Checked before the work, which can take minutes. The ending keeps a slip from overwriting a source."""
    path = Path(value)
    if path.suffix.lower() not in (".html", ".htm") or path.is_dir():
        raise argparse.ArgumentTypeError(f"{value!r} is not the name of an .html file")
    if not os.access(path if path.exists() else path.parent, os.W_OK):
        raise argparse.ArgumentTypeError(f"{value!r} cannot be written: its folder is missing, or it is read-only")
    return path


def _count(value: str) -> int:
    if not (value.isdecimal() and 1 <= int(value) <= MAX_K):
        raise argparse.ArgumentTypeError(f"{value!r} is not a whole number from 1 to {MAX_K}")
    return int(value)


def load_checker(arguments: Namespace) -> "FactChecker":
    from factcheck.checker import FactChecker

    return FactChecker.load(*arguments.checkpoint, library=arguments.library_folder)


def options(arguments: Namespace) -> dict[str, Any]:
    return {option.name: value for option in _FLAGS if (value := getattr(arguments, option.name))}


def read(places: Sequence[str], report: Path | None = None) -> list[Source]:
    if report and report.resolve() in [Path(place).resolve() for place in places if not _is_link(place)]:
        raise InputError(f"The report would overwrite {report}, which is an input. Give it another name.")
    if places.count("-") > 1:
        raise InputError("Standard input (-) can be read only once.")
    return [_read_one(place) for place in places]


def _is_link(place: str) -> bool:
    return place.lower().startswith(("http://", "https://"))


def _read_one(place: str) -> Source:
    if place == "-":
        return Source.from_bytes(sys.stdin.buffer.read(MAX_FILE_BYTES + 1), "standard input")
    return Source.from_url(place) if _is_link(place) else Source.from_file(place)


def follow(job: "Scanning", checker: "FactChecker") -> None:
    """Run a scan or a review to its end, with its progress on a terminal."""
    with tqdm(delay=1, leave=False, disable=None, bar_format="{desc} {n:,} of {total:,} |{bar}|", total=0) as bar:
        for step in job.steps(checker):
            bar.desc, bar.total = step.stage.capitalize(), step.total
            bar.update(step.done - bar.n)


def give(result: Verification | Scan, in_words: Callable[[Any], str], arguments: Namespace) -> None:
    """The report comes first, so that it is written even if the output goes to a pipe that closes."""
    if arguments.report:
        arguments.report.write_text(result.to_html(), encoding="utf-8", errors="replace")
    if isinstance(result, Scan) and arguments.csv:
        write(to_csv(flatten(sentence.to_dict()) for sentence in result.sentences))
    else:
        write(terminal.json_text(result) if arguments.json else in_words(result))


def write(text: str) -> None:
    """UTF-8 whatever the locale, and with CSV's line ends as they are."""
    sys.stdout.buffer.write(text.encode(errors="replace"))
