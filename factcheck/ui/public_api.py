"""The documented endpoints, `/verify` and `/scan`: the arguments and the JSON of the methods with those names."""

from factcheck.checker import FactChecker
from factcheck.ui.endpoints import Lane, add_public
from factcheck.ui.steps import InSteps
from factcheck.ui.worker import Worker


def add(worker: Worker) -> None:
    def verify(
        claim: str,
        sources: list[str] | str | None = None,
        language: str | None = None,
        genre: str | None = None,
        context: str | None = None,
        retriever: str = "hybrid",
        reader: str = "joint",
        k: int | None = None,
        ensemble: str | None = None,
        stance: bool = False,
        selected: list[tuple[int, int, int]] | None = None,
    ) -> dict:
        """Check a claim against sources. A source is always text, never a path or a link."""
        result = worker.run(
            FactChecker.verify,
            claim,
            sources,
            language=language,
            genre=genre,
            context=context,
            retriever=retriever,
            reader=reader,
            k=k,
            ensemble=ensemble,
            stance=stance,
            selected=selected,
        )
        return result.to_dict()

    def scan(
        text: str,
        sources: list[str] | str | None = None,
        language: str | None = None,
        genre: str | None = None,
        retriever: str = "hybrid",
        reader: str = "joint",
        k: int | None = None,
        ensemble: str | None = None,
        stance: bool = False,
        threshold: float | None = None,
    ) -> dict:
        """Score every sentence for check-worthiness. With sources, the worthy ones get verdicts too."""
        result = InSteps(worker).scan(
            text,
            sources,
            language=language,
            genre=genre,
            retriever=retriever,
            reader=reader,
            k=k,
            ensemble=ensemble,
            stance=stance,
            threshold=threshold,
        )
        return result.to_dict()

    add_public(Lane.SHORT, verify)
    add_public(Lane.LONG, scan)
