"""Records from the sheets of a workbook."""

import datetime
from collections.abc import Collection, Iterator
from itertools import chain, islice

from factcheck.sources.limits import office_file
from factcheck.text.records import HEADER_WITHIN, Record, find_header, no_column, records_under


def workbook_records(data: bytes, wanted: Collection[str], name: str) -> Iterator[Record]:
    """The records of every visible sheet that has a `wanted` column. Raises at once if none has."""
    import openpyxl  # slow to import, and text tables do not need it

    with office_file(data, name) as file:
        book = openpyxl.load_workbook(file, read_only=True, data_only=True)
        tables, heads = [], []
        for sheet in book.worksheets:
            if sheet.sheet_state == "visible":
                sheet.reset_dimensions()  # some programs write a wrong size, which would cut rows off
                rows = ((n, [_cell_text(value) for value in row]) for n, row in enumerate(sheet.values, 1))
                heads.append(head := list(islice(rows, HEADER_WITHIN)))
                if header := find_header(head, wanted):
                    tables.append(records_under(chain(head[header[0] :], rows), header[1]))
    if not tables:
        raise no_column(heads, wanted, name)

    def records() -> Iterator[Record]:
        with office_file(data, name):  # damage further down a sheet shows only when it is reached
            yield from chain.from_iterable(tables)

    return records()


def _cell_text(value: object) -> str:
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date().isoformat()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value).replace("_x000D_", "")  # Excel's escape for a carriage return
