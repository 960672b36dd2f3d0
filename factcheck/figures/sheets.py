"""A table read for its figures and labels, once for all the claims that meet it."""

import re
from bisect import bisect_right
from collections import defaultdict
from dataclasses import replace
from functools import cache, cached_property
from threading import Lock

from cachetools import LRUCache, cached

from factcheck.figures.notation import YEAR, Notation
from factcheck.figures.quantity import MONEY, Quantity
from factcheck.figures.words import Label, Vocabulary
from factcheck.text.document import Document
from factcheck.text.layout_words import layout_words
from factcheck.text.table import Table

_PLAIN = re.compile(r"([$€£]?) ?(\d{1,3}(?:\s\d{3})+|[\d.,]{1,24}) ?([%€]?)")
_NEGATIVE = re.compile(r"(\D{0,4}?) ?\( ?([^()]*\d[^()]*?) ?\) ?(%?)|(\D{0,4}?) ?[-−–] ?([^()]*\d[^()]*)(?:\(.*)?")
_DASH = re.compile(r"[$€£]? ?[-–—]{1,2}")
_NOTES = re.compile(r"(?:\s?(?:\([^()]*\)|\[[^][]*\]|[*†‡]))+$")
_MAY_BE_FIGURE = re.compile(r"\D{0,5}\d")
_LONGEST_FIGURE, _LONGEST_LABEL = 60, 300
_LEAD_IN = 3  # the sentences before a table that can give its scale or its date
_FAR = 40  # and those that can give the scale of a source's only table
_CAPACITY_CELLS = 400_000


class Sheet:
    """Figures are read in the source's language, and labels in the claim's, so that their stems can meet."""

    def __init__(self, table: Table, document: Document, notation: Notation, vocabulary: Vocabulary) -> None:
        self.table, self._notation = table, notation
        label = cache(lambda text: vocabulary.label(text[:_LONGEST_LABEL]))
        figure = cache(lambda text: _figure(text, notation))
        self.columns: list[Label] = [label(header) for header in table.columns]
        are_years = [self._holds_years(column) for column in range(len(table.columns))]
        self._figures: list[dict[int, Quantity]] = []
        self.labels: list[dict[int, Label]] = []
        for row in table.rows:
            texts = {c: cell.text for c, cell in enumerate(row) if any(map(str.isalnum, cell.text))}
            self._figures.append({c: q for c, text in texts.items() if not are_years[c] and (q := figure(text))})
            self.labels.append({c: label(text) for c, text in texts.items() if c not in self._figures[-1]})
        self.figure_columns = sorted({column for figures in self._figures for column in figures})

        starts = [sentence.start for sentence in document.sentences]
        self.positions = [
            bisect_right(starts, max(cell.start for cell in row if cell.text or cell is row[0])) - 1
            for row in table.rows
        ]
        first = bisect_right(starts, table.start - 1)
        lead_in = [s.text for s in document.sentences[max(0, first - _LEAD_IN) : first] if s.kind != "row"]
        self.sections, self.totals = self._outline(label(""))

        # What heads no figures, or says nothing of its own, holds for the whole table.
        over = [h.text for c, h in enumerate(self.columns) if c not in self.figure_columns or not h.needed]
        over += [cell.text for labels in self.labels[:2] for cell in labels.values() if not cell.needed]
        further = [s.text for s in document.sentences[:first][:-_FAR:-1]] if len(document.tables) == 1 else []
        notes = [*over, table.caption, *lead_in[::-1], document.title or "", *further]
        self._scale = next((scale for note in notes if (scale := notation.stated_scale(note)) > 1), 1)
        self.around = [label(text) for text in (table.caption, document.title or "")]
        self.around += [header for c, header in enumerate(self.columns) if c not in self.figure_columns][:1]
        near = (*self.around, *map(label, lead_in[::-1]))
        dates = next((one.dates for one in near if one.dates), ())
        has_years = any(word.kind == "year" for header in self.columns for word in header.dates)
        self.dates = tuple(word for word in dates if word.kind != "year" or not has_years)
        self.cells: dict[Label, list[tuple[int, int]]] = defaultdict(list)
        for r, labels in enumerate(self.labels):
            for c, one in labels.items():
                self.cells[one].append((r, c))
        self._stated = cache(lambda text: (notation.stated_scale(text), notation.stated_unit(text)))
        notes = [*over, table.caption, *(text for text in lead_in if notation.stated_scale(text) > 1)]
        self._unit = next((unit for note in notes if (unit := notation.stated_unit(note))), "")
        if self._scale > 1 or any(q.unit in MONEY for figures in self._figures for q in figures.values()):
            for row, figures in zip(table.rows, self._figures, strict=True):  # accounts write nothing as a dash
                figures |= {c: Quantity(0) for c in self.figure_columns if figures and _DASH.fullmatch(row[c].text)}

    def figure(self, row: int, column: int) -> Quantity | None:
        """With the unit and the scale that its headers give it."""
        if not (quantity := self._figures[row].get(column)):
            return None
        own = [self.columns[column], *list(self.labels[row].values())[:1], self.sections[row]]
        scales, units = zip(*(self._stated(one.text) for one in own), strict=True)
        if unit := not quantity.unit and next(filter(None, [*units, self._unit]), ""):
            quantity = replace(quantity, unit=unit)
        if quantity.scale > 1 or quantity.unit == "%":
            return quantity
        is_unscaled = self._scale > 1 and any(self._notation.is_unscaled(one.text) for one in own)
        scale = max(scales) if max(scales) > 1 or is_unscaled else self._scale
        return quantity.scaled(scale) if scale > 1 else quantity

    def written(self, row: int, column: int) -> Quantity | None:
        return self._figures[row].get(column)

    def subject(self, row: int) -> frozenset[str]:
        """What a row is about, whatever its date."""
        return self.sections[row].stems.union(*(label.stems for label in self.labels[row].values()))

    @cached_property
    def by_subject(self) -> dict[frozenset[str], list[int]]:
        rows = defaultdict(list)
        for row in range(len(self.labels)):
            rows[self.subject(row)].append(row)
        return dict(rows)

    def has_figures(self, row: int) -> bool:
        return bool(self._figures[row])

    def _holds_years(self, column: int) -> bool:
        numbers = [text for row in self.table.rows if (text := row[column].text).isdigit()]
        return not self.columns[column].dates and all(map(YEAR.fullmatch, numbers)) and bool(numbers)

    def _outline(self, nothing: Label) -> tuple[list[Label], list[bool]]:
        """What each row stands under, and whether it is a total. A last row with no label is one."""
        sections, totals, section = [], [], nothing
        for r, labels in enumerate(self.labels):
            is_heading = list(labels) == [0] and not any(cell.text for cell in self.table.rows[r][1:])
            section = labels[0] if is_heading else section
            is_unlabelled = r > 1 and not self.table.rows[r][0].text and not labels and bool(self.labels[r - 1])
            sections.append(section)
            totals.append(is_unlabelled or any(is_total(one) for one in list(labels.values())[:1]))
            section = nothing if totals[-1] else section
        return sections, totals


