"""Records from JSON Lines. Their values are JSON's, so not all are text."""

import json
from collections.abc import Collection, Iterable, Iterator

from factcheck.errors import InputError
from factcheck.text.records import Record, column_name


def json_records(lines: Iterable[str], wanted: Collection[str], name: str) -> Iterator[Record]:
    """Raises at the end if no line had a `wanted` field."""
    found: dict[str, None] = {}
    for number, line in enumerate(lines, 1):
        if line.strip():
            record = _record(number, line)
            found |= dict.fromkeys(key for key, _ in record.cells)
            yield record
    if not found:
        raise InputError(f'{name} is not JSON Lines: each line should be one object, such as {{"claim": "…"}}.')
    if found.keys().isdisjoint(wanted):
        listed = json.dumps([key[:40] for key in found][:30])[1:-1]
        raise InputError(f'{name} has no "{next(iter(wanted))}" field. Fields found: {listed}.')


def _record(number: int, line: str) -> Record:
    try:
        fields = json.loads(line.lstrip("\ufeff"), parse_constant=lambda _: None)  # pandas writes NaN for "empty"
    except (ValueError, RecursionError) as error:
        return Record(number, [], f"Not valid JSON ({getattr(error, 'msg', 'too large or too deep')}).")
    if not isinstance(fields, dict):
        return Record(number, [], 'Expected an object such as {"claim": "…"}.')
    return Record(number, [(column_name(key), value) for key, value in fields.items()], headers=list(fields))
