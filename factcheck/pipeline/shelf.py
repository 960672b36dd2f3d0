"""Sources that were split and indexed, kept so that many claims cost one reading."""

from collections.abc import Sequence
from dataclasses import dataclass
from threading import Lock

from cachetools import LRUCache, cached

from factcheck.errors import InputError
from factcheck.languages.detection import detect
from factcheck.options import MAX_SOURCE_CHARS, Genre, Language
from factcheck.retrieval.index import Index
from factcheck.runtime.turns import stop_if_left
from factcheck.text.content import Content, Sentence
from factcheck.text.document import Document, read_document

_ENTRY_CHARS = 4_000  # what an entry costs however short its text
_CAPACITY_CHARS = 2 * MAX_SOURCE_CHARS + 500_000


@dataclass(frozen=True)
class Indexed:
    document: Document
    index: Index


def as_read(sentence: Sentence) -> str:
    """A sentence as the models see it. Who said it is part of the evidence."""
    text = sentence.written or sentence.text
    return f"{sentence.speaker}: {text}" if sentence.speaker else text


@cached(LRUCache(_CAPACITY_CHARS, lambda kept: len(kept.document.source.text) + _ENTRY_CHARS), lock=Lock())
def indexed(source: Content, language: Language, genre: Genre | None) -> Indexed:
    stop_if_left()
    document = read_document(source, language=language, genre=genre)
    # A table's header is in each of its rows, and alone it says nothing.
    in_tables = [range(table.start, table.end) for table in document.tables]
    headers = {s.start for s in document.sentences if s.kind == "heading" and any(s.start in t for t in in_tables)}
    return Indexed(document, Index(["" if s.start in headers else as_read(s) for s in document.sentences], language))


@cached(LRUCache(_CAPACITY_CHARS, lambda found: len(found[0]) + _ENTRY_CHARS), lock=Lock())
def _detected(text: str, default: Language) -> tuple[str, Language]:
    """The text comes back too, as the cache weighs only its values."""
    return text, detect(text, default)


def source_language(source: Content, claim: Language, *, trusted: bool) -> Language:
    """A source may be in the other language. If the user named the claim's language, no source is refused."""
    try:
        return _detected(source.text, claim)[1]
    except InputError as error:
        if trusted:
            return claim
        raise InputError(f"{source.name or 'A source'}: {error}") from error


def shelve(sources: Sequence[Content], claim: Language, *, trusted: bool) -> list[Indexed]:
    return [indexed(source, source_language(source, claim, trusted=trusted), None) for source in sources]
