"""A scan or a review, as it goes. The page keeps what has come, and sends it back to go on."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

from factcheck.pipeline.rewording import carry
from factcheck.pipeline.scanning import Scanning, Step
from factcheck.results import ScannedSentence, Verification
from factcheck.reviews import ReviewedSentence
from factcheck.sources.source import Source
from factcheck.ui import ZERO_GPU, steps
from factcheck.ui.endpoints import Json, Lane, add_private
from factcheck.ui.worker import Worker

# Then the page calls again from the back of the queue, so that others' scans start. Not on ZeroGPU, which counts runs.
CLAIMS_PER_CALL = 32


def review_edit(sentence: ReviewedSentence, finding: Verification) -> Json:
    """A reviewed sentence with the verdict that the user got by changing the sentences read."""
    return carry(finding, finding.claim, sentence).to_dict()


def add(worker: Worker) -> None:
    def told(job: Scanning, *first: Step) -> Iterator[Json]:
        """Each step, with how its sentences would be put to `verify`."""
        document = job.document
        about = {"language": document.language, "genre": document.genre, "length": len(document.sentences)}
        for step in chain(first, steps.stream(worker, job)):
            asked = {index: job.asked(index) for index in step.sentences}
            paused = step.stage == "verified" and CLAIMS_PER_CALL <= step.done < step.total and not ZERO_GPU
            yield {**step.to_dict(), **about, "verifies": job.verifies, "asked": asked, "paused": paused}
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

    def review(
        text: Source,
        sources: tuple[Source, ...] = (),
        earlier: tuple[ReviewedSentence, ...] = (),
        only: tuple[int, ...] | None = None,
        k: int | None = None,
        **options: Any,
    ) -> Iterator[Json]:
        """It starts with the earlier sentences that still hold, in their new places."""
        job = worker.checker.start_review(text, sources, earlier=earlier, only=only, k=k, **options)
        kept: dict[int, ScannedSentence] = {} if only else {**job.sentences}
        yield from told(job, Step(stage="scored", done=len(kept), total=len(job.document.sentences), sentences=kept))

    add_private(Lane.LONG, scan, review)
    add_private(Lane.READING, review_edit)
