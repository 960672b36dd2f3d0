"""Time the product beside the papers' methods, in turn, on sources that neither has seen. Run it on an idle machine."""

import json
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from factcheck import FactChecker, check_rows
from factcheck.batch.rows import Row
from factcheck.options import MAX_SOURCES, Language
from factcheck.runtime.device import device, number_format
from train import baselines, command
from train.verifier import sets

JOBS = ["short", "long", "many", "table", "scan", "start", "memory"]
TABLE_ROWS = 48

# Each runs in a new process, from before its first import to its first verdict, and prints its peak memory.
_START = """
import json, sys
claim, source = json.load(sys.stdin)
{}
print(next(line.split()[1] for line in open("/proc/self/status") if line.startswith("VmHWM")))
"""
_OURS = "from factcheck import FactChecker; checker = FactChecker.load(); checker.verify(claim, [source])"
_THEIRS = "from train import baselines; baselines.verify(claim, source)"
_SCAN = "; checker.preload().scan(source)"
_SPANISH = "; checker.verify('El puerto abrió en 1990.', ['El puerto se inauguró en 1990.', source])"


def sources(data: Path, words: int, seed: int) -> Iterator[tuple[str, str]]:
    """A WiCE claim with its cited page, cut or extended with further pages to a number of words."""
    pages = command.sample(sets.wice(data, "claim/dev"), None, seed + words)
    for first, page in enumerate(pages):
        lines, count = [], 0
        for line in (line for other in pages[first:] + pages[:first] for line in other.sentences):
            if count >= words:
                break
            lines.append(line)
            count += len(line.split())
        yield page.claim, "\n\n".join(lines)


def race(inputs: Sequence[tuple[Any, ...]], *runners: Callable[..., Any]) -> list[float]:
    """Mean seconds for each runner, taking turns on every input."""
    times: list[list[float]] = [[] for _ in runners]
    for arguments in inputs:
        for runner, own in zip(runners, times, strict=True):
            start = time.perf_counter()
            runner(*arguments)
            own.append(time.perf_counter() - start)
    return [statistics.mean(own) for own in times]


def peak_bytes(code: str, claim: str, source: str) -> int:
    run = [sys.executable, "-c", _START.format(code)]
    done = subprocess.run(run, input=json.dumps([claim, source]), capture_output=True, text=True, check=True)
    return 1024 * int(done.stdout.split()[-1])


def main(argv: list[str] | None = None) -> None:
    parser = command.parser(__doc__)
    parser.add_argument("--debate", type=Path, help="a transcript; by default the samples' 2020-10-22 debate")
    parser.add_argument("--jobs", nargs="+", choices=JOBS, default=JOBS, help="which")
    parser.add_argument("--runs", type=int, default=30, help="for the shortest job; the slower ones take fewer")
    options = parser.parse_args(argv)
    if not options.data:
        parser.error("give --data")
    checker, few = FactChecker.load().preload(), max(options.runs // 5, 1)
    short, long = (sources(options.data, words, options.seed) for words in (1000, 20_000))
    default, quick = (partial(checker.verify, language="en", reader=reader) for reader in ("joint", "quick"))

    def fresh(runner: Callable[..., Any]) -> Callable[..., Any]:
        """With a source that the other reader has not left in the cache."""
        return lambda claim, source: runner(claim, source + "\n")

    warm = next(short)
    race([warm, next(short)], default, baselines.verify)
    rows = {}
    if "short" in options.jobs:
        *ours, theirs = race(list(islice(short, options.runs)), default, fresh(quick), baselines.verify)
        rows["Default, 1,000 words"], rows["Quick, 1,000 words"] = [ours[0], theirs], [ours[1], theirs]
        baselines.read_whole(warm[0], warm[0])
        rows["Default, against reading 1,000 words whole"] = [
            ours[0],
            *race(list(islice(short, few)), baselines.read_whole),
        ]
    if "long" in options.jobs:
        rows["Quick, 20,000 words"] = race(list(islice(long, few)), quick, baselines.verify)
    if "many" in options.jobs:
        claims, pages = zip(*islice(short, MAX_SOURCES), strict=True)
        default(warm[0], pages)
        runners = (lambda i: default(claims[i], pages)), (lambda i: default(claims[i], pages[i] + "\n"))
        rows["100 indexed sources, against one"] = race([(i,) for i in range(2 * few)], *runners)
    if "table" in options.jobs:  # throughput, which is what a GPU is for
        pairs = list(islice(short, TABLE_ROWS))
        table = [Row(claim=claim, sources=(source,), language=Language.EN) for claim, source in pairs]
        whole = (lambda: list(check_rows(checker, table))), (lambda: [baselines.verify(*pair) for pair in pairs])
        rows[f"A table of {TABLE_ROWS} claims, 1,000 words each"] = race([()], *whole)
    if "scan" in options.jobs:
        debate = options.debate or options.data / "samples/en_2020-10-22_speaker_colon.txt"
        baselines.scan(warm[0])
        rows["Scan of a debate"] = race([(debate.read_text(encoding="utf-8"),)], checker.scan, baselines.scan)
    if "start" in options.jobs:
        starts = [lambda *pair, code=code: peak_bytes(code, *pair) for code in (_OURS, _THEIRS)]
        rows["Start to first verdict"] = race([warm] * 3, *starts)

    print(f"\n{device()}, {number_format()}\n")
    lines = ([job, mine, theirs, f"{theirs / mine:.1f}×"] for job, (mine, theirs) in rows.items())
    command.print_table(["Job", "factcheck, s", "Baseline, s", "Speed-up"], lines)
    if "memory" in options.jobs:
        for name, code in {"English": _OURS + _SCAN, "both languages": _OURS + _SCAN + _SPANISH}.items():
            print(f"Peak memory, {name}: {peak_bytes(code, *warm) / 1e9:.2f} GB")


if __name__ == "__main__":
    command.run(main)
