"""A table as its format gives it, written as rows between bars under one row of headers."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import median

from factcheck.errors import InputError
from factcheck.text.grids import MAX_COLUMNS
from factcheck.text.headers import count_headers, is_figure, join_headers
from factcheck.text.windows import MAX_SENTENCE_CHARS

MAX_CELLS = 2_000_000

_CURRENCY = re.compile(r"[A-Z]{0,2}[$€£¥]")
_CLOSER = re.compile(r"\)?%?\)?")
_BULLET = re.compile(r"[^\w\s]|o|\(\w{1,3}\)|\w{1,3}[.)]")


@dataclass(frozen=True, eq=False)
class Box:
    """A cell, which may span several columns or rows. One that is merged can also be given in each of its places."""

    text: str
    columns: int = 1
    rows: int = 1
    is_header: bool = False
    location: str | None = None


@dataclass(frozen=True)
class Grid:
    rows: list[list[Box]]
    merges: bool = True  # whether the format can merge cells. If not, a header spans the empty cells after it
    caption: str = ""


EMPTY = Box("")
Matrix = list[list[Box]]


def check_cells(cells: int, name: str) -> None:
    if cells > MAX_CELLS:
        raise InputError(f"{name} has more cells than the limit of {MAX_CELLS:,}.")


def table_lines(grid: Grid, name: str) -> Iterator[tuple[str, str, str | None]]:
    """Each line with the gap before it and its location. Titles inside the table, and notes, become paragraphs."""
    rows = [row for row in _placed(grid.rows, name) if any(box.text for box in row)]
    first = next((i for i, row in enumerate(rows) if not _is_banner(row)), len(rows))
    last = next((i for i in range(len(rows), first, -1) if not _is_note(rows[i - 1])), first)
    body = without_spacers([_with_signs(row) for row in rows[first:last]])
    if body and len(body[0]) > MAX_COLUMNS:
        raise InputError(f"{name} has a table with more columns than the limit of {MAX_COLUMNS}.")
    caption = [_paragraph([Box(grid.caption, location=_location(rows[0]))])] if grid.caption and rows else []
    is_list = all(len(row) == 2 and _BULLET.fullmatch(row[0].text) for row in body)
    if is_list or len(body[0]) == 1 or (len(body) == 1 and len(body[0]) > 2):
        yield from [*caption, *map(_paragraph, rows)]
        return
    yield from [*map(_paragraph, rows[:first]), *caption]
    texts = [_texts(row) for row in body]
    count = _count_headers(body, texts)
    columns = join_headers(texts[:count], len(texts[0]), spread=not grid.merges)
    if median(max(map(len, cells)) for cells in texts[count:] or texts) > MAX_SENTENCE_CHARS:
        # Whole texts in cells must be cut into sentences, which a row never is.
        for row, cells in zip(body[count:], texts[count:], strict=True):
            named = (
                f"{column}: {cell}".removeprefix(": ") for column, cell in zip(columns, cells, strict=True) if cell
            )
            yield from (("\n\n", text, _location(row)) for text in named)
        yield from map(_paragraph, rows[last:])
        return
    yield "\n\n", _line(columns), _location(body[0])
    yield "\n", _line(("---",) * len(texts[0])), _location(body[0])
    for row, cells in zip(body[count:], texts[count:], strict=True):
        if cells not in texts[:count]:  # repeated on each page
            yield "\n", _line(tuple(cells)), _location(row)
    yield from map(_paragraph, rows[last:])


def _placed(rows: list[list[Box]], name: str) -> Matrix:
    """Each box in every place that it covers."""
    placed: Matrix = []
    hanging: dict[int, tuple[Box, int]] = {}  # by column, a box from above and the row that it stops before
    width = 0
    for number, boxes in enumerate(rows):
        row: list[Box] = []
        for box in [*boxes, None]:
            while len(row) in hanging and hanging[len(row)][1] > number:
                row.append(hanging[len(row)][0])
            if box:
                columns = range(len(row), len(row) + min(max(box.columns, 1), MAX_COLUMNS))
                if box.rows > 1:
                    hanging.update(dict.fromkeys(columns, (box, number + box.rows)))
                row += [box] * len(columns)
                check_cells(len(row), name)
        while row and not row[-1].text:
            row.pop()
        placed.append(row)
        width = max(width, len(row))
        check_cells(width * len(placed), name)
    used = zip(*(row + [EMPTY] * (width - len(row)) for row in placed), strict=True)
    return [list(row) for row in zip(*(column for column in used if any(box.text for box in column)), strict=True)]


def _filled(row: list[Box]) -> list[Box]:
    return list(dict.fromkeys(box for box in row if box.text))


def _is_banner(row: list[Box]) -> bool:
    return len(_filled(row)) == 1 and bool(row[0].text)


def _is_note(row: list[Box]) -> bool:
    return _is_banner(row) and (row[0] is row[-1] or len(row[0].text.split()) > 5 or ": " in row[0].text)


def _paragraph(row: list[Box]) -> tuple[str, str, str | None]:
    return "\n\n", " ".join(box.text for box in _filled(row)), _location(row)


def _location(row: list[Box]) -> str | None:
    return next((box.location for box in reversed(row) if box.location), None)


def _with_signs(row: list[Box]) -> list[Box]:
    """Accounts set "$", ")" and "%" in cells of their own."""
    boxes = _filled(row)
    joined: dict[Box, Box] = {}
    for box, following in pairwise(boxes):
        current = joined.get(box, box)
        if _CURRENCY.fullmatch(box.text) and is_figure(following.text):
            joined[box], joined[following] = EMPTY, replace(following, text=box.text + following.text)
        elif _CLOSER.fullmatch(following.text) and is_figure(current.text) and box is not row[0]:
            joined[box], joined[following] = replace(current, text=current.text + following.text), EMPTY
    return [joined.get(box, box) for box in row]


def without_spacers(rows: Matrix) -> Matrix:
    """Two columns are one if no row has something different in each. Those that share a cell are joined first."""
    columns = [list(column) for column in zip(*rows, strict=True)]
    for must_share in (True, False):
        joined: Matrix = []
        for column in columns:
            both = [a is b for a, b in zip(joined[-1], column, strict=True) if a.text and b.text] if joined else [False]
            if all(both) and (both or not must_share):
                joined[-1] = [a if a.text else b for a, b in zip(joined[-1], column, strict=True)]
            else:
                joined.append(column)
        columns = joined
    return [list(row) for row in zip(*columns, strict=True)]


def _texts(row: list[Box]) -> list[str]:
    """A label that spans other columns is not their value."""
    return [" ".join(box.text.split()) if box is not row[0] or not i else "" for i, box in enumerate(row)]


def _count_headers(rows: Matrix, texts: list[list[str]]) -> int:
    marked = next((i for i, row in enumerate(rows) if not all(box.is_header for box in _filled(row))), 1)
    marked = next((i for i, row in enumerate(rows[:marked]) if _is_banner(row)), marked)
    is_infobox = len(rows[0]) == 2 and rows[0][0].is_header and rows[0][0].text and not marked
    return 0 if is_infobox or len(rows) == 1 else count_headers(texts, marked)


def _line(cells: tuple[str, ...]) -> str:
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"
