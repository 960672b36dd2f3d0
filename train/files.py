"""Rows from the data folder's files."""

import csv
import json
import zlib
from pathlib import Path
from typing import Any

from factcheck.errors import InputError


def json_lines(path: Path) -> list[dict[str, Any]]:
    rows = []
    with path.open(encoding="utf-8-sig") as file:
        for number, line in enumerate(file, 1):
            try:
                if line.strip():
                    rows.append(json.loads(line))
            except ValueError as error:
                raise InputError(f"{path}, line {number}, is not JSON: {error}") from error
    return rows


def table(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t" if path.suffix == ".tsv" else ","))


def held_out(group: str, share: float) -> bool:
    """Whether a group of rows is kept out of training. It depends on nothing but the group's name."""
    return zlib.crc32(group.encode()) % 1000 < 1000 * share
