"""Long jobs, run through the worker."""

from collections.abc import Iterator, Sequence
from typing import Any

from factcheck.batch.rows import Row
from factcheck.batch.running import check_rows
from factcheck.checker import FactChecker
from factcheck.pipeline.scanning import Scanning, Step
from factcheck.ui.worker import Worker


def stream(worker: Worker, job: Scanning) -> Iterator[Step]:
    """The steps of a scan or a review. On ZeroGPU a copy of the job makes them, in another process."""
    for step in worker.stream(_after, job):
        job.keep(step)
        yield step


def _after(checker: FactChecker, done: list[Step], job: Scanning) -> Iterator[Step]:
    return job.steps(checker)  # `stream` has given it the steps that are done


def check(worker: Worker, rows: Sequence[Row], **options: Any) -> Iterator[dict[str, Any]]:
    for start in range(0, len(rows), worker.claims_per_step):
        yield from worker.run(_check, rows[start : start + worker.claims_per_step], options)


def _check(checker: FactChecker, rows: Sequence[Row], options: dict[str, Any]) -> list[dict[str, Any]]:
    return list(check_rows(checker, rows, **options))
