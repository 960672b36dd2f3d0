"""Which of a table's rows and columns a claim names. Only its words choose them, never the figure to be checked."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache, cached_property
from heapq import nlargest
from itertools import product

from factcheck.figures.claims import Claim, Places
from factcheck.figures.quantity import Quantity
from factcheck.figures.sheets import Sheet
from factcheck.figures.words import Label, Word
from factcheck.figures.working import NOWHERE, Entry

_ORDINAL = re.compile(r"(\d{1,3})\D{1,2}")
_MOST_ROWS, _MOST_COLUMNS = 12, 12


@dataclass
class Naming:
    """The claim's words that each cell of a row has, and the best fit among those cells."""

    cells: dict[int, Places] = field(default_factory=dict)
    fit: float = 0

    def named(self, without: int = -1) -> Places:
        return NOWHERE.union(*(places for column, places in self.cells.items() if column != without))


class View:
    """One table, as one claim sees it."""

    def __init__(self, claim: Claim, sheet: Sheet, known: Places) -> None:
        self.claim, self.sheet = claim, sheet
        self.match = cache(self._match)
        self.entry = cache(self._entry)
        self._dated = cache(claim.dated)
        self.columns = [self.match(header) for header in sheet.columns]
        if len(sheet.columns) == 2 and sheet.figure_columns == [1]:  # there is no other that the claim could mean
            self.columns[1] = self.columns[1][0], 1
        around = claim.matching(frozenset().union(*(label.stems for label in sheet.around)))
        self.known = (known | around) - claim.in_figures - claim.binding
        self.rows: dict[int, Naming] = defaultdict(Naming)
        self.whole_labels = NOWHERE
        self._name_rows()
        self._name_rows_by_figures()

    @cached_property
    def best(self) -> list[Entry]:
        """The figures whose labels have most of the claim."""
        sheet = self.sheet

        def row_order(r: int) -> tuple[int, float, bool]:
            naming = self.rows.get(r, Naming())
            return len(naming.named() | self.match(sheet.sections[r])[0]), naming.fit, sheet.totals[r]

        def column_order(c: int) -> tuple[int, float]:
            return len(self.columns[c][0] | self._dated(sheet.columns[c].dates)), self.columns[c][1]

        rows = nlargest(_MOST_ROWS, filter(sheet.has_figures, range(len(sheet.labels))), key=row_order)
        columns = nlargest(_MOST_COLUMNS, sheet.figure_columns, key=column_order)
        found = (entry for r in rows for c in columns if (entry := self.entry(r, c)))
        return sorted(found, key=lambda e: (len(e.named | e.known), len(e.named), e.fit), reverse=True)

    @cached_property
    def reach(self) -> int:
        """How many words of the claim's subject the table has."""
        rows = {naming.named() for naming in self.rows.values()}
        return len(self.known.union(*rows, *(places for places, _ in self.columns)) & self.claim.subject)

    def row_named(self, row: int, without: int = -1) -> Places:
        return self.rows[row].named(without) if row in self.rows else NOWHERE

    def is_whole(self, row: int, column: int) -> bool:
        """Whether the claim has all of a cell that it names."""
        label = self.sheet.labels[row].get(column)
        return not label or (
            self.match(label)[1] == 1 and all(w.stem in self.claim.stems or w.kind == "year" for w in label.dates)
        )

    def row_known(self, row: int) -> Places:
        """What stands over the table, and the headers of the labels by which the claim names this row."""
        named = self.rows[row].cells if row in self.rows else ()
        return self.known.union(*(self.columns[c][0] for c in named if c in self.sheet.labels[row]))

    def cite(self, row: int, column: int, named: Places, known: Places) -> Entry:
        """A cell that is matched or counted, and not compared."""
        cell, position = self.sheet.table.rows[row][column], self.sheet.positions[row]
        known |= self.row_known(row) | self._dated(self.sheet.dates)
        return Entry(Quantity(1), Quantity(1), (cell.start, cell.end), position, (), (), named, known, 1)

    def row_name(self, row: int) -> str:
        cells = self.sheet.table.rows[row]
        chosen = [c for c in self.rows.get(row, Naming()).cells if c in self.sheet.labels[row]]
        return ", ".join(cells[c].text for c in sorted(chosen) or list(self.sheet.labels[row])[:1] or [0])

    def _match(self, label: Label) -> tuple[Places, float]:
        """The claim's words that a label has, and how much of the label they make."""
        claim = self.claim
        if not (shared := label.stems & claim.stems):
            return NOWHERE, float(not label.needed)
        places = claim.matching(shared)
        if (size := len(label.numbers)) > 1:  # 3-1 is not 1-3
            stems = tuple(word.stem for word in claim.words)
            runs = {i + j for i in range(len(stems)) if stems[i : i + size] == label.numbers for j in range(size)}
            places = frozenset(i for i in places if i in runs or stems[i] not in label.numbers)
            shared = frozenset(stems[i] for i in places)
        content = {claim.words[i].stem for i in places if claim.words[i].kind == "content"}
        fit = min(1, len(content) / len(label.needed)) if label.needed else 1
        # A cue or a number belongs to a label only when the claim has the rest of that label.
        spare = NOWHERE if label.needed <= shared else claim.binding | claim.in_figures
        places -= spare if len(label.needed) > 1 else spare | claim.in_figures
        if label.needed and not label.needed & {claim.words[i].stem for i in places} and not content - label.needed:
            return NOWHERE, 0
        return places, fit

    def _name_rows(self) -> None:
        matches = []
        for label, cells in self.sheet.cells.items():
            places, fit = self.match(label)
            dated = self._dated(label.dates) if label.dates else NOWHERE
            if places | dated:
                matches.append((places | dated, fit, cells))
                self.whole_labels |= places if fit == 1 else NOWHERE
        # Where several columns have the same words, one whose header the claim names is meant.
        headed = {places for places, _, cells in matches if any(self.columns[c][0] - places for _, c in cells)}
        for places, fit, cells in matches:
            for r, c in cells:
                if places not in headed or self.columns[c][0]:
                    self.rows[r].cells[c] = places
                    self.rows[r].fit = max(self.rows[r].fit, fit)

    def _name_rows_by_figures(self) -> None:
        """A number beside a column's header, as in "week 3" or "the 3rd round", can name a row as a label does."""
        claim, sheet = self.claim, self.sheet
        numbers = [(claim.of(figure), figure) for figure in claim.figures if claim.of(figure)]
        ordinals = ((i, _ORDINAL.fullmatch(word.stem)) for i, word in enumerate(claim.words))
        numbers += [(frozenset([i]), Quantity(int(ordinal[1]))) for i, ordinal in ordinals if ordinal]
        for (own, number), c in product(numbers, sheet.figure_columns):
            places, fit = self.columns[c]
            is_other_date = sheet.columns[c].dates and claim.dates and not self._dated(sheet.columns[c].dates)
            if fit > 0.6 and places & {min(own) - 1, max(own) + 1} and not is_other_date:
                for r in range(len(sheet.labels)):
                    cell = (cell := sheet.figure(r, c)) and cell.converted(number.unit)
                    if cell and (cell.value == number.value if number.bound == "exact" else number.admits(cell.value)):
                        self.rows[r].cells[c] = own | places
                        self.rows[r].fit = 1

    def _entry(self, row: int, column: int) -> Entry | None:
        sheet = self.sheet
        if not ((quantity := sheet.figure(row, column)) and (written := sheet.written(row, column))):
            return None
        labels, header, section = sheet.labels[row], sheet.columns[column], sheet.sections[row]
        dates: list[Word] = []
        for given in (header.dates, *(label.dates for label in labels.values()), section.dates, sheet.dates):
            kinds = {word.kind for word in dates}
            dates += [word for word in given if word.kind not in kinds]
        by_row, (by_column, column_fit) = self.row_named(row, column), self.columns[column]
        row_fit = self.rows[row].fit if by_row else float(not any(label.needed for label in labels.values()))
        named = (by_row - self.claim.dates) | by_column | self._dated(tuple(dates))
        named |= by_row & self.claim.dates if not header.dates else NOWHERE
        cell = sheet.table.rows[row][column]
        is_date = header.dates and not header.needed
        names = (
            self.row_name(row),
            header.text[header.dates[0].start : header.dates[-1].end] if is_date else header.text,
        )
        known = self.row_known(row) | self.match(section)[0]
        span, position = (cell.start, cell.end), sheet.positions[row]
        return Entry(
            quantity,
            written,
            span,
            position,
            names,
            tuple(dates),
            named,
            known,
            min(row_fit, column_fit),
            (row, column),
            sheet,
        )
