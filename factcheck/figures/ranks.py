"""Ranks and counts, which go through a whole table."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from factcheck.figures.claims import Claim, Places
from factcheck.figures.naming import View
from factcheck.figures.quantity import Quantity
from factcheck.figures.sums import Operands
from factcheck.figures.working import NOWHERE, Check, Entry, Working

_SHOWN = 3  # of the leaders, in a line


def rank(claim: Claim, subjects: Sequence[Entry], field: Sequence[Entry], fit: float = 1) -> Iterator[Working]:
    """Whether one of the subjects leads the field. With no subject, the claim gives the leading figure."""
    all_of = Operands(claim, field)
    is_beyond = bool(claim.cue("others") and claim.cue("than"))
    high, low = (all_of.asks(name) for name in (("more", "less") if is_beyond else ("most", "least")))
    if len(field) < 2 or not all_of.are_alike or not (high or low) or (high and low and not high <= low):
        return
    place = 2 if claim.cue("third") else 1 if claim.cue("second") else 0
    order = sorted(range(len(field)), key=all_of.values.__getitem__, reverse=not low)
    if place >= len(order):
        return
    leaders = [field[i] for i in order if all_of.values[i] == all_of.values[order[place]]]
    chosen = next((entry for entry in leaders if entry in subjects), subjects[0] if subjects else leaders[0])
    one = Operands(claim, [chosen])
    figures = [figure for figure in one.figures if not (subjects and figure.counts(len(field)))]
    checks = [one.check(figure, float) for figure in figures]
    tell = next((i for i, name in enumerate(chosen.names) if any(e.names[i] != name for e in field)), 0)
    if subjects:
        # "Its highest was 5" may mean the highest of its own.
        fit = min(fit, 0.5) if figures and chosen not in leaders else fit
        checks.append(Check(claim.around(low or high), chosen in leaders, leaders[0].names[tell]))
    shown = list(dict.fromkeys([*order[: max(_SHOWN, place + 1)], field.index(chosen)]))
    line = (" ≤ " if low else " ≥ ").join(f"{all_of.shown(i)} ({field[i].names[tell]})" for i in shown)
    line += " …" * (len(shown) < len(field))
    heading = ", ".join(name for i, name in enumerate(chosen.names) if name and i != tell)
    used = high | low | claim.inside(claim.cue("second", "third", "others", "ever", "since", *["than"] * is_beyond))
    if checks and all(checks) and len(figures) < 2:
        # Only the subject may account for the claim's words, though the line cites its rivals too.
        rivals = [replace(field[i], named=NOWHERE, known=NOWHERE) for i in shown if field[i] is not chosen]
        line = f"{heading}: {line}" if heading else line
        yield Working((chosen, *rivals), line, tuple(filter(None, checks)), used, fit, among=len(field))


def rank_over_time(claim: Claim, series: Sequence[Entry]) -> Iterator[Working]:
    """A figure is "the highest since 2019" if none between them was higher."""
    since = next((d for d in claim.periods if claim.follows("since", claim.words[min(d.values())].start)), {})
    start = frozenset(since.values())
    subjects = [entry for entry in series if entry.named & claim.dates - start]
    subjects = subjects or (list(series[-1:]) if since and claim.dates == start else [])
    fit = series[0].fit
    if not since:
        yield from rank(claim, subjects, series, fit if len(subjects) < 2 else 0.5)
    elif len(subjects) == 1 and (begun := [entry for entry in series if start <= entry.named]):
        field = [entry for entry in series if begun[-1].when < entry.when <= subjects[0].when]
        for working in rank(claim, subjects, field, fit):
            yield replace(working, used=working.used | start)


def rank_rows(view: View, entry: Entry) -> Iterator[Working]:
    """The cell that fewest rows share names the subject. The claim's other cells say which rows it is ranked among."""
    claim, sheet = view.claim, view.sheet
    row, column = entry.cell or (0, 0)
    places, fit = view.columns[column]
    if claim.vocabulary.has("place", sheet.columns[column].text) or claim.cue("since") or sheet.totals[row]:
        return
    peers = [r for r in peers_of(view, row) if any(map(str.isdigit, sheet.table.rows[r][column].text))]
    cells = [p for c, p in view.rows[row].cells.items() if c != column and p - places] if row in view.rows else []
    having = sorted(([r for r in peers if p <= view.row_named(r, column)] for p in cells), key=len)

    def entries(rows: Sequence[Sequence[int]]) -> list[Entry]:
        kept = set(peers).intersection(*rows)
        return [e for r in peers if r in kept and (e := view.entry(r, column))]

    if having:
        subjects = entries(having)
        yield from rank(
            claim, subjects, entries(having[1:]), min(fit, view.rows[row].fit, 1 if len(subjects) == 1 else 0.5)
        )
    if not all(figure.counts(len(peers)) for figure in claim.figures):
        yield from rank(claim, [], entries(having), min(fit, 0.5 if having else 1))


