"""A scan, as it goes."""

from collections.abc import Iterator

from pydantic import NonNegativeInt

from factcheck.results import ScannedSentence
from factcheck.sources.source import Source
from factcheck.ui import steps
from factcheck.ui.endpoints import Json, Lane, add_private
from factcheck.ui.worker import Worker


def add(worker: Worker) -> None:
    checker = worker.checker

    def score(
        text: Source,
        start: NonNegativeInt,
        language: str | None = None,
        genre: str | None = None,
        ensemble: str | None = None,
    ) -> Iterator[Json]:
        document = checker.read_for_scan(text, language=language, genre=genre)
        about = {"language": document.language, "genre": document.genre, "total": len(document.sentences)}
        for part in steps.score(worker, document, start, ensemble):
            contexts = [checker.context(document, i) for i in range(start, start + len(part))]
            yield {**about, "sentences": [sentence.to_dict() for sentence in part], "contexts": contexts}
            start += len(part)

    def verify_scanned(
        text: Source,
        scored: list[tuple[NonNegativeInt, ScannedSentence]],
        sources: list[Source],
        language: str | None = None,
        genre: str | None = None,
        retriever: str = "hybrid",
        reader: str = "joint",
        k: int | None = None,
    ) -> Iterator[Json]:
        document = checker.read_for_scan(text, language=language, genre=genre)
        method = {"retriever": retriever, "reader": reader, "k": k, "language": language}
        for index, sentence in steps.verify(worker, document, scored, sources, **method):
            yield {"index": index, "sentence": sentence.to_dict()}

    add_private(Lane.LONG, score, verify_scanned)
