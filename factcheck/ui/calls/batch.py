"""A table of claims."""

import re
from collections.abc import Iterator
from dataclasses import asdict
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from pydantic import Base64Bytes

from factcheck.batch.rows import Row, read_rows
from factcheck.errors import InputError
from factcheck.ui import steps
from factcheck.ui.endpoints import Json, Lane, add_private
from factcheck.ui.worker import Worker

MAX_ROWS = 20_000


def read_table(name: str, data: Base64Bytes) -> Json:
    with TemporaryDirectory() as folder:
        path = Path(folder, re.sub(r"[^\w .()-]", "_", name)[-60:].lstrip(".") or "table")  # messages quote its name
        path.write_bytes(data)
        rows = list(islice(read_rows(path), MAX_ROWS + 1))
    if len(rows) > MAX_ROWS:
        raise InputError(f"{name} is over the page's limit of {MAX_ROWS:,} rows. `factcheck batch` has none.")
    if not rows:
        raise InputError(f"{name} has no rows.")
    return {"rows": [asdict(row) for row in rows]}


def add(worker: Worker) -> None:
    def check_rows(rows: list[Row], k: int | None = None, **options: Any) -> Iterator[Json]:
        yield from steps.check(worker, rows, k=k, **options)

    add_private(Lane.READING, read_table)
    add_private(Lane.LONG, check_rows)
