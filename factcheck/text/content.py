"""A text with what is known of its layout, and the sentences cut from it."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, Literal

from factcheck.errors import InputError
from factcheck.options import MAX_SOURCE_CHARS, Genre

Span = tuple[int, int]
Kind = Literal["sentence", "title", "heading", "item", "row", "note"]

_LARGER = ContextVar("larger", default=1)


@dataclass(frozen=True)
class Mark:
    """From offset `start` until the next mark, the text is at this page or time, and by this speaker."""

    start: int
    location: str | None = None
    speaker: str | None = None


@dataclass(frozen=True)
class Content:
    text: str
    name: str | None = None
    url: str | None = None
    marks: tuple[Mark, ...] = ()
    genre: Genre | None = None  # set when the file's format settles it, as captions do
    date: str | None = None  # when it was published or spoken, as YYYY-MM-DD
    publisher: str | None = None


@dataclass(frozen=True)
class Sentence:
    """`start` and `end` count code points in the source's text, and `text` is exactly that slice.

    The one exception is pasted captions, where `text` leaves out the timings and tags inside the slice.
    """

    text: str
    start: int
    end: int
    location: str | None = None
    speaker: str | None = None
    kind: Kind = "sentence"
    heading: str | None = None  # what it stands under: its section's heading, its list's lead-in, its table's caption
    written: str | None = None  # how the models read it, where that is not `text`, as for a table's row

    def placed(self) -> dict[str, Any]:
        """The fields that a result cites."""
        return {name: getattr(self, name) for name in ("text", "start", "end", "location", "speaker")}


@contextmanager
def larger_limits(times: int) -> Iterator[None]:
    """For a library, which takes whole books and reads only a part of one for a claim."""
    token = _LARGER.set(times)
    try:
        yield
    finally:
        _LARGER.reset(token)


def limit(usual: int) -> int:
    return usual * _LARGER.get()


def check_length(characters: int, name: str) -> None:
    if characters > limit(MAX_SOURCE_CHARS):
        raise InputError(f"{name} holds more text than the limit of {limit(MAX_SOURCE_CHARS):,} characters.")
