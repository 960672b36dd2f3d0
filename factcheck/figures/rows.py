"""Whether the cells that a claim names stand in one row."""

from collections.abc import Iterator

from factcheck.figures.naming import View
from factcheck.figures.working import NOWHERE, Check, Working
from factcheck.text.table import write_row


def same_row(view: View) -> Iterator[Working]:
    """For a claim whose numbers are dates, scores or codes, which are matched and not compared."""
    claim, sheet = view.claim, view.sheet
    whole = {r: {c: p for c, p in naming.cells.items() if view.is_whole(r, c)} for r, naming in view.rows.items()}
    named = {r: NOWHERE.union(*cells.values()) & claim.weighty for r, cells in whole.items()}
    if claim.cue("every") or not any(sheet.table.columns) or not (wanted := NOWHERE.union(*named.values())):
        return
    row = max(named, key=lambda r: len(named[r]))
    found, missing = whole[row], wanted - named[row]
    astray = {c for cells in whole.values() for c, places in cells.items() if places & missing}
    headers = NOWHERE.union(wanted, *(view.columns[c][0] for c in found))
    # Two cells of one column speak of two rows. And the claim may give a named column a value that no row has.
    is_open = any(fit == 1 and places - headers for places, fit in view.columns)
    if astray & found.keys() or len(set(found.values())) + bool(missing) < 2 or (is_open and not missing):
        return
    columns = sorted({*found, *astray})
    cells = sheet.table.rows[row]
    inputs = tuple(view.cite(row, c, wanted, view.columns[c][0]) for c in columns)
    check = Check(claim.around(missing or wanted), not missing, ", ".join(cells[c].text for c in sorted(astray)))
    line = write_row([sheet.table.columns[c] for c in columns], [cells[c].text for c in columns])
    yield Working(inputs, line.removesuffix("."), (check,), NOWHERE, 1, "row")
