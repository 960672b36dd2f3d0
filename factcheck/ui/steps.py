"""Long jobs, cut into steps of the worker. Other visitors' steps run in between, and a job can stop after any."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from factcheck.batch.rows import Row
from factcheck.batch.running import check_rows
from factcheck.checker import FactChecker
from factcheck.pipeline.inputs import Sources
from factcheck.results import ScannedSentence
from factcheck.text.document import Document
from factcheck.ui.worker import Worker

T = TypeVar("T")

Indexed = tuple[int, ScannedSentence]


def score(worker: Worker, document: Document, start: int, ensemble: str | None) -> Iterator[list[ScannedSentence]]:
    """Score from `start` to the end. The first step is short, so that results show at once."""
    size = worker.sentences_per_step // 8
    while start < len(document.sentences):
        yield worker.run(FactChecker.score, document, start, start + size, ensemble=ensemble)
        start, size = start + size, worker.sentences_per_step


def verify(
    worker: Worker, document: Document, scored: Sequence[Indexed], sources: Sources, **method: Any
) -> Iterator[Indexed]:
    for part in _parts(scored, worker.claims_per_step):
        yield from worker.run(FactChecker.verify_scanned, document, dict(part), sources, **method).items()


def check(worker: Worker, rows: Sequence[Row], **options: Any) -> Iterator[dict[str, Any]]:
    for part in _parts(rows, worker.claims_per_step):
        yield from worker.run(_check, part, options)


class InSteps(FactChecker):
    """Its `scan` does the models' work through the worker."""

    def __init__(self, worker: Worker) -> None:
        super().__init__(worker.checker.models)
        self.worker = worker

    def score(
        self, document: Document, start: int = 0, stop: int | None = None, *, ensemble: str | None = None
    ) -> list[ScannedSentence]:
        whole = replace(document, sentences=document.sentences[:stop])
        return [sentence for part in score(self.worker, whole, start, ensemble) for sentence in part]

    def verify_scanned(
        self, document: Document, scanned: Mapping[int, ScannedSentence], sources: Sources, **method: Any
    ) -> dict[int, ScannedSentence]:
        return dict(verify(self.worker, document, list(scanned.items()), sources, **method))


def _check(checker: FactChecker, rows: Sequence[Row], options: dict[str, Any]) -> list[dict[str, Any]]:
    return list(check_rows(checker, rows, **options))


def _parts(items: Sequence[T], size: int) -> Iterator[Sequence[T]]:
    return (items[start : start + size] for start in range(0, len(items), size))
