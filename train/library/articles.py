"""Verdicts and speed with the BBC's articles as a library. Report-only."""

import json
import random
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import psutil

from factcheck.checker import FactChecker
from factcheck.library import store
from factcheck.library.library import Library
from factcheck.results import Verdict
from train.command import sample
from train.files import json_lines
from train.verifier.lookalikes import debate_claims

_RECORDS_A_FILE = 5_000


def texts(data: Path) -> dict[str, str]:
    return {row["id"].replace("/", "-"): row["text"] for row in json_lines(data / "library/bbc_2005.jsonl")}


def lead(article: str) -> str:
    """The BBC gives it a paragraph of its own, under the headline."""
    return article.split("\n\n")[1].strip()


def as_files(data: Path, scratch: Path) -> Path:
    folder = scratch / "articles"
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in texts(data).items():
        (folder / f"{name}.txt").write_text(text, encoding="utf-8")
    return folder


def verdicts(data: Path, scratch: Path, most: int | None, seed: int, reader: str) -> dict[str, float]:
    library = Library.open(scratch / "bbc", create=True)
    library.add(as_files(data, scratch))
    checker, own, undecided = FactChecker.load(library=library), [], []
    for article in sample(list(texts(data).values()), most, seed):
        result = checker.verify(lead(article), reader=reader, language="en")
        deciding = (result.sources[number].from_library for number in result.deciding)
        # Some articles are in the set twice, so one is known by its text.
        own.append(result.verdict is Verdict.SUPPORTED and any(s and lead(article) in s.text for s in deciding))
    for claim in sample(debate_claims(data, "test_gold"), most, seed):
        undecided.append(checker.verify(claim, reader=reader, language="en").verdict is Verdict.NOT_ENOUGH_EVIDENCE)
    return {
        "leads": len(own),
        "supported_by_own_article": float(np.mean(own)),
        "lookalikes": len(undecided),
        "undecided": float(np.mean(undecided)),
    }


def speed(data: Path, scratch: Path, documents: int, searches: int, seed: int) -> dict[str, object]:
    """Seconds, each as wall-clock and as CPU time."""
    figures: dict[str, object] = {"documents": documents}

    @contextmanager
    def timed(name: str, times: int = 1) -> Iterator[None]:
        print(name, file=sys.stderr)
        wall, cpu = time.perf_counter(), time.process_time()
        yield
        figures[name] = {"wall": (time.perf_counter() - wall) / times, "cpu": (time.process_time() - cpu) / times}

    folder, articles = as_files(data, scratch), list(texts(data).values())
    shutil.rmtree(scratch / "timed", ignore_errors=True)
    for name in ("index_the_articles", "add_them_again"):
        with timed(name):
            Library.open(scratch / "timed", create=True).add(folder)

    claims, resident = [lead(article) for article in sample(articles, searches, seed)], []
    Library.open(scratch / "timed").search(claims[0], language="en")  # loads the embedder, as any verdict would
    without, place = psutil.Process().memory_info().rss, scratch / f"varied-{documents}"
    Library.open(place, create=True).add(_varied(articles, documents, scratch / f"varied-{documents}-files", seed))
    with timed("open"):
        large = Library.open(place)
    with timed("mean_search", len(claims)):
        for claim in claims:
            large.search(claim, language="en")
            resident.append(psutil.Process().memory_info().rss)
    sizes = {"more_memory_mb": max(resident) - without, "disk_mb": (place / store.FILE).stat().st_size}
    return figures | {name: size // 10**6 for name, size in sizes.items()}


def _varied(articles: list[str], count: int, folder: Path, seed: int) -> Path:
    """Each is an article's paragraphs in another order, with one taken from another article."""
    chance, paragraphs = random.Random(seed), [article.split("\n\n") for article in articles]
    folder.mkdir(parents=True, exist_ok=True)
    for start in range(0, count, _RECORDS_A_FILE):
        with (folder / f"{start}.jsonl").open("w", encoding="utf-8") as file:
            for number in range(start, min(start + _RECORDS_A_FILE, count)):
                own = [*paragraphs[number % len(articles)], chance.choice(chance.choice(paragraphs))]
                print(json.dumps({"id": number, "text": "\n\n".join(chance.sample(own, len(own)))}), file=file)
    return folder
