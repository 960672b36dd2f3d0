"""A table in a text, and how one of its rows is written for the models."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Cell:
    """Offsets count in the source's text. An empty cell has no text, and a merged one repeats in each place."""

    text: str
    start: int
    end: int


@dataclass(frozen=True)
class Table:
    start: int
    end: int
    caption: str  # with its units, such as "(in thousands)"; empty if it has none
    columns: tuple[str, ...]  # each column's header, with the headers over it; all empty in an infobox
    rows: tuple[tuple[Cell, ...], ...]  # the body; every row has a cell for each column


def write_row(columns: Sequence[str], cells: Sequence[str]) -> str:
    """Each value beside its header: "Region: North; 2021: $5.7m." With no headers, the first cell is the label."""
    if not any(columns):
        label, *values = cells
        return ": ".join(filter(None, [label, "; ".join(filter(None, values))])) + "."
    named = (f"{column}: {cell}" if column else cell for column, cell in zip(columns, cells, strict=True) if cell)
    return "; ".join(named) + "."
