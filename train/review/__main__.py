"""Score Review on RAGTruth's test answers, or time it."""

import argparse
import statistics
import time
from pathlib import Path
from typing import Any

from tqdm import tqdm

from factcheck import FactChecker
from factcheck.options import Reader
from train import command
from train.review.ragtruth import TASKS, Answer, answers, figures

DRAFT_WORDS, DRAFT_SOURCES, DRAFTS = 500, 3, 3
DOUBTS = (0.4, 0.3, 0.2, 0.1)


def accuracy(checker: FactChecker, rows: list[Answer], options: argparse.Namespace) -> dict[str, Any]:
    found = {}
    for task in options.tasks:
        if some := command.sample([row for row in rows if row.task == task], options.rows, options.seed):
            reviewed = [
                (row, checker.review(row.text, [row.source], language="en", reader=options.reader))
                for row in tqdm(some, desc=task, disable=None)
            ]
            found[task] = figures(reviewed)
            if options.tuning:
                found[task] |= {f"if support is under {below}": figures(reviewed, below) for below in DOUBTS}
    return found


def speed(checker: FactChecker, rows: list[Answer], reader: str | None) -> dict[str, float]:
    """Each draft joins the longest summaries of three articles, which are its sources and are new to the checker."""
    summaries = sorted((row for row in rows if row.task == "Summary"), key=lambda row: len(row.text))
    longest = list({row.source: row.text for row in summaries}.items())
    longest.sort(key=lambda pair: -len(pair[1]))
    checker.preload().review("The mill closed in 1950.", "The mill closed in 1962.", reader=reader)
    firsts, totals = [], []
    for number in range(DRAFTS):
        sources, texts = zip(*longest[number * DRAFT_SOURCES : (number + 1) * DRAFT_SOURCES], strict=True)
        draft = "\n\n".join(" ".join(text.split()[: DRAFT_WORDS // DRAFT_SOURCES + 1]) for text in texts)
        start = time.perf_counter()
        steps = checker.start_review(draft, sources, reader=reader).steps(checker)
        times = [time.perf_counter() - start for step in steps if step.stage == "verified"]
        firsts.append(times[0])
        totals.append(times[-1])
    return {"seconds_to_first": round(statistics.median(firsts), 2), "seconds": round(statistics.median(totals), 2)}


def main(argv: list[str] | None = None) -> None:
    parser = command.parser(__doc__)
    parser.add_argument("--tasks", nargs="+", choices=TASKS, default=list(TASKS), help="the kinds of answer")
    parser.add_argument("--rows", type=int, help="score a seeded sample of this many answers of each task")
    parser.add_argument("--reader", choices=[reader.value for reader in Reader], help="in place of the default")
    parser.add_argument("--tuning", action="store_true", help="use the training answers that the readers never saw")
    parser.add_argument("--speed", action="store_true", help="time 500-word drafts with three sources")
    parser.add_argument("--output", type=Path, help="write the figures to this JSON file")
    options = parser.parse_args(argv)
    if not options.data:
        parser.error("give --data")
    checker, rows = FactChecker.load(), answers(options.data, tuning=options.tuning and not options.speed)
    found = speed(checker, rows, options.reader) if options.speed else accuracy(checker, rows, options)
    command.report(found, options.output)


if __name__ == "__main__":
    command.run(main)
