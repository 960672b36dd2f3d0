"""A page's words, joined into pieces of lines, and its ruled lines. Places are in points from the top left."""

import ctypes
import math
import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

import pypdfium2 as pdfium
from pypdfium2 import raw

from factcheck.text.raised import DOWN, UP, settle

# A word is cut where digits start or end, since they may be raised. PDFium puts \ufffe or \x02 for a line's hyphen.
_SEGMENT = re.compile(r"(?P<leader>(?:\. ?){5,})|\d+|(?:(?!\.{5})[^\s\d\ufffe\x02])+[\ufffe\x02]?|[\ufffe\x02]")
_FIGURE_START = re.compile(r" [$€£(\d]")
_LIGATURES = {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"}
_PLAIN = str.maketrans({**_LIGATURES, "\ufffe": "-", "\x02": "-", "\xad": "-", "\uf0b7": "•"})  # Word's bullet
_GAP = 0.8  # of the font's size. A wider one ends a piece
_WIDEST_SPACE = 3
_THIN = 2.5  # points
_MOST_SHAPES = 5_000  # on a page. More is a picture, not rules


@dataclass(slots=True)
class Piece:
    text: str
    left: float
    right: float
    base: float
    size: float
    order: int = 0  # in which it was drawn
    words: list["Piece"] = field(default_factory=list)


class Rule(NamedTuple):
    at: float
    start: float
    end: float


@dataclass(frozen=True)
class Page:
    pieces: list[Piece]
    height: float
    across: list[Rule]  # each sorted
    down: list[Rule]
    turned: str = ""  # text that runs another way than the page's, such as a chart's axis


Row = list[Piece]


def rows_of(pieces: Iterable[Piece]) -> list[Row]:
    """The pieces on each line, from the top and from the left."""
    rows: list[Row] = []
    for piece in sorted(pieces, key=lambda piece: piece.base):
        if rows and piece.base - rows[-1][0].base < 0.4 * min(piece.size, rows[-1][0].size):
            rows[-1].append(piece)
        else:
            rows.append([piece])
    return [sorted(row, key=lambda piece: piece.left) for row in rows]


def text_of(row: Row) -> str:
    return " ".join(piece.text for piece in row)


def crossed(rules: list[Rule], low: float, high: float, along: float) -> list[Rule]:
    """The rules that a path from `low` to `high` crosses."""
    near = rules[bisect_left(rules, (low,)) : bisect_right(rules, (high,))]
    return [rule for rule in near if rule.start <= along <= rule.end]


def read_page(page: pdfium.PdfPage, characters: pdfium.PdfTextPage) -> Page:
    glyphs = _Glyphs(characters)
    segments = [(match, glyphs.turns(match.start())) for match in _SEGMENT.finditer(glyphs.text) if not match["leader"]]
    turns = Counter(turn for _, turn in segments).most_common(1)[0][0] if segments else 0
    frame = _Frame(page.get_bbox(), turns)
    across, down = _rules(page, frame)
    words = [word for match, turn in segments if turn == turns for word in glyphs.words(*match.span(), frame)]
    turned = "".join(glyphs.spaced(*match.span()) for match, turn in segments if turn != turns)
    pieces = list(_pieces(_unstruck(words, across), down))
    return Page(pieces, frame.height or 1, across, down, settle(turned.translate(_PLAIN)))


class _Frame:
    """The page, turned so that most of its text is upright."""

    def __init__(self, box: tuple[float, float, float, float], turns: int) -> None:
        self._cos, self._sin = [(1, 0), (0, -1), (-1, 0), (0, 1)][turns]
        self._top = 0.0
        _, _, self._top, bottom = self.box(*box)
        self.height = bottom - self._top

    def point(self, x: float, y: float) -> tuple[float, float]:
        return x * self._cos + y * self._sin, x * self._sin - y * self._cos - self._top

    def box(self, left: float, bottom: float, right: float, top: float) -> tuple[float, float, float, float]:
        (x1, y1), (x2, y2) = self.point(left, bottom), self.point(right, top)
        return min(x1, x2), max(x1, x2), min(y1, y2), max(y1, y2)


class _Glyphs:
    def __init__(self, characters: pdfium.PdfTextPage) -> None:
        self._page, count = characters.raw, characters.count_chars()
        self._x, self._y, self._box, self._matrix = (
            ctypes.c_double(),
            ctypes.c_double(),
            raw.FS_RECTF(),
            raw.FS_MATRIX(),
        )
        self.text = characters.get_text_range()
        if len(self.text) != count:  # PDFium left some out, or one took two places
            codes = (raw.FPDFText_GetUnicode(self._page, index) for index in range(count))
            self.text = "".join(chr(code) if 1 < code < 0xD800 or 0xDFFF < code < 0x110000 else " " for code in codes)

    def turns(self, index: int) -> int:
        raw.FPDFText_GetMatrix(self._page, index, self._matrix)
        return round(-math.atan2(self._matrix.b, self._matrix.a) / (math.pi / 2)) % 4 if self._is_finite() else 0

    def _is_finite(self) -> bool:
        return math.isfinite(self._matrix.a + self._matrix.b)

    def spaced(self, start: int, end: int) -> str:
        return " " * self.text[start - 1 : start].isspace() + self.text[start:end]

    def words(self, start: int, end: int, frame: _Frame) -> Iterator[Piece]:
        """One, unless part of it is raised. Its text starts with a space if one comes before it."""
        left, right, base, height = self._place(start, frame)
        if end - start > 1:
            _, right, last_base, _ = self._place(end - 1, frame)
            if abs(last_base - base) > 0.15 * height or right < left:
                yield from self.words(start, middle := (start + end) // 2, frame)
                yield from self.words(middle, end, frame)
                return
        raw.FPDFText_GetMatrix(self._page, start, self._matrix)
        size = raw.FPDFText_GetFontSize(self._page, start) * math.hypot(self._matrix.c, self._matrix.d)
        size = size if height / 3 < size < 3 * height else height  # a bitmap font's size may mean nothing
        if math.isfinite(left + right + base + size):
            yield Piece(self.spaced(start, end).translate(_PLAIN), left, right, base, max(size, 1))

    def _place(self, index: int, frame: _Frame) -> tuple[float, float, float, float]:
        box = self._box
        raw.FPDFText_GetLooseCharBox(self._page, index, box)
        raw.FPDFText_GetCharOrigin(self._page, index, self._x, self._y)
        left, right, top, bottom = frame.box(box.left, box.bottom, box.right, box.top)
        return left, right, frame.point(self._x.value, self._y.value)[1], bottom - top


def _rules(page: pdfium.PdfPage, frame: _Frame) -> tuple[list[Rule], list[Rule]]:
    across, down = [], []
    edges = [ctypes.c_float() for _ in range(4)]
    count = raw.FPDFPage_CountObjects(page)
    shapes = (raw.FPDFPage_GetObject(page.raw, index) for index in range(count if count < 4 * _MOST_SHAPES else 0))
    for shape in shapes:
        if raw.FPDFPageObj_GetType(shape) == raw.FPDF_PAGEOBJ_PATH and raw.FPDFPageObj_GetBounds(shape, *edges):
            left, right, top, bottom = frame.box(*(edge.value for edge in edges))
            if bottom - top <= _THIN < right - left:
                across.append(Rule((top + bottom) / 2, left, right))
            elif right - left <= _THIN < bottom - top:
                down.append(Rule((left + right) / 2, top, bottom))
    return _joined(across), _joined(down)


def _joined(rules: list[Rule]) -> list[Rule]:
    """A rule may be drawn cell by cell."""
    whole: list[Rule] = []
    for rule in sorted(Rule(round(at), start, end) for at, start, end in rules):
        if whole and whole[-1].at == rule.at and rule.start < whole[-1].end + 1:
            whole[-1] = whole[-1]._replace(end=max(rule.end, whole[-1].end))
        else:
            whole.append(rule)
    return whole if len(whole) < _MOST_SHAPES / 10 else []


def _unstruck(words: list[Piece], across: list[Rule]) -> list[Piece]:
    """A rule strikes words out if it runs through them, and no further."""
    hit: dict[Rule, list[Piece]] = {}
    for word in words if across else []:
        for rule in crossed(
            across, word.base - 0.5 * word.size, word.base - 0.15 * word.size, (word.left + word.right) / 2
        ):
            hit.setdefault(rule, []).append(word)
    struck = {
        id(word)
        for rule, under in hit.items()
        if rule.end - rule.start < max(w.right for w in under) - min(w.left for w in under) + 1.5 * under[0].size
        for word in under
    }
    return [word for word in words if id(word) not in struck]


def _pieces(words: list[Piece], down: list[Rule]) -> Iterator[Piece]:
    runs: list[list[Piece]] = []
    for word in words:
        last = runs[-1][-1] if runs else None
        if last and len(last.text.strip()) == 1 and last.size > 2 * word.size and 0 < last.base - word.base < last.size:
            last.base, last.size, word.text = word.base, word.size, word.text.lstrip()  # a drop capital
        if last and word.text[0] != " " and word.left - last.right > 0.25 * word.size:
            word.text = f" {word.text}"
        if last and _goes_on(last, word, down):
            runs[-1].append(word)
        else:
            runs.append([word])
    return filter(lambda piece: piece.text, (joined(run, order) for order, run in enumerate(_justified(runs, down))))


def _justified(runs: list[list[Piece]], down: list[Rule]) -> Iterator[list[Piece]]:
    """Words that are spread evenly to fill a line are one piece."""
    gaps = [b[0].left - a[-1].right if _goes_on(a[-1], b[0], down, _WIDEST_SPACE) else 0 for a, b in pairwise(runs)]
    start = 0
    while start < len(runs):
        end = start + 1
        while end < len(runs) and gaps[end - 1] and abs(gaps[end - 1] - gaps[start]) < 0.5:
            end += 1
        words = [word for run in runs[start:end] for word in run]
        are_words = all(word.text[0] != " " for run in runs[start:end] for word in run[1:])
        if end - start > 2 and are_words and any(run[0].text.strip().islower() for run in runs[start + 1 : end]):
            yield words
        else:
            end = max(start + 1, end - 1)
            yield from runs[start:end]
        start = end


def _goes_on(last: Piece, word: Piece, down: list[Rule], gap: float = _GAP) -> bool:
    """Two figures are apart at half the gap that parts words."""
    size = max(last.size, word.size)
    gap = gap / 2 if gap == _GAP and last.text[-1] in "0123456789)%" and _FIGURE_START.match(word.text) else gap
    is_near = abs(word.base - last.base) < 0.6 * size and -0.5 * size < word.left - last.right < gap * size
    return is_near and not (word.text[0] == " " and crossed(down, last.right - 1, word.left + 1, word.base - size / 3))


def joined(words: list[Piece], order: int) -> Piece:
    main = max(words, key=lambda word: (any(map(str.isalnum, word.text)), round(word.size)))
    parts, after_mark = [], None
    for word in words:
        if word.size < 0.9 * main.size and main.base - word.base > 0.15 * main.size:
            parts.append(f"{UP}{word.text.strip()}{DOWN}")
            after_mark = word
        else:
            is_apart = after_mark and word.left - after_mark.right > 0.15 * main.size
            parts.append((" " * bool(is_apart) + word.text.strip()) if after_mark else word.text)
            after_mark = None
    return Piece(settle("".join(parts)), words[0].left, words[-1].right, main.base, main.size, order, words)
