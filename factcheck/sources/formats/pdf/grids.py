"""Find the tables in a region, from how its pieces line up and from its rules."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from factcheck.sources.formats.pdf.pieces import Page, Piece, Row, crossed, joined
from factcheck.sources.tables import EMPTY, Box
from factcheck.text.grids import MAX_COLUMNS
from factcheck.text.headers import MOST_HEADER_ROWS, is_figure, is_year
from factcheck.text.lines import runs_on

Extent = tuple[float, float]
Cells = list[Box]

_MARKER = re.compile(r"[^\w\s]|o|\(\w{1,4}\)|\[\w{1,3}\]|\w{1,4}[.):]|\d+(?:\.\d+)+\.?")
_CURRENCY = re.compile(r"[$€£¥]")
_MOST_BETWEEN = 6  # lines of one piece inside a table


def split_tables(rows: list[Row], page: Page, location: str) -> Iterator[tuple[list[Row], list[Cells]]]:
    """Each stretch of lines, with the table under it."""
    done = index = 0
    while index < len(rows):
        end = _table_end(rows, index)
        if end - index > 1 and (columns := _columns(run := [_with_currencies(row) for row in rows[index:end]], page)):
            start = index
            while start > max(done, index - 3) and _is_over_values(rows[start - 1], rows[start], columns):
                start -= 1
            while end < len(rows) and _is_last_wrap(rows[end - 1], rows[end], columns):
                end += 1
            run = [*rows[start:index], *run, *rows[index + len(run) : end]]
            yield rows[done:start], _unwrapped(run, _cells(run, columns, page, location), page)
            done = end
        index = max(end, index + 1)
    yield rows[done:], []


def _is_split(row: Row) -> bool:
    return len(row) > 2 or (len(row) == 2 and not _MARKER.fullmatch(row[0].text))


def _table_end(rows: list[Row], start: int) -> int:
    if not _is_split(rows[start]):
        return start
    last, has_figures = start, False
    for index in range(start + 1, len(rows)):
        row, above, model = rows[index], rows[index - 1], rows[last]
        gap = (row[0].base - above[0].base) / row[0].size
        if (
            gap > 4
            or index - last > _MOST_BETWEEN
            or sum(_overlaps(row[0], p.left, p.right) for p in model) > 1 == len(row)
        ):
            break
        if _is_split(row):
            is_header = not _has_figures(row) and all(p.text[0].isupper() or is_year(p.text) for p in row[1:])
            is_apart = gap > 2.2 or index - last > 1
            if has_figures and is_apart and ((is_header and len(row) > 2) or len(row) < len(model) / 4):
                break
            last, has_figures = index, has_figures or _has_figures(row)
    return last + 1


def _has_figures(row: Row) -> bool:
    return any(is_figure(piece.text) for piece in row[1:])


def _overlaps(piece: Piece, left: float, right: float) -> bool:
    return piece.left < right and piece.right > left


def _with_currencies(row: Row) -> Row:
    """Accounts set "$" at the far left of its figure's column, where it may touch the figure before."""
    pieces, sign = [], ""
    for piece in row:
        following = ""
        if _CURRENCY.fullmatch(piece.words[-1].text.strip()) and piece is not row[-1] and not piece.text[:-2].isalpha():
            following = piece.words[-1].text.strip()
            piece = joined(piece.words[:-1], piece.order) if len(piece.words) > 1 else replace(piece, text="")
        if piece.text:
            pieces.append(replace(piece, text=re.sub(r"^([$€£¥]) ", r"\1", sign + piece.text)))
        sign = following
    return pieces


