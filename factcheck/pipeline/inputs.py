"""What callers pass in, checked against the limits before any work is done."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from factcheck.errors import InputError
from factcheck.options import MAX_CLAIM_CHARS, MAX_SOURCE_CHARS, MAX_SOURCES, Options, Reader, Retriever
from factcheck.sources.source import Source
from factcheck.text.context import Context

Sources = str | Source | Iterable[str | Source] | None
Selection = Iterable[Sequence[int]]

_HALF_CHARACTER = re.compile("[\ud800-\udfff]")


class Request:
    """The arguments of one `verify`, as given."""

    def __init__(
        self,
        claim: str,
        sources: Sources = (),
        *,
        context: str | None = None,
        selected: Selection | None = None,
        **options: Any,
    ) -> None:
        self.claim, self.sources, self.context, self.selected, self.options = claim, sources, context, selected, options


@dataclass(frozen=True)
class Question:
    """A claim that is ready for its verdict, however it came: typed, scanned or reviewed."""

    claim: str
    around: Context
    sources: Sequence[Source]
    options: Options
    selected: Selection | None = None
    within: str = ""  # the whole text that it is a sentence of


@dataclass(frozen=True)
class Method:
    """The options that a verdict depends on."""

    retriever: Retriever
    reader: Reader
    k: int | None

    @classmethod
    def of(cls, options: Options) -> Self:
        return cls(options.retriever, options.reader, options.k)

    @classmethod
    def parse(cls, retriever: str | None, reader: str | None, k: int | None) -> Self:
        return cls.of(Options.parse(retriever=retriever, reader=reader, k=k))


def as_text(value: object, what: str) -> str:
    """Half an emoji, as a cut-off tweet leaves, becomes one replacement character, so offsets hold."""
    if not isinstance(value, str):
        raise InputError(f"{what} must be text, not {type(value).__name__}.")
    return _HALF_CHARACTER.sub("\ufffd", value)


def as_claim(value: object) -> str:
    claim = as_text("" if value is None else value, "The claim")
    if len(claim) > MAX_CLAIM_CHARS:
        raise InputError(
            f"The claim has {len(claim):,} characters, and the limit is {MAX_CLAIM_CHARS:,}. "
            "Use Scan to find the claims in a longer text."
        )
    if not any(map(str.isalnum, claim)):
        raise InputError("The claim has no words. Type the statement that you want to check.")
    return claim


def as_source(value: object) -> Source:
    if not isinstance(value, str | Source):
        raise InputError(
            f"A source must be text, not {type(value).__name__}. Use Source.from_file or from_url to read one."
        )
    source = Source(value) if isinstance(value, str) else value
    _check_size(len(source.text) if isinstance(source.text, str) else 0)
    return replace(source, text=as_text(source.text, "A source"))


def as_sources(values: Sources) -> list[Source]:
    """Empty when no source has any text. Otherwise a blank one keeps its place, as results refer to places."""
    if isinstance(values, Iterable) and not isinstance(values, str | bytes | dict):
        sources = [as_source(value) for value in values]
    else:
        sources = [] if values is None else [as_source(values)]
    if len(sources) > MAX_SOURCES:
        raise InputError(f"There are {len(sources):,} sources, and the limit is {MAX_SOURCES}.")
    _check_size(sum(len(source.text) for source in sources))
    return sources if any(source.text.strip() for source in sources) else []


def _check_size(size: int) -> None:
    if size > MAX_SOURCE_CHARS:
        raise InputError(f"The text has {size:,} characters, and the limit is {MAX_SOURCE_CHARS:,}. Give a part of it.")
