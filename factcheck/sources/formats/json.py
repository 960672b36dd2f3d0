"""JSON and JSON Lines: a list of like records is a table, and any other value is written after its keys."""

import json
from collections.abc import Iterator
from typing import Any

from factcheck.errors import InputError
from factcheck.sources.blocks import Block, Paragraph, write
from factcheck.sources.tables import Box, Grid, check_cells
from factcheck.text.content import Content

_LONGEST_CELL, _MOST_KEYS = 200, 50


def read_json(text: str, name: str) -> Content:
    check_cells(sum(map(text.count, ",[\n")), name)
    decoder, values, end = json.JSONDecoder(parse_float=str, parse_int=str), [], 0
    try:
        while (start := json.decoder.WHITESPACE.match(text, end).end()) < len(text):  # type: ignore[attr-defined]
            value, end = decoder.raw_decode(text, start)
            values.append(value)
        return write(_blocks(values, ""), name)
    except json.JSONDecodeError as error:
        raise InputError(f"{name} is not valid JSON: {error}.") from error
    except RecursionError as error:
        raise InputError(f"{name} is nested too deeply to be read.") from error


def _blocks(value: Any, label: str) -> Iterator[Block]:
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _blocks(inner, f"{label}, {_words(key)}".removeprefix(", ")[-_LONGEST_CELL:])
    elif isinstance(value, list) and (keys := _columns(value)):
        yield Paragraph(label)
        header = [Box(_words(key), is_header=True) for key in keys]
        yield Grid([header, *([Box(_plain(record.get(key))) for key in keys] for record in value)])
    elif isinstance(value, list) and not all(map(_is_short, value)):
        for inner in value:
            yield from _blocks(inner, label)
    elif text := ", ".join(map(_plain, value)) if isinstance(value, list) else _plain(value):
        yield Paragraph(f"{label}: {text}" if label else text)


def _columns(records: list[Any]) -> list[str]:
    if len(records) < 2 or not all(isinstance(each, dict) and all(map(_is_short, each.values())) for each in records):
        return []
    keys = list(dict.fromkeys(key for record in records for key in record))
    return keys if len(keys) <= _MOST_KEYS else []


def _is_short(value: Any) -> bool:
    return not isinstance(value, dict | list) and len(str(value)) <= _LONGEST_CELL


def _words(key: str) -> str:
    return _plain(key).replace("_", " ")


def _plain(value: Any) -> str:
    text = "" if value is None else value if isinstance(value, str) else json.dumps(value)
    return text.encode(errors="replace").decode().strip()  # JSON can hold half of a surrogate pair
