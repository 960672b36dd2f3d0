"""Cut a page into the regions that are read one after another, whatever order they were drawn in."""

from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, groupby, pairwise

from factcheck.sources.formats.pdf.pieces import Page, Piece, Row, crossed, rows_of, text_of
from factcheck.text.headers import is_figure

_GUTTERS_TRIED = 8
_DEEPEST = 8


def regions(rows: list[Row], page: Page, depth: int = 0) -> Iterator[list[Row]]:
    """The longest stretch in columns is read left and then right, between what is above and below it."""
    bands = [band for gutter in _gutters(rows) for band in _bands(rows, gutter, page)] if depth < _DEEPEST else []
    if not bands:
        yield from [rows] if rows else []
        return
    start, end, gutter = max(bands, key=lambda band: (band[1] - band[0], -band[2]))
    for part in (rows[:start], *_sides(rows[start:end], gutter), rows[end:]):
        yield from regions(part, page, depth + 1)


def is_prose(rows: list[Row]) -> bool:
    """Whether sentences run on from line to line."""
    texts = [text_of(row) for row in rows if len(row) < 3 or not any(is_figure(piece.text) for piece in row)]
    long = [text for text in texts if text.count(" ") > 2]
    return len(long) >= max(2, len(rows) / 3) and sum(text[0].islower() for text in long) >= len(long) / 5


def _gutters(rows: list[Row]) -> list[float]:
    """Just left of where lines of words start."""
    margin = min((row[0].left for row in rows), default=0)
    starts = Counter(int(p.left) for row in rows for p in row if _is_phrase(p) and p.left > margin + 4 * p.size)
    return [left - 2 for left, _ in starts.most_common(_GUTTERS_TRIED)]


def _is_phrase(piece: Piece) -> bool:
    return piece.text.count(" ") > 1


def _bands(rows: list[Row], gutter: float, page: Page) -> Iterator[tuple[int, int, float]]:
    start = 0
    cuts = (bool(crossed(page.across, a[0].base, b[0].base, gutter)) for a, b in pairwise(rows))
    keys = zip(accumulate(cuts, initial=0), (_crosses(row, gutter, page) for row in rows), strict=True)
    for (_, is_crossed), group in groupby(keys):
        band = rows[start : start + len(list(group))]
        if not is_crossed and _are_columns(*_sides(band, gutter)):
            yield start, start + len(band), gutter
        start += len(band)


def _crosses(row: Row, gutter: float, page: Page) -> bool:
    before = [piece for piece in row if piece.left < gutter]
    if any(piece.right > gutter for piece in before):
        return True
    if not before or len(before) == len(row):
        return False
    left, right = before[-1], row[len(before)]
    is_tables_row = right.order == left.order + 1 and not _is_phrase(left) and not _is_phrase(right)
    height = left.base - left.size / 3
    edges = [(row[0].left - 60, row[0].left), (left.right, right.left), (row[-1].right, row[-1].right + 400)]
    return is_tables_row or all(crossed(page.down, low, high, height) for low, high in edges)


def _sides(rows: list[Row], gutter: float) -> tuple[list[Row], list[Row]]:
    pieces = [piece for row in rows for piece in row]
    return rows_of(p for p in pieces if p.left < gutter), rows_of(p for p in pieces if p.left >= gutter)


def _are_columns(left: list[Row], right: list[Row]) -> bool:
    """Prose beside prose. Beside anything else, it may be a table's cell, unless each side was drawn whole."""
    if not all(any(_is_phrase(piece) for row in side for piece in row) for side in (left, right)):
        return False
    drawn = sorted((row[0].order, side is left) for side in (left, right) for row in side)
    is_drawn_apart = len(list(groupby(is_left for _, is_left in drawn))) <= max(2, len(drawn) / 5)
    return (any if is_drawn_apart else all)(map(is_prose, (left, right)))
