"""A scan, as it goes. The page keeps what has come, and sends it back to go on."""

from collections.abc import Iterator
from typing import Any

from factcheck.pipeline.scanning import Scanning
from factcheck.results import ScannedSentence
from factcheck.sources.source import Source
from factcheck.ui import ZERO_GPU, steps
from factcheck.ui.endpoints import Json, Lane, add_private
from factcheck.ui.worker import Worker

# Then the page calls again from the back of the queue, so that others' scans start. Not on ZeroGPU, which counts runs.
CLAIMS_PER_CALL = 32


def add(worker: Worker) -> None:
    def told(job: Scanning) -> Iterator[Json]:
        """Each step, with how its sentences would be put to `verify`."""
        document = job.document
        about = {"language": document.language, "genre": document.genre, "length": len(document.sentences)}
        for step in steps.stream(worker, job):
            asked = {index: job.asked(index) for index in step.sentences}
            paused = step.stage == "verified" and CLAIMS_PER_CALL <= step.done < step.total and not ZERO_GPU
            yield {**step.to_dict(), **about, "asked": asked, "paused": paused}
            if paused:
                return

    def scan(
        text: Source,
        sources: tuple[Source, ...] = (),
        earlier: tuple[ScannedSentence, ...] = (),
        only: tuple[int, ...] | None = None,
        k: int | None = None,
        **options: Any,
    ) -> Iterator[Json]:
        yield from told(worker.checker.start_scan(text, sources, earlier=earlier, only=only, k=k, **options))

    add_private(Lane.LONG, scan)
