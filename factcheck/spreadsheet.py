"""Results as flat rows, and rows as CSV in which text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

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
)
BATCH_COLUMNS = ("id", "claim", *FINDING_COLUMNS, "error")
SCAN_COLUMNS = ("text", "speaker", "location", "start", "end", *FINDING_COLUMNS)

_FORMULA = re.compile(r"[\t\r\n]|\s*[=+\-@＝＋－＠]")
# Where the list separator is ";", a spreadsheet starts a new cell there, or at a line break, despite the quotes.
_INNER_FORMULA = re.compile(r"(?<=[;\t\r\n])(?=[\" ]{0,8}(?:=|[+\-@][\w.+*-]{0,40}[(|]))")
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")  # the CSV may be printed on a terminal


def flatten(result: Mapping[str, Any]) -> dict[str, Any]:
    """One row for a verification, a scanned sentence or a batch's failed row, each as its JSON dictionary."""
    worthiness = result.get("worthiness") or {}
    values = {
        **result,
        **{f"p_{label}": round(value, 4) for label, value in (result.get("probabilities") or {}).items()},
        **_top_evidence(result),
        "worthiness": round(worthiness["score"], 4) if worthiness else None,
        "worthy": worthiness.get("worthy"),
        "components": "; ".join(f"{name} {score:.4f}" for name, score in worthiness.get("components", {}).items()),
    }
    return {column: values.get(column) for column in (SCAN_COLUMNS if "text" in result else BATCH_COLUMNS)}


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


def _top_evidence(result: Mapping[str, Any]) -> dict[str, Any]:
    """The sentence with the most attention in the source that decided."""
    sources = result.get("sources") or []

    def weight(sentence: Mapping[str, Any]) -> tuple[float, float]:
        probabilities = sources[sentence["source"]]["probabilities"]
        return probabilities.get(result["verdict"], probabilities["refuted"]), sentence["attention"]

    top = max(result.get("evidence") or [], key=weight, default=None)
    if top is None:
        return {"evidence": None}
    source = sources[top["source"]]
    return {
        "evidence": top["text"],
        "evidence_source": source["name"],
        "evidence_location": top["location"],
        "evidence_url": source["url"],
    }
