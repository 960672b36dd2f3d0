"""Results as flat rows, and rows as CSV or xlsx in which text stays text."""

import csv
import io
import json
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from factcheck.reports import findings
from factcheck.reports.findings import Json
from factcheck.reports.wording import Wording
from factcheck.results import LABELS

BOM = "\ufeff"  # without it, Excel reads UTF-8 as Windows-1252
FINDING_COLUMNS = (
    "language",
    "verdict",
    *(f"p_{label}" for label in LABELS),
    "evidence",
    "evidence_source",
    "evidence_location",
    "evidence_url",
    "worthiness",
    "worthy",
    "components",
    "verdict_in_words",
    "failing_words",
    "calculations",
    "quotes",
    "opposing",
    "opposing_source",
    "opposing_location",
    "opposing_url",
    "earlier_checks",
    "changed_by_hand",
)
SCAN_COLUMNS = ("text", "speaker", "location", "start", "end", "rank", *FINDING_COLUMNS)
REVIEW_COLUMNS = ("line", "text", "status", "skipped", "read_as", "start", "end", *FINDING_COLUMNS)

_ROW = ("id", "claim", "sheet", "row")
_OUTCOME = ("status", "error")
_DRAFT_COLUMNS = ("language", "contradicted", "unbacked", "supported", "unchecked", "problems")
_OURS = {*_ROW, *_OUTCOME, *_DRAFT_COLUMNS, *FINDING_COLUMNS}

_FORMULA = re.compile(r"[\t\r\n]|\s*[=+\-@＝＋－＠]")
# Where the list separator is ";", a spreadsheet starts a new cell there, or at a line break, despite the quotes.
_INNER_FORMULA = re.compile(r"(?<=[;\t\r\n])(?=[\" ]{0,8}(?:=|[+\-@][\w.+*-]{0,40}[(|]))")
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ufffe\uffff]")  # unsafe on a terminal, or in XML
_NUMBER = re.compile(r"-?(0|[1-9][0-9]*)(\.[0-9]*[1-9])?")
_DIGITS, _LONGEST_CELL, _WIDEST = 15, 32_767, 60  # Excel's limits, and a column's width in characters


def flatten(result: Json, columns: Sequence[str] | None = None) -> dict[str, Any]:
    """One row for the JSON of a verification, of a scanned or reviewed sentence, or of a batch's row."""
    worthiness = result.get("worthiness") or {}
    values = {
        **result,
        **{f"p_{label}": round(value, 4) for label, value in (result.get("probabilities") or {}).items()},
        "evidence": None,
        **_evidence(result),
        **_reasons(result),
        "worthiness": round(worthiness["score"], 4) if worthiness else None,
        "worthy": worthiness.get("worthy"),
        "components": "; ".join(f"{name} {score:.4f}" for name, score in worthiness.get("components", {}).items()),
        **(_review(result) if "counts" in result else {}),
        **{_users_column(name): _one_value(value) for name, value in result.get("columns", {}).items()},
    }
    return {column: values.get(column) for column in columns or _columns(result)}


def batch_columns(users: Iterable[str], *, review: bool = False) -> list[str]:
    """With the user's own columns between what tells a row apart and what was found."""
    return [*_ROW, *map(_users_column, users), *_OUTCOME, *(_DRAFT_COLUMNS if review else FINDING_COLUMNS)]


def to_csv(rows: Iterable[Mapping[str, Any]], columns: Sequence[str] | None = None) -> str:
    """A whole file, to be written as UTF-8 with `newline=""`. Columns default to all of the rows' keys."""
    rows = list(rows)
    columns = columns or list(dict.fromkeys(column for row in rows for column in row))
    return BOM + csv_line(columns) + "".join(csv_line(row.get(column) for column in columns) for row in rows)


def csv_line(values: Iterable[Any]) -> str:
    line = io.StringIO()
    csv.writer(line, quoting=csv.QUOTE_NONNUMERIC).writerow(map(_as_text, values))
    return line.getvalue()


