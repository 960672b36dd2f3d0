"""Take out what the page adds to the text: running headers, page numbers and line numbers."""

import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise

from factcheck.sources.formats.pdf.pieces import Page, Row, rows_of, text_of
from factcheck.text.headers import is_figure, is_year
from factcheck.text.layout_words import layout_words

_MARGIN, _OUTER_MARGIN = 0.15, 0.07  # shares of the page's height
_EDGE_LINES = 4


def is_page_number(text: str) -> bool:
    return bool(layout_words().page_number.fullmatch(text.strip("-–— ")))


def without_margins(pages: list[Page]) -> list[Page]:
    """Lines that recur at the same height at the top or bottom of the pages are not the text's."""
    rows = [_without_line_numbers(rows_of(page.pieces)) for page in pages]
    edges = [_edges(lines, page, number) for number, (lines, page) in enumerate(zip(rows, pages, strict=True))]
    seen = Counter(signature for edge in edges for signature in set().union(*edge.values()))

    def is_running(number: int, index: int) -> bool:
        if index not in edges[number]:
            return False
        row = rows[number][index]
        if is_page_number(text := text_of(row)) and re.findall(r"\d+", text)[0] == str(number + 1):
            return True
        if len(row) > 2 and any(len(near) >= len(row) for near in rows[number][index + 1 : index + 2]):
            return False  # a table's header
        # Far out, a chapter's header needs only a few pages. Further in, the body can repeat itself by chance.
        is_far_out = not _OUTER_MARGIN < _top(row, pages[number]) < 1 - _OUTER_MARGIN
        return max(seen[signature] for signature in edges[number][index]) >= max(2, 0 if is_far_out else len(pages) / 3)

    kept = [[row for i, row in enumerate(lines) if not is_running(n, i)] for n, lines in enumerate(rows)]
    if not any(kept):  # the same short text was on every page, and it is the document
        kept = [[row for row in lines if not is_page_number(text_of(row))] for lines in rows]
    return [replace(page, pieces=[p for row in lines for p in row]) for page, lines in zip(pages, kept, strict=True)]


def _top(row: Row, page: Page) -> float:
    return (row[0].base - row[0].size) / page.height


def _edges(rows: list[Row], page: Page, number: int) -> dict[int, set[tuple[object, ...]]]:
    indices = range(len(rows))
    head = [i for i in indices[:_EDGE_LINES] if _top(rows[i], page) < _MARGIN]
    foot = [i for i in indices[-_EDGE_LINES:] if _top(rows[i], page) > 1 - _MARGIN]
    return {i: _signatures(text_of(rows[i])[:200], round(100 * _top(rows[i], page)), number) for i in head + foot}


def _signatures(text: str, height: int, page: int) -> set[tuple[object, ...]]:
    """A header is the same on each page, except for one number that keeps step with the page's and may change sides."""
    # A number in a whole sentence is a figure, however it happens to run: "Sales rose 3% in 2019."
    numbers = () if text.endswith(".") else re.finditer(r"\d{1,6}", text)
    stepping = ((height, (text[: n.start()] + text[n.end() :]).strip(), int(n[0]) - page) for n in numbers)
    return {(height, text), *stepping}


def _without_line_numbers(rows: list[Row]) -> list[Row]:
    """Numbers that count up evenly down a margin, beside text that runs on. A ranking's rows do not run on."""
    for side in (0, -1):
        numbered = [row for row in rows if re.fullmatch(r"\d{1,5}", row[side].text) and not is_year(row[side].text)]
        steps = Counter(int(b[side].text) - int(a[side].text) for a, b in pairwise(numbered))
        if max(steps[1], steps[5]) < max(2, 0.8 * (len(numbered) - 1)):
            continue
        beside = [[piece for piece in row if piece is not row[side]] for row in numbered]
        texts = [text_of(row) for row in beside if row and not any(is_figure(piece.text) for piece in row)]
        long = [text for text in texts if len(text.split()) > 4]
        runs_on = sum(text[0].islower() for text in long) >= max(1, len(texts) / 4)
        fills_page = len(numbered) >= 20 and side == 0 and sum(len(row) < 3 for row in beside) > 0.9 * len(beside)
        if len(long) >= sum(map(bool, beside)) / 2 and (runs_on or fills_page):
            gone = {id(row[side]) for row in numbered}
            rows = [kept for row in rows if (kept := [piece for piece in row if id(piece) not in gone])]
    return rows
