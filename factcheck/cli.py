"""The command line's arguments. What the commands do is imported only once they parse, so `--help` is instant."""

import argparse
import gc
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from factcheck import __version__
from factcheck.errors import FactCheckError
from factcheck.options import MAX_K, Choice, Ensemble, Genre, Language, Reader, Retriever
from factcheck.terminal import one_line

_SOURCE = "a file, an http(s) link, or - for standard input"


def run() -> None:
    """The command's own process. The libraries make millions of lasting objects, and collecting among them is slow."""
    gc.set_threshold(100_000)
    status = main()
    gc.freeze()  # or Python walks them all again as it exits
    sys.exit(status)


def main(argv: Sequence[str] | None = None) -> int:
    arguments = _parse(argv)
    try:
        from factcheck import commands

        getattr(commands, arguments.command)(arguments)
        sys.stdout.flush()
    except BrokenPipeError:  # as in `factcheck scan … | head`; Python would complain again when it flushes at exit
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except (FactCheckError, OSError) as error:
        print(f"factcheck: {one_line(str(error))}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _parse(argv: Sequence[str] | None) -> argparse.Namespace:
    parser = _parser()
    # argparse ends a list of positionals at the first option, as in `verify CLAIM --json SOURCE`.
    arguments, rest = parser.parse_known_args(argv)
    if rest and (arguments.command != "verify" or any(word.startswith("-") and word != "-" for word in rest)):
        parser.error(f"unrecognized arguments: {one_line(' '.join(rest))}")
    if rest:
        arguments.sources = [*arguments.sources, *rest]
    return arguments


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("factcheck", description="Find what is worth checking, and check it.")
    parser.add_argument("--version", action="version", version=f"factcheck {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, summary: str) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        sub.add_argument(
            "--checkpoint",
            action="append",
            default=[],
            metavar="PATH_OR_HUB_NAME",
            help="use this checkpoint in place of the shipped one of its kind; can be repeated",
        )
        return sub

    serve = command("serve", "serve the web page and the HTTP endpoints")
    serve.add_argument("--host", help="the address to listen on (default: loopback)")
    serve.add_argument("--port", type=int, help="the port to listen on")

    verify = command("verify", "check one claim against sources")
    verify.add_argument("claim", metavar="CLAIM")
    verify.add_argument("sources", nargs="*", metavar="SOURCE", help=_SOURCE)
    verify.add_argument("--context", metavar="TEXT", help='what came before the claim, as in "Ana Ruiz: …"')
    verify.add_argument("--wikipedia", action="store_true", help="also look for sources on Wikipedia")
    verify.add_argument("--json", action="store_true", help="print only JSON")

    scan = command("scan", "find the sentences worth checking and, with sources, check them")
    scan.add_argument("file", metavar="FILE", help=_SOURCE)
    scan.add_argument("--source", action="append", default=[], dest="sources", metavar="SOURCE", help="can be repeated")
    scan.add_argument("--threshold", type=_share, help="the score from which a sentence is worth checking, 0 to 1")
    scan.add_argument("--wikipedia", action="store_true", help="also look up each worthy sentence on Wikipedia")
    formats = scan.add_mutually_exclusive_group()
    formats.add_argument("--json", action="store_true", help="print only JSON, with every sentence")
    formats.add_argument("--csv", action="store_true", help="print only CSV, with every sentence")

    batch = command("batch", "check a table of claims; run it again to resume")
    batch.add_argument("file", type=Path, metavar="FILE", help="CSV, TSV, xlsx or JSON Lines, with a claim column")
    batch.add_argument("--output", "-o", type=Path, required=True, metavar="OUT", help="a .jsonl or .csv file")

    download = command("download", "fetch the default English models, so that later commands work offline")
    download.add_argument("--all", action="store_true", help="also Spanish, and every reader and ensemble")

    for sub in (verify, scan, batch):
        _add_method_options(sub)
    return parser


def _add_method_options(parser: argparse.ArgumentParser) -> None:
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


def _share(value: str) -> float:
    if not (value.replace(".", "", 1).isdecimal() and float(value) <= 1):
        raise argparse.ArgumentTypeError(f"{value!r} is not a number from 0 to 1")
    return float(value)
