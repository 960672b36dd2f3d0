"""Export files: checking their lines, and gathering several into one list of items."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from factcheck.annotation.answers import Answer, Fields, Item, one_answer_each
from factcheck.errors import InputError
from factcheck.sources.decoding import open_text

FORMAT = 1

# What a line says of its item, before and after the answer.
LEADING = ("format", "id", "claim", "sources", "language", "genre", "context")
TRAILING = ("suggestion", "method", "source_details")

Json = dict[str, Any]


class _Outline(Fields, frozen=True):
    id: str | int | float | None = None
    claim: str
    context: str = ""
    answers: list[Answer]


def read_line(line: Any, lengths: Sequence[int] | None, place: str) -> list[Answer]:
    """A line's answers: one, or everyone's in a team's export.

    `lengths` are its sources', or None if they are not texts. The page sends only those, and keeps the texts.
    """
    try:
        return _answers(line, lengths)
    except InputError as error:
        raise InputError(f"{place}: {error}.") from None


def _answers(line: Any, lengths: Sequence[int] | None) -> list[Answer]:
    if not isinstance(line, dict) or "format" not in line:
        raise InputError("it is not an annotation export")
    if line["format"] != FORMAT:
        raise InputError(f"it has format {line['format']!s:.20}, and this version reads format {FORMAT}")
    if lengths is None:
        raise InputError("its sources are not a list of texts")
    try:
        outline = _Outline.model_validate({**line, "answers": line.get("answers", [line])})
    except ValidationError as error:
        first = error.errors()[0]
        where = first["loc"][2:] or first["loc"]
        fault = "is missing" if first["type"] == "missing" else f"is wrong ({first['msg']})"
        raise InputError(f"its {'.'.join(map(str, where))} {fault}") from None
    versions = [version for answer in outline.answers for version in (answer, *answer.history)]
    for said in filter(None, (part for one in versions for part in (one, one.blind, one.before_settling))):
        if not all(0 <= m.source < len(lengths) and 0 <= m.start < m.end <= lengths[m.source] for m in said.evidence):
            raise InputError("its evidence is outside its sources")
        if not all(0 <= span.start < span.end <= len(outline.claim) for span in said.spans or ()):
            raise InputError("its spans are outside its claim")
    return outline.answers


@dataclass
class _Gathered:
    about: Json
    answers: list[Answer] = field(default_factory=list)


def gather(paths: Sequence[Path]) -> list[tuple[Json, Item]]:
    """Every item once, with what its lines say of it. Two lines are one item if their text is, unless ids differ."""
    by_text: dict[tuple[Any, ...], list[_Gathered]] = {}
    texts: dict[str, str] = {}  # a source that many lines repeat is held once
    found: list[_Gathered] = []
    for line, answers in (pair for path in paths for pair in _read(path)):
        line["sources"] = [texts.setdefault(text, text) for text in line["sources"]]
        twins = by_text.setdefault((line["claim"].strip(), (line.get("context") or "").strip(), *line["sources"]), [])
        item = next((twin for twin in twins if _same_id(twin.about["id"], line.get("id"))), None)
        if item is None:
            twins.append(item := _Gathered(dict.fromkeys(LEADING + TRAILING)))
            found.append(item)
        item.about = {name: line.get(name) if value is None else value for name, value in item.about.items()}
        item.answers += answers
    items = one_answer_each([Item(claim=item.about["claim"], answers=item.answers) for item in found])
    return [(gathered.about, item) for gathered, item in zip(found, items, strict=True)]


def _same_id(first: object, second: object) -> bool:
    return first is None or second is None or str(first) == str(second)  # a CSV's "7" is a workbook's 7


def _read(path: Path) -> Iterator[tuple[Json, list[Answer]]]:
    data = path.read_bytes()
    if not data.strip():
        raise InputError(f"{path.name} is empty.")
    for number, text in enumerate(open_text(data, path.name), 1):
        if not text.strip():
            continue
        place = f"{path.name}, line {number}"
        try:
            line = json.loads(text)
        except (ValueError, RecursionError):
            raise InputError(f"{place}: it is not JSON. Give the .jsonl files that Annotate exports.") from None
        sources = line.get("sources") if isinstance(line, dict) else None
        are_texts = isinstance(sources, list) and all(isinstance(source, str) for source in sources)
        yield line, read_line(line, [*map(len, line["sources"])] if are_texts else None, place)
