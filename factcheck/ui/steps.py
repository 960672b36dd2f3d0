"""A scan's or a review's steps, run through the worker."""

from collections.abc import Iterator

from factcheck.checker import FactChecker
from factcheck.pipeline.scanning import Scanning, Step
from factcheck.ui.worker import Worker


def stream(worker: Worker, job: Scanning) -> Iterator[Step]:
    """On ZeroGPU a copy of the job makes them, in another process."""
    for step in worker.stream(_after, job):
        job.keep(step)
        yield step


def _after(checker: FactChecker, done: list[Step], job: Scanning) -> Iterator[Step]:
    return job.steps(checker)  # `stream` has given it the steps that are done
