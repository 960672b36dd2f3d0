"""A text to check or to check against, and the ways to get one."""

from dataclasses import dataclass
from os import PathLike
from typing import Self

from factcheck.text.content import Content


@dataclass(frozen=True)
class Source(Content):
    # The readers are imported on use: pasted text should not wait for PDF and HTML libraries.

    @classmethod
    def from_file(cls, path: str | PathLike[str]) -> Self:
        """Read a document, a web page, a spreadsheet, captions or an export of tweets."""
        from factcheck.sources.files import read_file

        return cls(**vars(read_file(path)))

    @classmethod
    def from_bytes(cls, data: bytes, name: str) -> Self:
        """Read a file's contents. The ending of `name` gives the format."""
        from factcheck.sources.files import read_bytes

        return cls(**vars(read_bytes(data, name)))

    @classmethod
    def from_url(cls, url: str) -> Self:
        """Fetch a public http(s) address, and keep its article or read it as a file."""
        from factcheck.sources.web.links import read_url

        return cls(**vars(read_url(url)))
