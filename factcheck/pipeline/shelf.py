"""Sources that were split and indexed, kept so that many claims cost one reading."""

from collections.abc import Sequence
from dataclasses import dataclass
from threading import Lock

from cachetools import LRUCache, cached

from factcheck.errors import InputError
from factcheck.languages.detection import detect
from factcheck.options import MAX_SOURCE_CHARS, Genre, Language
from factcheck.retrieval.index import Index
from factcheck.text.content import Content
from factcheck.text.document import Document, read_document

_ENTRY_CHARS = 4_000  # what an entry costs however short its text
_CAPACITY_CHARS = 2 * MAX_SOURCE_CHARS + 500_000


@dataclass(frozen=True)
class Indexed:
    document: Document
    index: Index


def attributed(text: str, speaker: str | None) -> str:
    """A sentence as the models see it. Who said it is part of the evidence."""
    return f"{speaker}: {text}" if speaker else text


@cached(LRUCache(_CAPACITY_CHARS, lambda kept: len(kept.document.source.text) + _ENTRY_CHARS), lock=Lock())
def indexed(source: Content, language: Language, genre: Genre | None) -> Indexed:
    document = read_document(source, language=language, genre=genre)
    return Indexed(document, Index([attributed(s.text, s.speaker) for s in document.sentences], language))


def source_language(source: Content, claim: Language, *, trusted: bool) -> Language:
    """A source may be in the other language. If the user named the claim's language, no source is refused."""
    try:
        return detect(source.text, claim)
    except InputError as error:
        if trusted:
            return claim
        raise InputError(f"{source.name or 'A source'}: {error}") from error


def shelve(sources: Sequence[Content], claim: Language, *, trusted: bool) -> list[Indexed]:
    return [indexed(source, source_language(source, claim, trusted=trusted), None) for source in sources]
