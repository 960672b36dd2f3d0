"""What the training and evaluation commands share."""

import argparse
import json
import random
import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, TypeVar

from factcheck.errors import FactCheckError

T = TypeVar("T")


def parser(description: str | None) -> argparse.ArgumentParser:
    common = argparse.ArgumentParser(description=description, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    common.add_argument("--data", type=Path, help="the folder of public data sets")
    common.add_argument("--scratch", type=Path, default=Path.home() / ".cache/factcheck/runs", help="for resuming")
    common.add_argument("--seed", type=int, default=0, help="for sampling, shuffling and initial weights")
    return common


def run(main: Callable[[], None]) -> None:
    try:
        main()
    except (FactCheckError, FileNotFoundError) as error:
        sys.exit(f"error: {error}")


def report(figures: dict[str, Any], output: Path | None) -> None:
    text = json.dumps(figures, indent=1) + "\n"
    if output:
        output.write_text(text, encoding="utf-8")
    else:
        print(text)


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """A Markdown table, with fractions to three places."""
    for row in [header, ["---"] * len(header), *rows]:
        print("| " + " | ".join(f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in row) + " |")


def sample(rows: list[T], most: int | None, seed: int) -> list[T]:
    """Up to `most` of the rows, or all of them, in a seeded order."""
    return random.Random(seed).sample(rows, min(most or len(rows), len(rows)))