def _columns(rows: list[Row], page: Page) -> list[Extent]:
    """Empty if the pieces do not line up, as in justified prose. The commonest shape of row sets them first."""
    split = [row for row in rows if len(row) > 1]
    counts = Counter(map(len, split))
    columns: list[Extent] = []
    astray = 0
    for row in sorted(split, key=lambda row: (counts[len(row)] * len(row), _has_figures(row)))[::-1]:
        places = [_places(piece, columns) for piece in row]
        for piece, place in zip(row, places, strict=True):
            if not place:
                is_header = not _has_figures(row) and _is_beside(piece, row, columns)
                columns += [] if is_header else [(piece.left, piece.right)]
            elif len(place) == 1 and places.count(place) == 1:
                left, right = columns[place[0]]
                columns[place[0]] = min(left, piece.left), max(right, piece.right)
            else:
                astray += 1
        if len(columns) > MAX_COLUMNS:
            return []
    has_figures = sum(map(_has_figures, split)) >= min(2, len(split) / 2)
    is_ruled = any(_is_boxed(row, page) for row in split[:2])
    is_flush = max(Counter(round(piece.left) for row in split for piece in row[1:]).values(), default=0) > 2
    is_plain = (
        len(columns) > 1 and astray <= sum(map(len, split)) / 4 and len(split) > 1 and len(columns) <= 2 * max(counts)
    )
    return sorted(columns) if is_plain and (has_figures or is_ruled or is_flush) else []


def _nearest(piece: Piece, columns: list[Extent]) -> int:
    return min(range(len(columns)), key=lambda i: max(columns[i][0] - piece.right, piece.left - columns[i][1]))


def _is_beside(piece: Piece, row: Row, columns: list[Extent]) -> bool:
    """A centred header may miss the short values under it."""
    if not columns:
        return False
    left, right = columns[_nearest(piece, columns)]
    is_free = not any(_overlaps(other, left, right) for other in row) and left > min(columns)[0]
    return is_free and _overlaps(piece, left - 4 * piece.size, right + 4 * piece.size)


def _is_boxed(row: Row, page: Page) -> bool:
    return len(row) > 1 and bool(crossed(page.down, row[0].right - 1, row[-1].left + 1, row[0].base - row[0].size / 3))


def _places(piece: Piece, columns: list[Extent]) -> list[int]:
    return [index for index, column in enumerate(columns) if _overlaps(piece, *column)]


def _is_over_values(row: Row, below: Row, columns: list[Extent]) -> bool:
    """A header over some of the columns. A title is larger, or reaches the labels."""
    is_close = below[0].base - row[0].base < 2 * row[0].size and row[0].size < 1.15 * below[0].size
    return (
        is_close and row[0].left > columns[0][1] and row[0].left >= below[0].left - 4 * row[0].size and len(columns) > 2
    )


def _is_last_wrap(above: Row, row: Row, columns: list[Extent]) -> bool:
    is_close = row[0].base - above[0].base < 1.4 * row[0].size and len(_places(row[0], columns)) == 1
    return is_close and len(row) == 1 and (row[0].left > columns[0][1] or row[0].text[0].islower())


def _cells(rows: list[Row], columns: list[Extent], page: Page, location: str) -> list[Cells]:
    first = _count_headers(rows, columns, page)
    table = []
    for index, row in enumerate(rows):
        is_header = index < first
        cells = [EMPTY] * len(columns)
        for piece in row if is_header else [part for whole in row for part in _parted(whole, columns)]:
            places = _places(piece, columns) or [_nearest(piece, columns)]
            if is_header and index + 1 < first:
                places = _spanned(piece, row, columns, page) or places
            elif not is_header:
                places = places[-1:] if is_figure(piece.text) else places[:1]
            places = [place for place in places if cells[place] is EMPTY] or places[:1]
            box = Box(f"{cells[places[0]].text} {piece.text}".strip(), is_header=is_header, location=location)
            cells[places[0] : places[-1] + 1] = [box] * (places[-1] + 1 - places[0])
        table.append(cells)
    return table


def _count_headers(rows: list[Row], columns: list[Extent], page: Page) -> int:
    """The lines above the first figures, or above a rule across the whole table."""
    for index, row in enumerate(rows[: MOST_HEADER_ROWS + 2]):
        rules = crossed(page.across, rows[index - 1][0].base, row[0].base - 2, sum(columns[0]) / 2) if index else []
        is_ruled_off = (
            any(rule.end > columns[-1][0] for rule in rules) and max(map(len, rows[:index])) > len(columns) / 2
        )
        is_label = (
            index and len(row) == 1 and row[0].left < columns[0][0] + row[0].size and row[0].right < columns[1][0]
        )
        if _has_figures(row) or is_ruled_off or is_label:
            return index
    return 0


