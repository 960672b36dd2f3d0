"""A file to a source: choose the reader for its format."""

import re
import unicodedata
from dataclasses import replace
from importlib import import_module
from os import PathLike
from pathlib import Path, PurePath

from factcheck.errors import InputError
from factcheck.sources.blocks import title_of
from factcheck.sources.decoding import open_text
from factcheck.sources.formats.spoken import spoken_text
from factcheck.sources.limits import check_size, load
from factcheck.text.content import Content, check_length

# Each format's module and function. A module, with its library, is imported when its format is met.
_FROM_BYTES = {
    ".pdf": "pdf.read_pdf",
    ".docx": "docx.read_word",
    ".xlsx": "xlsx.read_workbook",
    ".pptx": "pptx.read_slides",
    ".odt": "odt.read_odt",
    ".rtf": "rtf.read_rtf",
    ".epub": "epub.read_epub",
    ".eml": "eml.read_email",
}
_FROM_TEXT = {
    ".md": "markdown.read_markdown",
    ".markdown": "markdown.read_markdown",
    ".html": "article.read_article",
    ".htm": "article.read_article",
    ".csv": "sheets.read_delimited",
    ".tsv": "sheets.read_delimited",
    ".json": "json.read_json",
    ".jsonl": "json.read_json",
}
SOURCE_ENDINGS = (".txt", *_FROM_BYTES, *_FROM_TEXT, ".srt", ".vtt", ".sbv", ".js")

_ALIASES = {".xhtml": ".html", ".doc": ".docx", ".docm": ".docx", ".xls": ".xlsx", ".xlsm": ".xlsx", ".ppt": ".pptx"}
_SIGNATURES = {b"%PDF-": ".pdf", b"{\\rtf": ".rtf"}
# These could decode as text, and be read as nonsense or as raw markup.
_UNREAD = (
    ".ods .odp .pages .numbers .key .msg .mbox .mht .mhtml .webarchive .xml .rss .atom .svg .tex .ps .ipynb .ttml .ass "
    ".mobi .zip .gz .7z .rar .png .jpg .jpeg .gif .webp .heic .tif .tiff .mp3 .m4a .wav .mp4 .mov"
).split()
_PAGE = re.compile(r"\s*(?:<\?xml[^>]*>\s*)?(?:<!--[^>]*>\s*)*<(?:!doctype html|html|head|body)\b", re.IGNORECASE)


def read_file(path: str | PathLike[str]) -> Content:
    return read_bytes(load(Path(path)), Path(path).name)


def read_bytes(data: bytes, name: str, ending: str | None = None) -> Content:
    """A file of no known format is read as text.

    `ending` gives the format of what a link holds. That has no name of its own, so it takes its title if it has one.
    """
    check_size(len(data), name)
    if not data:
        raise InputError(f"{name} is empty.")
    source = _read(data, name, ending or PurePath(name).suffix.lower())
    check_length(len(source.text), name)
    if not source.text.strip():
        raise InputError(f"{name} has no text.")
    return replace(source, name=source.name or (ending and title_of(source)) or name)


def _read(data: bytes, name: str, ending: str) -> Content:
    signed = (known for signature, known in _SIGNATURES.items() if data.startswith(signature))
    ending = next(signed, _ALIASES.get(ending, ending))
    if ending in _FROM_BYTES:
        source = _call(_FROM_BYTES[ending], data, name)
        return (ending == ".docx" and spoken_text(source.text, name)) or source  # as Teams saves a meeting
    if ending in _UNREAD:
        raise _unread(name, ending)
    text = unicodedata.normalize("NFC", open_text(data, name).read())
    if _PAGE.match(text):
        return _call(_FROM_TEXT[".html"], text, name)
    if spoken := spoken_text(text, name):
        return spoken
    if ending in _FROM_TEXT:
        return _call(_FROM_TEXT[ending], text, name)
    if ending == ".js" or text.startswith("<?xml"):
        raise _unread(name, ".js" if ending == ".js" else ".xml")
    return Content(text)


def _call(reader: str, content: bytes | str, name: str) -> Content:
    module, function = reader.split(".")
    source: Content = getattr(import_module(f"factcheck.sources.formats.{module}"), function)(content, name)
    return source


def _unread(name: str, ending: str) -> InputError:
    return InputError(f"{name} is a {ending} file, which cannot be read. Use one of: {', '.join(SOURCE_ENDINGS)}.")
