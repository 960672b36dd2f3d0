"""One claim: its verdict, its stances, and what moved its worthiness."""

from typing import Any

from factcheck.checker import FactChecker
from factcheck.results import Verification
from factcheck.sources.source import Source
from factcheck.ui.endpoints import Json, Lane, add_private
from factcheck.ui.worker import Worker


def add(worker: Worker) -> None:
    def verify(claim: str = "", sources: tuple[Source, ...] = (), k: int | None = None, **options: Any) -> Json:
        return worker.run(FactChecker.verify, claim, sources, k=k, **options).to_dict()

    def stances(result: Verification, context: str | None = None, reader: str = "joint") -> Json:
        return worker.run(FactChecker.with_stances, result, context=context, reader=reader).to_dict()

    def explain(text: str, language: str, ensemble: str) -> Json:
        return worker.run(FactChecker.explain, text, language=language, ensemble=ensemble)

    add_private(Lane.SHORT, verify, stances, explain)