def _parted(piece: Piece, columns: list[Extent]) -> Row:
    """Cells that nearly touch were taken for one piece."""
    if len(_places(piece, columns)) < 2 or not any(map(str.isdigit, piece.text)):
        return [piece]
    parts = [[piece.words[0]]]
    for last, word in pairwise(piece.words):
        is_next = word.text[0] == " " and _places(word, columns)[:1] > _places(last, columns)[-1:] != []
        parts.append([word]) if is_next else parts[-1].append(word)
    return [joined(words, piece.order) for words in parts]


def _spanned(piece: Piece, row: Row, columns: list[Extent], page: Page) -> list[int]:
    """The columns that an upper header heads: those between its rules, over its underline, or evenly around it."""
    middle, height = (piece.left + piece.right) / 2, piece.base - piece.size / 3
    before, after = (crossed(page.down, *reach, height) for reach in ((-1e9, middle), (middle, 1e9)))
    extents = [(before[-1].at, after[0].at)] if before and after else []
    extents += [
        (rule.start, rule.end) for rule in crossed(page.across, piece.base, piece.base + piece.size, middle)[:1]
    ]
    values = [other for other in row if other.left > columns[0][1]]
    if values and piece in values and (len(columns) - 1) % len(values) == 0:
        size = (len(columns) - 1) // len(values)
        group = columns[1 + size * values.index(piece) :][:size]
        extents += (
            [(group[0][0], group[-1][1])] if abs(group[0][0] + group[-1][1] - 2 * middle) < 6 * piece.size else []
        )
    for left, right in extents:
        if left > columns[0][0] and sum(_overlaps(other, left, right) for other in row) == 1:
            return [index for index, column in enumerate(columns) if left < sum(column) / 2 < right]
    return []


def _unwrapped(rows: list[Row], table: list[Cells], page: Page) -> list[Cells]:
    """Join the lines of a row whose cells wrap. Where each row is ruled off, the rules say which they are."""
    ruled = [True, *(bool(crossed(page.across, a[0].base, b[0].base - 2, b[0].left + 1)) for a, b in pairwise(rows))]
    clashes = [False, *(_clash(above, cells) for above, cells in pairwise(table))]
    by_rules = sum(ruled) > 2 and any(_is_boxed(row, page) for row in rows)
    by_rules = by_rules and all(rule for rule, clash in zip(ruled, clashes, strict=True) if clash)
    whole = [table[0]]
    for index, cells in enumerate(table[1:], 1):
        above = whole[-1]
        is_close = rows[index][0].base - rows[index - 1][0].base < 1.5 * rows[index][0].size
        is_same_part = any(box.is_header for box in above) == any(box.is_header for box in cells)
        has_spans = any(box.text and box is following for box, following in pairwise(above))
        wraps = by_rules or (is_close and _wraps(above, cells) and (is_same_part or not _filled(cells[:1])))
        if ruled[index] or has_spans or _clash(above, cells) or not wraps:
            whole.append(cells)
        else:
            pairs = zip(above, cells, strict=True)
            whole[-1] = [
                replace(a, text=f"{a.text} {b.text}") if a.text and b.text else a if a.text else b for a, b in pairs
            ]
    return whole


def _filled(cells: Cells) -> list[str]:
    return [box.text for box in cells if box.text]


def _clash(above: Cells, cells: Cells) -> bool:
    """A figure is a whole cell, so another under it is the next row's."""
    pairs = zip(above, cells, strict=True)
    return any(is_figure(a.text) and (is_figure(b.text) or b.text[:1].isdigit()) for a, b in pairs)


def _is_left_open(above: Cells, cells: Cells) -> bool:
    return all(a.text.endswith(("=", "-", "–", ",")) for a, b in zip(above, cells, strict=True) if b.text)


def _wraps(above: Cells, cells: Cells) -> bool:
    if not cells[0].text:
        return not _filled(above[1:]) or not any(map(is_figure, _filled(cells))) or _is_left_open(above, cells)
    label = above[0].text
    is_one_label = label and (runs_on(label, cells[0].text) or label[-1] in ";–" or len(label.split()) > 9)
    return bool(is_one_label) and not all(any(map(is_figure, _filled(line[1:]))) for line in (above, cells))
