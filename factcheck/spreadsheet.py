"""Results as flat rows, and rows as CSV in which text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from factcheck.reports import findings
from factcheck.reports.findings import Json
from factcheck.reports.wording import Wording
from factcheck.results import LABELS, Verdict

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
BATCH_COLUMNS = ("id", "claim", *FINDING_COLUMNS, "error")
SCAN_COLUMNS = ("text", "speaker", "location", "start", "end", "rank", *FINDING_COLUMNS)
REVIEW_COLUMNS = ("line", "text", "status", "skipped", "read_as", "start", "end", *FINDING_COLUMNS)

_FORMULA = re.compile(r"[\t\r\n]|\s*[=+\-@＝＋－＠]")
# Where the list separator is ";", a spreadsheet starts a new cell there, or at a line break, despite the quotes.
_INNER_FORMULA = re.compile(r"(?<=[;\t\r\n])(?=[\" ]{0,8}(?:=|[+\-@][\w.+*-]{0,40}[(|]))")
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")  # the CSV may be printed on a terminal


def flatten(result: Json) -> dict[str, Any]:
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
    }
    columns = REVIEW_COLUMNS if "line" in result else SCAN_COLUMNS if "text" in result else BATCH_COLUMNS
    return {column: values.get(column) for column in columns}


def to_csv(rows: Iterable[Mapping[str, Any]], columns: Sequence[str] | None = None) -> str:
    """A whole file, to be written as UTF-8 with `newline=""`. Columns default to all of the rows' keys."""
    rows = list(rows)
    columns = columns or list(dict.fromkeys(column for row in rows for column in row))
    return BOM + csv_line(columns) + "".join(csv_line(row.get(column) for column in columns) for row in rows)


def csv_line(values: Iterable[Any]) -> str:
    line = io.StringIO()
    csv.writer(line, quoting=csv.QUOTE_NONNUMERIC).writerow(map(_as_text, values))
    return line.getvalue()


def _as_text(value: Any) -> Any:
    """An apostrophe goes before whatever a spreadsheet would run as a formula."""
    if not isinstance(value, str):
        return value
    value = _INNER_FORMULA.sub("'", _CONTROL.sub("\ufffd", value))
    return f"'{value}" if _FORMULA.match(value) else value


def _evidence(result: Json) -> dict[str, Any]:
    """The most attended sentence of the source that decided and, if two conflict, of the other too."""
    values: dict[str, Any] = {}
    for column, read in zip(("evidence", "opposing"), findings.deciding(result), strict=False):
        if column == "evidence" or result["verdict"] == Verdict.CONFLICTING:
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
