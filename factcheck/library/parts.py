"""Cut a long document into the parts that are searched and read. Each is a source with its own page marks."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import replace

from factcheck.text.content import Content, Mark
from factcheck.text.dates import dateline

PART_CHARS = 10_000
TABLE_CHARS = 300_000  # a table stays whole up to here, since a rank or a total needs every row

_TABLE = re.compile(r"^(?:\|.*\n?)+", re.MULTILINE)
_HEADER = re.compile(r"\|.*\n(?:[|: -]+\n)?")
_GAPS = ("\n\n#", "\n\n", "\n", ". ", " ")  # where to cut, the best first


def parts(document: Content) -> Iterator[Content]:
    text, start, header = document.text, 0, ""
    document = replace(document, date=document.date or dateline(text))
    tables = [match.span() for match in _TABLE.finditer(text)] if len(text) > PART_CHARS else []
    while start < len(text):
        end, next_header = _cut(text, start, tables)
        if text[start:end].strip():
            yield replace(document, text=header + text[start:end], marks=_marks(document.marks, start, end, header))
        start, header = end, next_header


def _cut(text: str, start: int, tables: list[tuple[int, int]]) -> tuple[int, str]:
    """Where the part ends and, if that is inside a table, the header that the next part must repeat."""
    if len(text) - start <= PART_CHARS * 3 // 2:  # so that no scrap is left over
        return len(text), ""
    for gap in _GAPS:
        if (end := text.rfind(gap, start + PART_CHARS // 2, start + PART_CHARS)) > 0:
            end += len(gap.rstrip("#"))
            break
    else:
        end = start + PART_CHARS
    for first, last in tables:
        if first <= end < last:  # at `first`, the caption would be left behind
            if last - max(first, start) <= TABLE_CHARS:
                return last, ""
            header = _HEADER.match(text, first)
            row = text.rfind("\n", end, max(first, start) + TABLE_CHARS)
            return (row + 1, header[0]) if header and row > 0 else (end, "")
    return end, ""


def _marks(marks: tuple[Mark, ...], start: int, end: int, header: str) -> tuple[Mark, ...]:
    first = max(bisect_right(marks, start, key=lambda mark: mark.start) - 1, 0)
    last = bisect_left(marks, end, key=lambda mark: mark.start)
    return tuple(replace(m, start=m.start - start + len(header) if m.start > start else 0) for m in marks[first:last])
