"""Files, links and articles to sources, and a source to its sentences."""

from dataclasses import asdict

from pydantic import Base64Bytes

from factcheck.options import Language
from factcheck.pipeline.shelf import source_language
from factcheck.sources.source import Source
from factcheck.sources.web.wikipedia import find_on_wikipedia
from factcheck.ui.endpoints import Json, Lane, add_private
from factcheck.ui.worker import Worker


def read_file(name: str, data: Base64Bytes) -> Json:
    return asdict(Source.from_bytes(data, name))


def read_link(url: str) -> Json:
    return asdict(Source.from_url(url))


def wikipedia(claim: str = "", language: str | None = None) -> Json:
    return {"sources": [asdict(source) for source in find_on_wikipedia(claim, language)]}


def add(worker: Worker) -> None:
    checker = worker.checker

    def sentences(source: Source, language: Language = Language.EN) -> Json:
        """As `verify` splits this source for a claim in `language`."""
        found = checker.read(source, language=source_language(source, language, trusted=True)).sentences
        return {
            "sentences": [{"start": s.start, "end": s.end, "location": s.location, "speaker": s.speaker} for s in found]
        }

    add_private(Lane.READING, read_file, sentences)
    add_private(Lane.NETWORK, read_link, wikipedia)
