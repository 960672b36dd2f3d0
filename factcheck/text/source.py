"""A text to check or to check against, and the sentences cut from it."""

from dataclasses import dataclass
from os import PathLike

from factcheck.options import Genre

Span = tuple[int, int]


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
    genre: Genre | None = None  # set when the file's format settles it, as captions do

    # The readers are imported on use: pasted text should not wait for PDF and HTML libraries.

    @staticmethod
    def from_file(path: str | PathLike[str]) -> "Source":
        """Read a text, Markdown, PDF, Word, HTML, SRT or VTT file, or an export of tweets."""
        from factcheck.text.files import read_file

        return read_file(path)

    @staticmethod
    def from_bytes(data: bytes, name: str) -> "Source":
        """Read a file's contents. The ending of `name` gives the format."""
        from factcheck.text.files import read_bytes

        return read_bytes(data, name)

    @staticmethod
    def from_url(url: str) -> "Source":
        """Fetch a public http(s) address, and keep its article or read it as a file."""
        from factcheck.text.links import read_url

        return read_url(url)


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
