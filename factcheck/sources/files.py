"""A file to a source: choose the reader for its format."""

import re
from dataclasses import replace
from os import PathLike
from pathlib import Path, PurePath

from factcheck.errors import InputError
from factcheck.sources.decoding import open_text
from factcheck.sources.formats.xlsx import workbook_records
from factcheck.sources.limits import check_size, load
from factcheck.text.captions import is_captions, read_captions
from factcheck.text.content import Content, check_length
from factcheck.text.records import delimited_records
from factcheck.text.tweet_table import TEXT_COLUMNS, read_export

SOURCE_ENDINGS = (".txt", ".md", ".markdown", ".pdf", ".docx", ".html", ".htm", ".srt", ".vtt", ".csv", ".tsv", ".xlsx")

# These would decode as text, and be read as nonsense.
_UNREAD = (".rtf", ".odt", ".ods", ".epub", ".pptx", ".zip", ".gz", ".png", ".jpg", ".jpeg", ".gif", ".webp", ".mp3")
_PAGE = re.compile(r"\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html)", re.IGNORECASE)


def read_file(path: str | PathLike[str]) -> Content:
    return read_bytes(load(Path(path)), Path(path).name)


def read_bytes(data: bytes, name: str, ending: str | None = None) -> Content:
    """`ending` gives the format when the name does not. A file of no known format is read as text."""
    check_size(len(data), name)
    if not data:
        raise InputError(f"{name} is empty.")
    source = _read(data, name, ending or PurePath(name).suffix.lower())
    check_length(len(source.text), name)
    if not source.text.strip():
        raise InputError(f"{name} has no text.")
    return replace(source, name=source.name or name)


def _read(data: bytes, name: str, ending: str) -> Content:
    # Each format's library is imported when that format is met.
    if ending == ".pdf" or data.startswith(b"%PDF-"):
        from factcheck.sources.formats.pdf import read_pdf

        return read_pdf(data, name)
    if ending in (".docx", ".doc"):
        from factcheck.sources.formats.docx import word_text

        return Content(word_text(data, name))
    if ending in (".xlsx", ".xls"):
        return read_export(workbook_records(data, TEXT_COLUMNS, name), name)
    if ending in (".csv", ".tsv"):
        return read_export(delimited_records(open_text(data, name), TEXT_COLUMNS, name), name)
    if ending in _UNREAD:
        raise InputError(f"{name} is in a format that cannot be read. Use one of: {', '.join(SOURCE_ENDINGS)}.")
    return _read_text(open_text(data, name).read(), name, ending)


def _read_text(text: str, name: str, ending: str) -> Content:
    if ending in (".html", ".htm", ".xhtml") or _PAGE.match(text):
        from factcheck.sources.formats.html import article_text

        return Content(article_text(text, name))
    check_length(len(text), name)
    if ending in (".md", ".markdown"):
        from factcheck.sources.formats.markdown import markdown_text

        return Content(markdown_text(text))
    if is_captions(text) or (ending in (".srt", ".vtt") and "-->" in text):
        return read_captions(text).content()
    return Content(text)
