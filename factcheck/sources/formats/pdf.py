"""The text of a PDF by page, without running headers, page numbers or hyphens at line ends."""

import re
import threading
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import median_low

import pypdfium2 as pdfium

from factcheck.errors import InputError
from factcheck.sources.limits import MAX_UNPACKED_BYTES, check_unpacked
from factcheck.text.content import Content, check_length
from factcheck.text.excerpt import Excerpt
from factcheck.text.lines import is_cut_prose, runs_on

MAX_PAGES = 5_000

_PDFIUM = threading.Lock()  # PDFium is not thread-safe
_LINE = re.compile(r"\S[^\r\n\ufffe\x02]*[\ufffe\x02]?")  # PDFium puts these two for a hyphen and its line break
_PAGE_NUMBER = re.compile(
    r"[-–— ]*(?:(?:page|p[aá]g(?:ina)?\.?|p\.) ?)?(\d{1,4})(?: ?(?:of|de|/) ?\d{1,4})?[-–— ]*", re.I
)
_WORD = re.compile(r"\w+(?:-\w+)*")
_LIGATURES = {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"}
_PLAIN = str.maketrans({**_LIGATURES, "\ufffe": "-", "\x02": "-", "\uf0b7": "•"})  # the last is Word's bullet
_MARGIN, _OUTER_MARGIN = 0.15, 0.07  # shares of the page's height
_EDGE_LINES = 4
_PAGES_NAMED = 6


@dataclass(frozen=True)
class Line:
    text: str
    top: float  # from the top of the page; both are shares of its height
    height: float


def read_pdf(data: bytes, name: str) -> Content:
    _check_streams(data, name)
    try:
        with _PDFIUM, pdfium.PdfDocument(data) as document:
            pages = _pages(document, name)
            scanned = [i + 1 for i, lines in enumerate(pages) if _is_scanned(lines, document, i)]
    except pdfium.PdfiumError as error:
        if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
            raise InputError(f"{name} is locked with a password. Save an unlocked copy.") from error
        raise InputError(f"{name} is damaged, or is not a PDF.") from error
    source = _join(_without_margins(pages))
    if not any(character.isalpha() for character in source.text):
        raise InputError(f"{name} has no text. It may be a scanned image: run it through OCR first.")
    # The name is shown with every verdict, so nobody takes a part of the file for the whole.
    return replace(source, name=f"{name} ({_unread(scanned)})") if scanned else source


def _is_scanned(lines: list[Line], document: pdfium.PdfDocument, index: int) -> bool:
    if not all(_PAGE_NUMBER.fullmatch(line.text) for line in lines):
        return False
    with closing(document[index]) as page:
        return any(page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE]))


def _unread(pages: list[int]) -> str:
    more = f" and {len(pages) - _PAGES_NAMED} more" if len(pages) > _PAGES_NAMED else ""
    return f"not read, as images: p. {', '.join(map(str, pages[:_PAGES_NAMED]))}{more}"


def _check_streams(data: bytes, name: str) -> None:
    """PDFium inflates a page's contents with no limit. It never inflates images here, so they do not count."""
    size = 0
    for before, stream in pairwise(re.split(rb"(?<!end)stream\r?\n", data)):
        if not re.search(rb"/Subtype\s{0,4}/Image", before[-1_000:].rpartition(b" obj")[2]):
            with suppress(zlib.error):
                size += len(zlib.decompressobj().decompress(stream, MAX_UNPACKED_BYTES + 1))
            check_unpacked(size, name)


def _pages(document: pdfium.PdfDocument, name: str) -> list[list[Line]]:
    if len(document) > MAX_PAGES:
        raise InputError(f"{name} has more pages than the limit of {MAX_PAGES:,}.")
    pages, length = [], 0
    for page in document:
        with closing(page), closing(page.get_textpage()) as characters:
            length += characters.count_chars()
            check_length(length, name)
            pages.append(list(_lines(page, characters)))
    return pages


def _lines(page: pdfium.PdfPage, characters: pdfium.PdfTextPage) -> Iterator[Line]:
    _, page_bottom, _, page_top = page.get_bbox()
    page_height = (page_top - page_bottom) or 1
    text = characters.get_text_range()
    for match in _LINE.finditer(text):
        index = pdfium.raw.FPDFText_GetCharIndexFromTextIndex(characters, match.start())
        _, bottom, _, top = characters.get_charbox(max(index, 0), loose=True)
        words = match[0].translate(_PLAIN).strip()
        yield Line(words, (page_top - top) / page_height, (top - bottom) / page_height)