def peers_of(view: View, row: int) -> list[int]:
    """The rows under the same heading, between one total and the next."""
    sheet = view.sheet
    first = last = row
    while first and not sheet.totals[first - 1] and sheet.sections[first - 1] is sheet.sections[row]:
        first -= 1
    while (
        last + 1 < len(sheet.totals) and not sheet.totals[last + 1] and sheet.sections[last + 1] is sheet.sections[row]
    ):
        last += 1
    return [r for r in range(first, last + 1) if sheet.has_figures(r) or not sheet.figure_columns]


def count(view: View) -> Iterator[Working]:
    """How many rows have all the cells that the claim names."""
    claim, sheet = view.claim, view.sheet
    if not any(sheet.table.columns):  # an infobox's rows are not things of one kind
        return
    headers = NOWHERE.union(*(view.columns[c][0] for c in sheet.figure_columns))
    for figure in claim.figures:
        own = claim.of(figure)
        is_count = figure.unit in ("", "times") and figure.step == 1 and figure.value <= len(sheet.labels)
        if not own or not is_count or max(own) + 1 in headers or claim.cue("every"):
            continue
        if any(own < places for naming in view.rows.values() for places in naming.cells.values()):
            continue  # it is part of a name, as in "District 4"
        if max(own) + 1 == len(claim.words) and not (figure.unit or claim.follows("is", figure.start)):
            continue
        named = {
            r: NOWHERE.union(*(p for p in naming.cells.values() if not p & own)) for r, naming in view.rows.items()
        }
        wanted = max(named.values(), key=lambda places: len(places & claim.weighty), default=NOWHERE) & claim.weighty
        if rows := [r for r, places in sorted(named.items()) if wanted and wanted <= places and not sheet.totals[r]]:
            yield _counted(view, figure, rows, wanted)


def _counted(view: View, figure: Quantity, rows: list[int], wanted: Places) -> Working:
    sheet, inputs = view.sheet, []
    counted = NOWHERE.union(*(places for places, _ in view.columns if max(view.claim.of(figure)) + 1 in places))
    for r in rows:
        cells = view.rows[r].cells
        inputs.append(view.cite(r, max(cells, key=lambda c: len(cells[c] & wanted)), wanted, counted))
    check = Check((figure.start, figure.end), replace(figure, step=0.01).admits(len(rows)), str(len(rows)), 1)
    words = " ".join(view.claim.text[slice(*view.claim.around([i]))] for i in sorted(wanted))
    # A label that only one row has is a name, and a figure about it is seldom a count of rows.
    fit = min(1 if len(rows) > 1 or figure.value == 1 else 0.5, *(view.rows[r].fit for r in rows))
    line = view.claim.vocabulary.rows.format(words=words, count=len(rows), total=len(sheet.totals) - sum(sheet.totals))
    return Working(
        tuple(inputs), line, (check,), view.claim.inside(view.claim.cue("total")), fit, among=len(sheet.labels)
    )
