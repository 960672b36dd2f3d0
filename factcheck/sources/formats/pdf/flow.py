"""Join a PDF's lines into paragraphs, across columns and pages, and around the notes and tables that cut them."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import dropwhile, pairwise, takewhile
from statistics import median_low

from factcheck.sources.blocks import Block, Paragraph
from factcheck.sources.formats.pdf.columns import is_prose, regions
from factcheck.sources.formats.pdf.grids import split_tables
from factcheck.sources.formats.pdf.hyphens import Hyphens
from factcheck.sources.formats.pdf.pieces import Page, Row, rows_of, text_of
from factcheck.sources.tables import EMPTY, Box, Grid, without_spacers
from factcheck.text.headers import is_figure
from factcheck.text.layout_words import layout_words
from factcheck.text.lines import is_cut_prose, runs_on

_STOP = re.compile(r"[.!?…:][\"'”’»)]{0,2}(?:\[[\w,–-]+\])?$")
_NOTE = re.compile(r"\[(\w{1,3})\] |(\d{1,3}) (?=[A-ZÁÉÍÓÚ¿«“\"])")
_LISTED = re.compile(r"[•▪◦●*–-] |\(?(?:\d{1,3}|[a-z]|[ivx]{2,4})[.)] |\[\w{1,3}\] |[A-Z][^:.]{1,60}: ")
_SMALL, _LARGE = 0.92, 1.15  # of the body's size
_MOST_INTERRUPTIONS = 40


@dataclass(frozen=True)
class Line:
    text: str
    size: float
    location: str
    is_full: bool = False  # it reaches the edge of a column of prose
    is_cut: bool = False  # its words show that it goes on
    is_indented: bool = False


Lines = list[Line]


def flow(pages: list[Page]) -> Iterator[Block]:
    sizes: Counter[float] = Counter()
    for piece in (piece for page in pages for piece in page.pieces):
        sizes[round(piece.size, 1)] += len(piece.text)
    body = sizes.most_common(1)[0][0]
    hyphens = Hyphens([piece.text for page in pages for piece in page.pieces])
    parts = _rejoined([part for number, page in enumerate(pages, 1) for part in _parts(page, f"p. {number}")], body)
    opening = [part for part in parts[:4] if isinstance(part, list) and _is_heading(part, body)]
    title = max(opening, key=lambda lines: lines[0].size, default=None)
    for part in parts:
        if isinstance(part, Grid):
            yield part
        else:
            yield _paragraph(part, 1 if part is title else 2 * _is_heading(part, body), body, hyphens)
    turned = Counter(page.turned for page in pages)
    yield from (Paragraph(p.turned, location=f"p. {n}") for n, p in enumerate(pages, 1) if turned[p.turned] == 1)


def _parts(page: Page, location: str) -> Iterator[Lines | Grid | None]:
    """Paragraphs and tables, with None wherever a paragraph may have been cut."""
    for region in regions(rows_of(page.pieces), page):
        for rows, table in split_tables(region, page, location):
            yield from _paragraphs(rows, location)
            yield from [None, Grid(without_spacers(table))] if table else [None]


def _paragraphs(rows: list[Row], location: str) -> Iterator[Lines]:
    sizes = [max(row, key=lambda piece: len(piece.text)).size for row in rows]
    texts = [text_of(row) for row in rows]
    steps = [(b[0].base - a[0].base) / size for (a, b), size in zip(pairwise(rows), sizes[1:], strict=True)]
    pitch = min(median_low(steps or [0]), 2.6)
    prose, width = is_prose(rows), max(map(len, texts), default=0)
    left, right = min((row[0].left for row in rows), default=0), max((row[-1].right for row in rows), default=0)
    lines: Lines = []
    for index, (row, text, size) in enumerate(zip(rows, texts, sizes, strict=True)):
        if lines:
            is_spaced = steps[index - 1] > 1.3 * max(pitch, 1.1) and not runs_on(lines[-1].text, text)
            if is_spaced or not _is_alike(size, lines[-1].size) or steps[index - 1] > 4:
                yield lines
                lines = []
        is_indented = bool(index) and row[0].left > rows[index - 1][0].left + 0.5 * size
        has_cells = any(b.left - a.right > 1.5 * size for a, b in pairwise(row[1:])) or is_figure(row[-1].text)
        is_full = prose and not has_cells and right - row[-1].right < max(0.2 * (right - left), 5 * size)
        lines.append(Line(text, size, location, is_full, is_cut_prose(text, "", width), is_indented))
    yield from [lines] if lines else []


def _is_alike(size: float, other: float) -> bool:
    return min(size, other) > _SMALL * max(size, other)


def _rejoined(parts: list[Lines | Grid | None], body: float) -> list[Lines | Grid]:
    """What stands between the halves of a paragraph comes after it."""
    whole: list[Lines | Grid] = []
    is_after_cut = False
    for part in parts:
        if part is None:
            is_after_cut = True
        elif isinstance(part, Grid):
            if not _continued(whole, part, body):
                whole.append(part)
        elif (half := _first_half(whole, part) if is_after_cut else None) is not None:
            half += part
            is_after_cut = False
        else:
            whole.append(part)
            is_after_cut = is_after_cut and _is_aside(part, body)
    return whole


def _is_aside(part: Lines | Grid, size: float) -> bool:
    return isinstance(part, Grid) or part[0].size < _SMALL * size or bool(layout_words().figure.match(part[0].text))


def _first_half(whole: list[Lines | Grid], lines: Lines) -> Lines | None:
    first = lines[0]
    for part in reversed(whole[-_MOST_INTERRUPTIONS:]):
        if isinstance(part, list) and not _is_aside(part, first.size):
            last = part[-1]
            is_cut = last.is_full or last.is_cut
            is_open = not _STOP.search(last.text) and (runs_on(last.text, first.text) or (is_cut and not _opens(first)))
            return part if is_open and _is_alike(last.size, first.size) and not _is_aside(lines, last.size) else None
    return None


def _opens(line: Line) -> bool:
    return bool(_LISTED.match(line.text))


def _continued(whole: list[Lines | Grid], following: Grid, body: float) -> bool:
    """Add to a table on the page before, if this has its columns under the same headers or under none."""
    page = next(box.location for box in following.rows[0] if box.text)
    between = list(takewhile(lambda part: isinstance(part, list), reversed(whole[-_MOST_INTERRUPTIONS:])))
    table = whole[-len(between) - 1] if len(whole) > len(between) else None
    if not isinstance(table, Grid) or len(table.rows[0]) != len(following.rows[0]):
        return False
    # Above it on its page, only labels with no figures may stand. Below the first part, only notes.
    labels = [part for part in between if isinstance(part, list) and part[0].location == page]
    lines = [line for part in reversed(labels) for line in part]
    is_apart = len(lines) > 4 or any(line.text.endswith(".") or line.size > _LARGE * body for line in lines)
    if is_apart or not all(_is_aside(part, body) for part in between[len(labels) :]):
        return False
    rows = following.rows
    if [box.text for box in rows[0]] == [box.text for box in table.rows[0]] and not lines:
        rows = list(dropwhile(lambda row: any(box.is_header for box in row), rows))
    elif not any(is_figure(box.text) for box in rows[0][1:]):
        return False
    if any(box.location == page for box in table.rows[-1]):
        return False
    table.rows.extend([[Box(line.text, location=page), *[EMPTY] * (len(table.rows[0]) - 1)] for line in lines] + rows)
    del whole[len(whole) - len(labels) :]
    return True


def _is_heading(lines: Lines, body: float) -> bool:
    is_short = len(lines) < 4 and sum(len(line.text) for line in lines) < 200 and not lines[-1].text.endswith(".")
    return is_short and lines[0].size > _LARGE * body and any(map(str.isalpha, lines[0].text))


def _paragraph(lines: Lines, level: int, body: float, hyphens: Hyphens) -> Paragraph:
    is_small = lines[0].size < _SMALL * body
    parts: list[str] = []
    turns, length = [], 0
    for above, line, following in zip([None, *lines], lines, [*lines[1:], None], strict=False):
        text = line.text
        if is_small and (not above or _STOP.search(above.text)) and (note := _NOTE.match(text)):
            text = f"[{note[1] or note[2]}] {text[note.end() :]}"
        if above and above.location != line.location:
            turns.append((length, line.location))
        if following and text.endswith(("-", "–")) and text[-2:-1].isalnum() and following.text[0].isalnum():
            text = text if text[-1] == "–" else text[:-1] + hyphens.between(text, following.text)
        elif following:
            text += _gap(line, following, is_small)
        parts.append(text)
        length += len(text)
    return Paragraph("".join(parts), level, lines[0].location, tuple(turns))


def _gap(line: Line, following: Line, is_small: bool) -> str:
    """A line break stays wherever the line may have been ended on purpose."""
    if _STOP.search(line.text):
        is_new = following.is_indented or _opens(following) or (is_small and _NOTE.match(following.text))
        return " " if line.is_full and not is_new else "\n"
    is_cut = (line.is_full or line.is_cut) and not _opens(following)
    return " " if is_cut or runs_on(line.text, following.text) else "\n"
