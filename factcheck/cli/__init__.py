"""The command line."""

import argparse
import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pkgutil import iter_modules

from factcheck import __version__
from factcheck.cli import commands
from factcheck.errors import FactCheckError
from factcheck.reports.terminal import one_line


def run() -> None:
    """The command's own process. The libraries make millions of lasting objects, and collecting among them is slow."""
    gc.set_threshold(100_000)
    status = main()
    gc.freeze()  # or Python walks them all again as it exits
    sys.exit(status)


def main(argv: Sequence[str] | None = None) -> int:
    arguments = _parse(argv)
    try:
        status = arguments.run(arguments)
        sys.stdout.flush()
    except BrokenPipeError:  # as in `factcheck scan … | head`; Python would complain again when it flushes at exit
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except (FactCheckError, OSError) as error:
        print(f"factcheck: {one_line(str(error))}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return status or 0


def _parse(argv: Sequence[str] | None) -> argparse.Namespace:
    parser = _parser()
    # argparse ends a list of positionals at the first option, as in `verify CLAIM --json SOURCE`.
    arguments, rest = parser.parse_known_args(argv)
    if rest and (arguments.command != "verify" or any(word.startswith("-") and word != "-" for word in rest)):
        parser.error(f"unrecognized arguments: {one_line(' '.join(rest))}")
    if rest:
        arguments.sources = [*arguments.sources, *rest]
    if "source" in arguments:
        if arguments.file is None:  # `--source` took it, as in `scan --source SOURCE FILE`
            longer = [group for group in arguments.source if len(group) > 1]
            if len(longer) != 1:
                parser.error("give FILE, before --source")
            arguments.file = longer[0].pop()
        arguments.sources = [place for group in arguments.source for place in group]
    return arguments


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("factcheck", description="Find what is worth checking, and check it.")
    parser.add_argument("--version", action="version", version=f"factcheck {__version__}")
    subparsers = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for found in iter_modules(commands.__path__):
        command = import_module(f"{commands.__name__}.{found.name}")
        summary = command.SUMMARY
        sub = subparsers.add_parser(found.name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        sub.set_defaults(run=command.run)
        command.add_arguments(sub)
    return parser
