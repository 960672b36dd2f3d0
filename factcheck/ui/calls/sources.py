"""Files, links and articles to sources, and a source to its sentences."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import asdict

from pydantic import Base64Bytes

from factcheck.options import Language
from factcheck.pipeline.shelf import source_language
from factcheck.sources.source import Source
from factcheck.sources.web.wikipedia import find_on_wikipedia
from factcheck.text.document import Document
from factcheck.ui.endpoints import Json, Lane, add_private
from factcheck.ui.worker import Worker


def read_file(name: str, data: Base64Bytes) -> Json:
    return asdict(Source.from_bytes(data, name))


def read_link(url: str) -> Json:
    """As in a browser's address bar, the scheme can be left out."""
    return asdict(Source.from_url(url if "://" in url else f"https://{url}"))


def wikipedia(claim: str = "", language: str | None = None) -> Json:
    return {"sources": [asdict(source) for source in find_on_wikipedia(claim, language)]}


def _laid_out(document: Document) -> Iterator[Json]:
    """Each sentence. One inside a table names it, and has `cells` unless it is a line of the header."""
    tables = document.tables
    rows = [row for table in tables for row in table.rows]
    row_starts = [max((cell.start for cell in row if cell.text), default=row[0].start) for row in rows]
    for s in document.sentences:
        line: Json = {"start": s.start, "end": s.end, "location": s.location, "speaker": s.speaker, "kind": s.kind}
        table = bisect_left(tables, s.end, key=lambda table: table.start) - 1
        if table >= 0 and s.start < tables[table].end:
            line["table"] = table
            if s.kind == "row":
                line["cells"] = [(c.text, c.start, c.end) for c in rows[bisect_left(row_starts, s.end) - 1]]
        yield line


def add(worker: Worker) -> None:
    checker = worker.checker

    def sentences(source: Source, language: Language = Language.EN) -> Json:
        """As `verify` splits this source for a claim in `language`."""
        document = checker.read(source, language=source_language(source, language, trusted=True))
        tables = [{"start": table.start, "end": table.end, "columns": table.columns} for table in document.tables]
        return {"sentences": list(_laid_out(document)), "tables": tables}

    add_private(Lane.READING, read_file, sentences)
    add_private(Lane.NETWORK, read_link, wikipedia)
