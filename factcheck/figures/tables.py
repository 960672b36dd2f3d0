"""Every sum over a source's tables that a claim could mean."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from factcheck.figures import pairing, ranks, sums
from factcheck.figures.claims import Claim, Places
from factcheck.figures.naming import View
from factcheck.figures.notation import Notation
from factcheck.figures.rows import same_row
from factcheck.figures.sheets import is_total, read_sheet
from factcheck.figures.working import NOWHERE, Entry, Working
from factcheck.text.document import Document
from factcheck.text.table import write_row

_MOST_TABLES, _MOST_LEADS, _MOST_PAIRED = 6, 16, 30
_HEAD_CHARS, _OFTEN = 2_000, 3


def table_workings(claim: Claim, document: Document, notation: Notation) -> Iterator[Working]:
    known = _own_name(claim, document)
    views = [View(claim, read_sheet(table, document, notation, claim.vocabulary), known) for table in document.tables]
    views = sorted((view for view in views if view.reach), key=lambda view: -view.reach)[:_MOST_TABLES]
    # A sum that passes over a row which the claim names is about something else.
    rows = NOWHERE.union(*(view.whole_labels for view in views)) & claim.subject
    for view in views:
        # A forecast does not say what happened.
        if claim.cue("hedge") or not claim.vocabulary.has("hedge", view.sheet.table.caption):
            yield from (one for one in _from_table(view, views) if not one.unexplained(claim) & rows)


def _from_table(view: View, views: Sequence[View]) -> Iterator[Working]:
    yield from ranks.count(view)
    yield from same_row(view)
    for one, other in combinations(view.best[:_MOST_PAIRED], 2):
        if _in_line(one, other):
            yield from pairing.of_two(view.claim, one, other)
    done: set[object] = set()
    for entry in view.best[:_MOST_LEADS]:
        yield from _from_entry(view, entry, views, done)


def cut_row(claim: Claim, entry: Entry, unexplained: Places) -> str:
    """The entry's row with its scale applied, and without the figures that the claim does not ask about."""
    assert entry.sheet and entry.cell
    sheet, (row, column) = entry.sheet, entry.cell
    cells = [cell.text for cell in sheet.table.rows[row]]
    for c in sheet.figure_columns:
        if c == column and entry.quantity.scale != entry.written.scale:
            cells[c] = claim.notation.write(entry.quantity.value, entry.quantity.unit, short=True)
        elif c not in (0, column) and not claim.matching(sheet.columns[c].stems) & unexplained:
            cells[c] = ""
    return write_row(sheet.table.columns, cells)


def _own_name(claim: Claim, document: Document) -> Places:
    """The names that a source is about, which its tables leave unsaid: those at its head that it goes on repeating."""
    source, end = document.source, min(_HEAD_CHARS, document.tables[0].start)
    head = claim.matching(claim.vocabulary.label(f"{source.name or ''} {source.text[:end]}").stems)
    said = {i: claim.text[slice(*claim.around([i]))] for i in head if not claim.follows("where", claim.words[i].start)}
    return frozenset(i for i, word in said.items() if word[0].isupper() and source.text.count(word) >= _OFTEN)


