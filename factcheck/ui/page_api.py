"""The calls that the page's scripts make. Each is given all that it needs, so the server remembers no visitor."""

import re
from collections.abc import Iterator
from dataclasses import asdict
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from pydantic import Base64Bytes, NonNegativeInt

from factcheck.checker import FactChecker
from factcheck.errors import InputError
from factcheck.options import Language
from factcheck.results import ScannedSentence, Verification
from factcheck.shelf import source_language
from factcheck.spreadsheet import csv_line, flatten
from factcheck.text.source import Source
from factcheck.text.tables import Row, read_rows
from factcheck.text.wikipedia import find_on_wikipedia
from factcheck.ui import steps
from factcheck.ui.endpoints import Lane, add_private
from factcheck.ui.worker import Worker

MAX_ROWS = 20_000

Json = dict[str, Any]


def read_file(name: str, data: Base64Bytes) -> Json:
    return asdict(Source.from_bytes(data, name))


def read_link(url: str) -> Json:
    return asdict(Source.from_url(url))


def wikipedia(claim: str = "", language: str | None = None) -> Json:
    return {"sources": [asdict(source) for source in find_on_wikipedia(claim, language)]}


def read_table(name: str, data: Base64Bytes) -> Json:
    with TemporaryDirectory() as folder:
        path = Path(folder, re.sub(r"[^\w .()-]", "_", name)[-60:].lstrip(".") or "table")  # messages quote its name
        path.write_bytes(data)
        rows = list(islice(read_rows(path), MAX_ROWS + 1))
    if len(rows) > MAX_ROWS:
        raise InputError(f"{name} is over the page's limit of {MAX_ROWS:,} rows. `factcheck batch` has none.")
    if not rows:
        raise InputError(f"{name} has no rows.")
    return {"rows": [asdict(row) for row in rows]}


def to_csv(rows: list[Json], header: bool, results: bool) -> Json:
    """`rows` are either `results` as their JSON, or already flat."""
    rows = [flatten(row) for row in rows] if results else rows
    heading = csv_line(rows[0].keys()) if header and rows else ""
    return {"text": heading + "".join(csv_line(row.values()) for row in rows)}


def add(worker: Worker) -> None:
    checker = worker.checker

    def sentences(source: Source, language: Language = Language.EN) -> Json:
        """As `verify` splits this source for a claim in `language`."""
        found = checker.read(source, language=source_language(source, language, trusted=True)).sentences
        return {
            "sentences": [{"start": s.start, "end": s.end, "location": s.location, "speaker": s.speaker} for s in found]
        }

    def verify(claim: str = "", sources: tuple[Source, ...] = (), k: int | None = None, **options: Any) -> Json:
        return worker.run(FactChecker.verify, claim, sources, k=k, **options).to_dict()

    def stances(result: Verification, context: str | None = None, reader: str = "joint") -> Json:
        return worker.run(FactChecker.with_stances, result, context=context, reader=reader).to_dict()

    def explain(text: str, language: str, ensemble: str) -> Json:
        return worker.run(FactChecker.explain, text, language=language, ensemble=ensemble)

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

    def check_rows(rows: list[Row], k: int | None = None, **options: Any) -> Iterator[Json]:
        yield from steps.check(worker, rows, k=k, **options)

    add_private(Lane.SHORT, verify, stances, explain)
    add_private(Lane.LONG, score, verify_scanned, check_rows)
    add_private(Lane.READING, read_file, read_table, sentences, to_csv)
    add_private(Lane.NETWORK, read_link, wikipedia)