def is_total(label: Label) -> bool:
    """As in "Total assets", "Totals" and "Grand total"."""
    words = label.text.split()
    return any(layout_words().total.match(word.removesuffix("s")) for word in words[:1] + words[-1:])


def _figure(text: str, notation: Notation) -> Quantity | None:
    """The cell's figure, if it holds nothing else but notes."""
    if len(text) > _LONGEST_FIGURE or not _MAY_BE_FIGURE.match(text):
        return None
    if plain := _PLAIN.fullmatch(text):
        number = notation.number(plain[2]) if plain[2][-1].isdigit() else None
        return replace(number, unit=plain[1] or plain[3]) if number and (plain[1] or plain[3]) else number
    if negative := _NEGATIVE.fullmatch(text):
        size = _figure("".join(filter(None, negative.groups())).strip(), notation)
        return size and replace(size, value=-size.value)
    if (bare := _NOTES.sub("", text).lstrip("+ ")) != text:
        return _figure(bare, notation)
    found = notation.read(text) if text[-1] not in "0123456789" or not text[0].isdigit() else []
    is_whole = len(found) == 1 and (found[0].start, found[0].end) == (0, len(text)) and found[0].bound == "exact"
    return found[0] if is_whole else None


@cached(
    LRUCache(_CAPACITY_CELLS, lambda sheet: min(_CAPACITY_CELLS, 50 + len(sheet.labels) * len(sheet.columns))),
    key=lambda table, document, notation, vocabulary: (id(table), vocabulary),  # a sheet keeps its table alive
    lock=Lock(),
)
def read_sheet(table: Table, document: Document, notation: Notation, vocabulary: Vocabulary) -> Sheet:
    return Sheet(table, document, notation, vocabulary)