def to_xlsx(rows: Iterable[Iterable[Any]]) -> bytes:
    """A workbook of one sheet. The first row is the header."""
    from openpyxl import Workbook  # slow to import
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book = Workbook(write_only=True)
    sheet = book.create_sheet("Results")
    header, *body = map(list, rows)
    sheet.freeze_panes, sheet.auto_filter.ref = "C2", f"A1:{get_column_letter(len(header))}{len(body) + 1}"
    for number, column in enumerate(zip(header, *body[:100], strict=True), 1):
        longest = max(len(str(value or "")) for value in column)
        sheet.column_dimensions[get_column_letter(number)].width = min(longest + 4, _WIDEST)
    for row in (header, *body):
        cells = [WriteOnlyCell(sheet, _in_a_workbook(value)) for value in row]
        for cell in cells:
            if cell.data_type in "fe":  # openpyxl takes "=…" for a formula, and "#N/A" for an error
                cell.data_type, cell.quotePrefix = "s", True
            if row is header:
                cell.font = Font(bold=True)
        sheet.append(cells)
    book.save(file := io.BytesIO())
    return file.getvalue()


def _in_a_workbook(value: Any) -> Any:
    """Text that is a plain number becomes one, and a number that Excel would round becomes text."""
    if value in (None, "") or isinstance(value, bool):
        return None if value == "" else value
    text = _CONTROL.sub("\ufffd", str(value))
    if len(text) <= _DIGITS and _NUMBER.fullmatch(text):
        return json.loads(text)
    return text if len(text) <= _LONGEST_CELL else text[: _LONGEST_CELL - 1] + "…"


def _as_text(value: Any) -> Any:
    """An apostrophe goes before whatever a spreadsheet would run as a formula."""
    if not isinstance(value, str):
        return value
    value = _INNER_FORMULA.sub("'", _CONTROL.sub("\ufffd", value))
    return f"'{value}" if _FORMULA.match(value) else value


def _columns(result: Json) -> Sequence[str]:
    if "text" in result:
        return REVIEW_COLUMNS if "line" in result else SCAN_COLUMNS
    return batch_columns(result.get("columns", ()), review="counts" in result)


def _users_column(name: str) -> str:
    """The user's own "verdict" must not be taken for ours."""
    return f"{name} (input)" if name.lower().replace(" (input)", "") in _OURS else name


def _one_value(value: Any) -> Any:
    return json.dumps(value, ensure_ascii=False) if isinstance(value, list | dict) else value


def _review(review: Json) -> dict[str, Any]:
    say = Wording()
    lines = (
        " ".join([f"Line {s['line']}:", *say.reasons(s), *say.sources_words(s)]) for s in findings.problems(review)
    )
    return {**review["counts"], "problems": "\n".join(lines)}


def _evidence(result: Json) -> dict[str, Any]:
    """The most attended sentence of the source that decided and, if two disagree, of the other too."""
    values: dict[str, Any] = {}
    for column, read in zip(("evidence", "opposing"), findings.deciding(result), strict=False):
        values |= {
            column: findings.evidence_text(read.evidence[0]),
            f"{column}_source": read.source["name"],
            f"{column}_location": read.evidence[0]["location"],
            f"{column}_url": read.source["url"],
        }
    return values


def _reasons(result: Json) -> dict[str, str]:
    say = Wording()
    lines = {
        "verdict_in_words": [say.headline(result), say.leaning(result)] if result.get("verdict") else [],
        "failing_words": [say.span(span) for span in result.get("spans", ())],
        "calculations": [say.calculation(result, worked) for worked in result.get("calculations", ())],
        "quotes": [say.quote_in_full(result, quote) for quote in result.get("quotes", ())],
        "changed_by_hand": [say.changes(result)],
        "earlier_checks": [say.earlier_check(check) for check in result.get("earlier_checks", ())],
    }
    return {column: " | ".join(filter(None, found)) for column, found in lines.items()}
