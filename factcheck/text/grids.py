"""Find the tables in a text: cells between bars or tabs, in aligned columns, or as figures after a label."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import takewhile

from factcheck.text.content import Span
from factcheck.text.headers import count_headers, figure_pattern, is_figure, is_year, join_headers
from factcheck.text.lines import lines, trim
from factcheck.text.table import Cell, Table

MAX_COLUMNS = 200

_RULE = re.compile(r"(?=.*[-=─━═])[\s|:+=\u2500-\u257f-]{3,}")
_BAR = re.compile(r"(?<!\\)[|│]")
_DIGIT = re.compile(r"\d")
_SPACED = re.compile(r"\S+(?: \S+)*")
_MARKER = re.compile(r"[^\w$€£]{1,2}|o|\(?\w{1,4}[.)]|\d+(?:\.\d+)+\.")
_CAPITALISED = re.compile(r"\S+(?: +[a-záéíóúñ(%]\S*)*")
_LONGEST_SPACED_ROW = 400

Row = list[Cell]


@dataclass(frozen=True)
class Grid:
    """A table that has no caption yet, with the place of each of its lines."""

    table: Table
    header_lines: tuple[Span, ...]
    row_lines: tuple[Span, ...]


@dataclass
class _Run:
    """Lines in a row that split into cells in the same way."""

    spans: list[Span]
    rows: list[Row]
    ruled: int = 0  # how many stand above the first rule
    last: int = 0  # the index of its last line


def find_grids(text: str) -> Iterator[Grid]:
    spans = list(lines(text))
    index = free = 0
    while index < len(spans):
        following = index + 1
        for split, arrange in _STYLES if _may_be_row(text, *spans[index]) else ():
            if not (run := _run(text, spans, index, split)):
                continue
            above = next((span for span in reversed(spans[max(free, index - 2) : index]) if _has(text, span)), None)
            if grid := arrange(text, run, above):
                yield grid
                following = free = run.last + 1
                break
            following = max(following, run.last - 1)  # trying each of its lines again would not be linear
        index = following


def _may_be_row(text: str, start: int, end: int) -> bool:
    """A quick test that most lines of prose fail."""
    line = text[start:end]
    return "|" in line or "│" in line or "\t" in line or "  " in line or bool(_DIGIT.search(line[-16:]))


def _has(text: str, span: Span) -> bool:
    return bool(text[slice(*span)].strip())


def _run(text: str, spans: list[Span], first: int, split: Callable[[str, Span], Row]) -> _Run | None:
    if not (opening := split(text, spans[first])) or _RULE.fullmatch(text, *spans[first]):
        return None
    run = _Run([spans[first]], [opening], last=first)
    for index in range(first + 1, len(spans)):
        span, gap = spans[index], index - run.last - 1
        # Blank lines stand between all of a table's rows, or they end it.
        is_close_set = run.last - first < 2 * (len(run.rows) - 1) or (run.ruled and run.last == first + 1)
        if gap > 1 or (gap and is_close_set):
            break
        if _RULE.fullmatch(text, *span):
            run.ruled, run.last = run.ruled or len(run.rows), index
        elif _has(text, span):
            if not (row := split(text, span)):
                break
            run.spans.append(span)
            run.rows.append(row)
            run.last = index
    return run if len(run.rows) > 1 else None


def _cell(text: str, start: int, end: int) -> Cell:
    start, end = trim(text, start, end)
    if end - start > 4 and text.startswith("**", start) and text.endswith("**", start, end):
        start, end = start + 2, end - 2
    return Cell(text[start:end].replace("\\|", "|"), start, end)


def _between(text: str, span: Span, cuts: list[int]) -> Row:
    if not 0 < len(cuts) <= MAX_COLUMNS + 1:
        return []
    return [_cell(text, left + 1, right) for left, right in zip([span[0] - 1, *cuts], [*cuts, span[1]], strict=True)]


def _by_bars(text: str, span: Span) -> Row:
    row = _between(text, span, [bar.start() for bar in _BAR.finditer(text, *span)])
    return row[1:-1] if len(row) > 2 and not row[0].text and not row[-1].text else row


def _by_tabs(text: str, span: Span) -> Row:
    row = _between(text, span, [span[0] + tab.start() for tab in re.finditer("\t", text[slice(*span)])])
    filled = [cell.text for cell in row if cell.text]
    is_item = len(filled) == 2 and _MARKER.fullmatch(filled[0])  # as Word copies its lists
    is_indented = len(filled) == 1 and row[-1].text and len(filled[0].split()) > 5
    return [] if is_item or is_indented or not filled else row


def _by_gaps(text: str, span: Span) -> Row:
    if span[1] - span[0] > _LONGEST_SPACED_ROW or text.find("  ", *span) < 0:
        return []
    row: Row = []
    for match in _SPACED.finditer(text, *span):
        start = row.pop().start if row and row[-1].text in ("$", "€", "£") else match.start()
        row.append(Cell(" ".join(text[start : match.end()].split()), start, match.end()))
    is_prose = any(cell.text[-1] in ".!?" and len(cell.text.split()) > 3 for cell in row)
    return [] if len(row) < 2 or is_prose or (len(row) == 2 and _MARKER.fullmatch(row[0].text)) else row


@cache
def _tokens() -> re.Pattern[str]:
    return re.compile(rf"(?P<figure>(?:{figure_pattern().pattern})(?!\S))|\S+")


def _by_figures(text: str, span: Span) -> Row:
    """A label, which may be empty, and the two or more figures that end the line."""
    if span[1] - span[0] > _LONGEST_SPACED_ROW or not _DIGIT.search(text, max(span[0], span[1] - 16), span[1]):
        return []
    tokens = list(_tokens().finditer(text, *span))
    figures = list(takewhile(lambda token: token["figure"], reversed(tokens)))[::-1]
    if len(figures) < 2:
        return []
    return [_cell(text, span[0], figures[0].start()), *(Cell(figure[0], *figure.span()) for figure in figures)]


def _delimited(text: str, run: _Run, above: Span | None) -> Grid | None:
    rows = run.rows
    width, agreeing = Counter(map(len, rows[1:])).most_common(1)[0]
    if len(rows[0]) == width - 1 and not run.ruled:  # the empty corner was lost in copying
        rows = [[_empty(run.spans[0][0]), *rows[0]], *rows[1:]]
    if not run.ruled and (agreeing < (len(rows) - 1) / 2 or width < 2):
        return None
    if not run.ruled and len(rows) == 2 and (len(rows[0]) != width or not any(is_figure(c.text) for c in rows[1])):
        return None  # such as two lines of a site's menu
    width = max(width, len(rows[0]))
    is_padded = run.ruled or "\t" in text[slice(*run.spans[0])]  # elsewhere, nothing says which cell is missing
    fitted = [
        _fitted(text, row, width) if is_padded or len(row) >= width else _unplaced(text, span, width)
        for row, span in zip(rows, run.spans, strict=True)
    ]
    return _grid(text, run.spans, fitted, run.ruled)


def _aligned(text: str, run: _Run, above: Span | None) -> Grid | None:
    width = max(map(len, run.rows))
    placed = list(zip(run.rows, run.spans, strict=True))
    full = [[(cell.start - span[0], cell.end - span[0]) for cell in row] for row, span in placed if len(row) == width]
    columns = [(min(left for left, _ in cells), max(right for _, right in cells)) for cells in zip(*full, strict=True)]
    has_figures = all(any(is_figure(cell.text) for cell in row[1:]) for row in run.rows[-2:][len(run.rows) == 2 :])
    is_flush = len(full) > 2 and all(len({left for left, _ in cells}) == 1 for cells in zip(*full, strict=True))
    if len(full) < len(placed) / 3 or len(placed) + width < 5 or not (has_figures or is_flush or run.ruled):
        return None
    rows = [row if len(row) == width else _under(columns, text, row, span) for row, span in placed]
    return _grid(text, run.spans, rows, run.ruled)


def _under(columns: list[Span], text: str, row: Row, span: Span) -> Row:
    """A row with cells missing: each that is there goes to the column that it stands in."""
    places = [
        [i for i, (left, right) in enumerate(columns) if cell.start - span[0] < right and cell.end - span[0] > left]
        for cell in row
    ]
    found = {place[0]: cell for place, cell in zip(places, row, strict=True) if len(place) == 1}
    if len(found) == len(row):
        return [found.get(i) or _empty(span[1]) for i in range(len(columns))]
    if len(row) == len(columns) - 1 and all(is_year(cell.text) for cell in row):
        return [_empty(span[0]), *row]
    return _unplaced(text, span, len(columns))


def _labelled(text: str, run: _Run, above: Span | None) -> Grid | None:
    """With single spaces, only a header with one name for each figure makes the columns plain."""
    spans, rows = run.spans, run.rows
    if not any(row[0].text for row in rows):
        rows = [row[1:] for row in rows]
    width = Counter(map(len, rows)).most_common(1)[0][0]
    if not all(is_year(cell.text) for cell in rows[0][1:]):
        if not above or not (header := _header_of(text, above, width)):
            return None
        spans, rows = [above, *spans], [header, *rows]
    fitted = [row if len(row) == width else _unplaced(text, span, width) for row, span in zip(rows, spans, strict=True)]
    return _grid(text, spans, fitted, 1) if len(rows) > 2 and len(rows[0]) == width else None


def _header_of(text: str, span: Span, width: int) -> Row:
    for name in (_CAPITALISED, re.compile(r"\S+")):
        row = [Cell(match[0], *match.span()) for match in name.finditer(text, *span)]
        if len(row) == width and row[-1].text[-1] not in ".:":
            return row
    return []


def _empty(at: int) -> Cell:
    return Cell("", at, at)


def _unplaced(text: str, span: Span, width: int) -> Row:
    """The whole line as its first cell, since a figure under the wrong header is worse than one under none."""
    return _fitted(text, [_cell(text, *span)], width)


def _fitted(text: str, row: Row, width: int) -> Row:
    if extra := [cell for cell in row[width:] if cell.text]:
        return [*row[: width - 1], _cell(text, row[width - 1].start, extra[-1].end)]
    return row[:width] + [_empty(row[-1].end)] * (width - len(row))


def _grid(text: str, spans: Sequence[Span], rows: list[Row], ruled: int) -> Grid | None:
    spans = [trim(text, *span) for span in spans]
    texts = [[cell.text for cell in row] for row in rows]
    count = count_headers(texts, ruled)
    body = [(span, tuple(row)) for span, row in zip(spans[count:], rows[count:], strict=True) if _is_filled(row)]
    if not body:
        return None
    columns = join_headers(texts[:count], len(rows[0]))
    table = Table(spans[0][0], spans[-1][1], "", columns, tuple(row for _, row in body))
    return Grid(table, tuple(spans[:count]), tuple(span for span, _ in body))


def _is_filled(row: Row) -> bool:
    return any(character.isalnum() for cell in row for character in cell.text)


_STYLES = ((_by_bars, _delimited), (_by_tabs, _delimited), (_by_gaps, _aligned), (_by_figures, _labelled))
