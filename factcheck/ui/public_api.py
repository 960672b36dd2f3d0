"""The documented endpoints, `/verify` and `/scan`: the arguments and the JSON of the methods with those names."""

from dataclasses import replace

from factcheck.checker import FactChecker
from factcheck.errors import InputError
from factcheck.inputs import Method, as_sources
from factcheck.results import Scan
from factcheck.ui import steps
from factcheck.ui.endpoints import Lane, add_public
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
        texts, method = as_sources(sources), vars(Method.parse(retriever, reader, k))
        if threshold is not None and not 0 <= threshold <= 1:
            raise InputError(f"The threshold is {threshold!r}. Give a number from 0 to 1.")
        document = worker.checker.read_for_scan(text, language=language, genre=genre)
        scored = tuple(sentence for part in steps.score(worker, document, 0, ensemble) for sentence in part)
        result = Scan(language=document.language, genre=document.genre, sentences=scored)
        result = result if threshold is None else result.at(threshold)
        sentences = dict(enumerate(result.sentences))
        worthy = [(i, sentence) for i, sentence in sentences.items() if texts and sentence.worthiness.worthy]
        sentences.update(steps.verify(worker, document, worthy, texts, stance=stance, language=language, **method))
        return replace(result, sentences=tuple(sentences.values())).to_dict()

    add_public(Lane.SHORT, verify)
    add_public(Lane.LONG, scan)
