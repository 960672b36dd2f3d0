"""One claim: its verdict, its stances, and what moved its worthiness."""

from typing import Any

from factcheck.checker import FactChecker
from factcheck.results import Verification
from factcheck.sources.source import Source
from factcheck.ui.endpoints import Json, Lane, add_private
from factcheck.ui.worker import Worker

Spans = frozenset[tuple[int, int, int]]  # (source, start, end)


def _verify_with_changes(
    checker: FactChecker, claim: str, sources: tuple[Source, ...], switched_off: Spans, added: Spans, **options: Any
) -> Verification:
    """What a method makes of the claim once the user's changes are made to the sentences that it finds."""
    result = checker.verify(claim, sources, **options)
    found = {(sentence.source, sentence.start, sentence.end) for sentence in result.evidence}
    wanted = (found - switched_off) | added
    return result if wanted == found else checker.verify(claim, sources, selected=sorted(wanted), **options)


def add(worker: Worker) -> None:
    def verify(
        claim: str = "", sources: tuple[Source, ...] = (), k: int | None = None, library: bool = False, **options: Any
    ) -> Json:
        """The library is searched only when asked, since an annotated item has its own sources and no others."""
        return worker.run(FactChecker.verify, claim, sources, k=k, library=library, **options).to_dict()

    def compare(
        claim: str, sources: tuple[Source, ...], switched_off: Spans, added: Spans, k: int | None = None, **options: Any
    ) -> Json:
        return worker.run(_verify_with_changes, claim, sources, switched_off, added, k=k, **options).to_dict()

    def stances(result: Verification, context: str | None = None, reader: str = "joint") -> Json:
        return worker.run(FactChecker.with_stances, result, context=context, reader=reader).to_dict()

    def explain(text: str, language: str, ensemble: str) -> Json:
        return worker.checker.explain(text, language=language, ensemble=ensemble)

    add_private(Lane.SHORT, verify, compare, stances, explain)