def _from_entry(view: View, entry: Entry, views: Sequence[View], done: set[object]) -> Iterator[Working]:
    """`done` holds the groups that another entry has led to already."""
    claim, sheet = view.claim, view.sheet
    row, column = entry.cell or (0, 0)

    def is_new(*group: object) -> bool:
        return group not in done and not done.add(group)  # type: ignore[func-returns-value]

    yield from sums.look_up(claim, [entry])
    is_change = any(claim.vocabulary.has(cue, name) for cue in ("rise", "change") for name in entry.names)
    if is_change:
        yield from sums.stated_change(claim, entry)
    is_ranking = bool(claim.cue("most", "least", "others"))
    if (
        entry.dates
        and is_new(sheet.subject(row), sheet.columns[column].needed)
        and len(series := _series(view, entry, views)) > 1
    ):
        if not (is_change and entry.quantity.unit == "%"):
            yield from pairing.over_time(claim, series)
        is_by_row = not sheet.columns[column].dates and all(e.sheet is sheet for e in series)
        if is_ranking and (is_by_row or claim.cue("ever", "since")):
            yield from ranks.rank_over_time(claim, series)
        for one, other in combinations([e for e in series if e.named & claim.dates][:4], 2):
            yield from pairing.of_two(claim, one, other) if not _in_line(one, other) else ()
    if not view.columns[column][1] and any(view.columns[c][0] for c in sheet.figure_columns):
        return  # the rest go through whole columns, and the claim names another
    by_row = view.row_named(row, column)
    if (
        is_ranking
        and is_new("rank", column, by_row, sheet.sections[row])
        and not (claim.cue("ever") and sheet.columns[column].dates)
    ):
        yield from ranks.rank_rows(view, entry)
    if not claim.figures:
        return
    for axis in (0, 1):
        if is_new("listed", axis, (row, column)[axis]):
            yield from pairing.listed(claim, [e for e in view.best if e.cell and e.cell[axis] == (row, column)[axis]])
    if not sheet.totals[row] and (by_row or claim.cue("total", "average")) and is_new("all", column, by_row):
        yield from _of_rows_alike(view, entry, by_row)
    if by_row and any(figure.unit == "%" for figure in claim.figures):
        yield from _shares(view, entry)


def _in_line(one: Entry, other: Entry) -> bool:
    return any(a == b for a, b in zip(one.cell or (), other.cell or (), strict=True))


def _series(view: View, entry: Entry, views: Sequence[View]) -> list[Entry]:
    """The same measure at each date, which may take a table for each. Empty if two share a date."""
    row, column = entry.cell or (0, 0)
    subject, heads = view.sheet.subject(row), [header.needed for header in view.sheet.columns]
    series: list[Entry] = []
    for other in views:
        if other is view or (len(series) < 2 and [header.needed for header in other.sheet.columns] == heads):
            columns = [c for c in other.sheet.figure_columns if other.sheet.columns[c].needed == heads[column]]
            rows = other.sheet.by_subject.get(subject, [])
            found = [e for r in rows for c in columns if (e := other.entry(r, c)) and e.dates]
            found = [e for e in found if (e.quantity.unit == "%") == (entry.quantity.unit == "%")]
            if other is view and len(found) > 1:
                series = found
                break
            series += found if len(found) == 1 else []
    return sorted(series, key=lambda e: e.when) if len({e.when for e in series}) == len(series) else []


def _of_rows_alike(view: View, entry: Entry, by_row: Places) -> Iterator[Working]:
    """The total or average of every row that has the words which this one has."""
    sheet, (row, column) = view.sheet, entry.cell or (0, 0)
    rows = [r for r in ranks.peers_of(view, row) if by_row <= view.row_named(r, column)]
    _, fit = view.columns[column]
    terms = [e if by_row else replace(e, fit=fit) for r in rows if (e := view.entry(r, column))]
    # Where a table gives its own total, or has several, a sum of some of its rows is a weaker reading.
    is_whole = by_row or not any(sheet.totals) or (view.claim.cue("average") and sum(sheet.totals) == 1)
    yield from sums.add_up(view.claim, terms, 1 if is_whole else 0.5) if len(terms) > 1 else ()


def _shares(view: View, part: Entry) -> Iterator[Working]:
    """Of the total under it or beside it, or else of its column's sum."""
    claim, sheet, (row, column) = view.claim, view.sheet, part.cell or (0, 0)
    below = [r for r in range(row + 1, len(sheet.totals)) if sheet.totals[r]][:1]
    beside = [
        c for c in sheet.figure_columns if c != column and is_total(sheet.columns[c]) and not sheet.columns[c].needed
    ]
    for r, c in [*((r, column) for r in below), *((row, c) for c in beside[:1])]:
        if whole := view.entry(r, c):
            yield from pairing.share_of(claim, part, whole)
    if not any(sheet.totals) and claim.cue("share", "total"):
        terms = [e for r in ranks.peers_of(view, row) if (e := view.entry(r, column))]
        if len(terms) > 1 and len({e.quantity.unit for e in terms} - {""}) < 2:
            total = replace(part.quantity, value=math.fsum(e.quantity.value for e in terms))
            span = terms[0].span[0], terms[-1].span[1]
            yield from pairing.share_of(
                claim, part, replace(part, quantity=total, span=span, names=("Σ", part.names[1]))
            )