def _without_margins(pages: list[list[Line]]) -> list[list[Line]]:
    """Drop page numbers, and lines that recur at the same height at the top or bottom of the pages."""
    edges = [{line: _signatures(line, number) for line in _edge_lines(page)} for number, page in enumerate(pages)]
    seen = Counter(signature for edge in edges for signature in set().union(*edge.values()))

    def is_running(line: Line, page: int) -> bool:
        if line not in edges[page]:
            return False
        if (number := _PAGE_NUMBER.fullmatch(line.text)) and int(number[1]) == page + 1:
            return True
        # Far out, a chapter's header needs only a few pages. Further in, the body can repeat itself by chance.
        is_far_out = not _OUTER_MARGIN < line.top < 1 - _OUTER_MARGIN
        return max(seen[signature] for signature in edges[page][line]) >= max(2, 0 if is_far_out else len(pages) / 3)

    kept = [[line for line in page if not is_running(line, number)] for number, page in enumerate(pages)]
    # If nothing is left, the same short text was on every page, and it is the document.
    return kept if any(kept) else [[line for line in page if not _PAGE_NUMBER.fullmatch(line.text)] for page in pages]


def _edge_lines(page: list[Line]) -> list[Line]:
    ordered = sorted(page, key=lambda line: line.top)
    head = [line for line in ordered[:_EDGE_LINES] if line.top < _MARGIN]
    return head + [line for line in ordered[-_EDGE_LINES:] if line.top > 1 - _MARGIN]


def _signatures(line: Line, page: int) -> set[tuple[object, ...]]:
    """A header is the same on each page, except for one number that may keep step with the page's."""
    height, text = round(line.top * 100), line.text[:200]
    # A number in a whole sentence is a figure, however it happens to run: "Sales rose 3% in 2019."
    numbers = () if text.endswith(".") else re.finditer(r"\d{1,4}", text)
    return {(height, text), *((height, text[: n.start()], int(n[0]) - page, text[n.end() :]) for n in numbers)}


def _join(pages: list[list[Line]]) -> Content:
    vocabulary = {word for page in pages for line in page for word in _whole_words(line.text)}
    steps = [b.top - a.top for page in pages for a, b in pairwise(page) if b.top > a.top]
    pitch = median_low(steps or [0])
    widths = [max((len(line.text) for line in page), default=0) for page in pages]
    placed = [(number, line) for number, page in enumerate(pages, 1) for line in page]
    text, marked = Excerpt(), 0
    for (number, line), (next_number, following) in pairwise([*placed, (0, Line("", 0, 0))]):
        if number != marked:
            text.mark(f"p. {number}")
            marked = number
        if line.text.endswith(("-", "\xad")) and line.text[-2:-1].isalnum() and following.text[:1].isalnum():
            text.add(line.text[:-1] + _hyphen(line.text, following.text, vocabulary))
        elif not next_number:
            text.add(line.text)
        else:
            is_spaced = number == next_number and following.top - line.top > 1.3 * max(pitch, line.height)
            is_resized = abs(line.height - following.height) > 0.2 * line.height
            is_apart = is_spaced or is_resized
            wraps = not is_apart and is_cut_prose(line.text, following.text, widths[number - 1])
            text.add(line.text + (" " if wraps or runs_on(line.text, following.text) else "\n\n" if is_apart else "\n"))
    return text.content()


def _whole_words(line: str) -> list[str]:
    """Leaves out the first and last word, which may be halves."""
    return _WORD.findall(line.lower())[1:-1]


def _hyphen(line: str, following: str, vocabulary: set[str]) -> str:
    """Kept in "well-known" and "COVID-19", dropped from "govern-ment". The rest of the document says which it is."""
    left, right = (_WORD.findall(line[-60:]) or [""])[-1].lower(), (_WORD.findall(following[:60]) or [""])[0].lower()
    if left + right in vocabulary or line.endswith("\xad"):
        return ""
    is_compound = f"{left}-{right}" in vocabulary or "-" in left or (len(left) > 3 and {left, right} <= vocabulary)
    is_one_word = line[-2].isalpha() and following[0].isalpha() and line[-2].isupper() == following[0].isupper()
    return "-" if is_compound or not is_one_word else ""
