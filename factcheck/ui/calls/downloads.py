"""Results as files to save."""

from factcheck.options import Language
from factcheck.reports import html
from factcheck.spreadsheet import csv_line, flatten
from factcheck.ui.endpoints import Json, Lane, add_private
from factcheck.ui.worker import Worker


def to_csv(rows: list[Json], header: bool, results: bool) -> Json:
    """`rows` are either `results` as their JSON, or already flat."""
    rows = [flatten(row) for row in rows] if results else rows
    heading = csv_line(rows[0].keys()) if header and rows else ""
    return {"text": heading + "".join(csv_line(row.values()) for row in rows)}


def report(result: Json, notes: list[str], language: Language) -> Json:
    return {"text": html.report(result, notes=notes, language=language)}


def add(worker: Worker) -> None:
    add_private(Lane.READING, to_csv, report)
