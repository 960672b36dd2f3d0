"""A PDF as its pages are read: columns in order, tables by row, and notes apart.

PDFium gives each word and its place. The libraries that go further misread ordinary tables and columns, so the rest is
done here.
"""

import re
import threading
import zlib
from contextlib import closing, suppress
from dataclasses import replace
from itertools import pairwise

import pypdfium2 as pdfium

from factcheck.errors import InputError
from factcheck.sources.blocks import write
from factcheck.sources.formats.pdf.flow import flow
from factcheck.sources.formats.pdf.margins import is_page_number, without_margins
from factcheck.sources.formats.pdf.pieces import Page, read_page
from factcheck.sources.limits import MAX_UNPACKED_BYTES, check_unpacked
from factcheck.text.content import Content, check_length

MAX_PAGES = 5_000
MAX_DRAWN = 1_000_000

_PDFIUM = threading.Lock()  # PDFium is not thread-safe
_PAGES_NAMED = 6
_SPACES = bytes.maketrans(b"\0\t\n\f\r)]>([</", b" " * 12)
_PAINTS = [f" {operator} ".encode() for operator in "S s f F f* B B* b b* Do sh BI".split()]


def read_pdf(data: bytes, name: str) -> Content:
    _check_streams(data, name)
    try:
        with _PDFIUM, pdfium.PdfDocument(data) as document:
            pages = _pages(document, name)
            scanned = [i + 1 for i, page in enumerate(pages) if _is_scanned(page, document, i)]
    except pdfium.PdfiumError as error:
        if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
            raise InputError(f"{name} is locked with a password. Save an unlocked copy.") from error
        raise InputError(f"{name} is damaged, or is not a PDF.") from error
    pages = without_margins(pages)
    if not any(character.isalpha() for page in pages for piece in page.pieces for character in piece.text):
        raise InputError(f"{name} has no text. It may be a scanned image: run it through OCR first.")
    source = write(flow(pages), name)
    # The name is shown with every verdict, so nobody takes a part of the file for the whole.
    return replace(source, name=f"{name} ({_unread(scanned)})") if scanned else source


def _is_scanned(page: Page, document: pdfium.PdfDocument, index: int) -> bool:
    if not all(is_page_number(piece.text) for piece in page.pieces):
        return False
    with closing(document[index]) as drawn:
        return any(drawn.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE]))


def _unread(pages: list[int]) -> str:
    more = f" and {len(pages) - _PAGES_NAMED} more" if len(pages) > _PAGES_NAMED else ""
    return f"not read, as images: p. {', '.join(map(str, pages[:_PAGES_NAMED]))}{more}"


def _check_streams(data: bytes, name: str) -> None:
    """PDFium inflates a page's contents, and holds all that they draw, with no limit. It never inflates images here."""
    size = drawn = 0
    for before, stream in pairwise(re.split(rb"(?<!end)stream\r?\n", data)):
        if not re.search(rb"/Subtype\s{0,4}/Image", before[-1_000:].rpartition(b" obj")[2]):
            with suppress(zlib.error):
                stream = zlib.decompressobj().decompress(stream, MAX_UNPACKED_BYTES + 1)
            check_unpacked(size := size + len(stream), name)
            words = stream.translate(_SPACES)
            drawn += sum(map(words.count, _PAINTS)) + (words.count(b" Tj ") + words.count(b" TJ ")) // 2
            if drawn > MAX_DRAWN:
                raise InputError(f"{name} draws more shapes than the limit of {MAX_DRAWN:,}. Split it into parts.")


def _pages(document: pdfium.PdfDocument, name: str) -> list[Page]:
    if len(document) > MAX_PAGES:
        raise InputError(f"{name} has more pages than the limit of {MAX_PAGES:,}.")
    pages, length = [], 0
    for page in document:
        with closing(page), closing(page.get_textpage()) as characters:
            check_length(length := length + characters.count_chars(), name)
            pages.append(read_page(page, characters))
    return pages
