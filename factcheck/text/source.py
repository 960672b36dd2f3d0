"""A text to check or to check against, and the sentences cut from it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Mark:
    """From offset `start` until the next mark, the text is at this page or time, and by this speaker."""

    start: int
    location: str | None = None
    speaker: str | None = None


@dataclass(frozen=True)
class Source:
    text: str
    name: str | None = None
    url: str | None = None
    marks: tuple[Mark, ...] = ()


@dataclass(frozen=True)
class Sentence:
    """`start` and `end` count code points in the source's text, and `text` is exactly that slice."""

    text: str
    start: int
    end: int
    location: str | None = None
    speaker: str | None = None
