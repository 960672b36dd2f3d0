"""A user's own rows: JSON Lines of `claim`, `sources` and `verdict`, such as an annotation export."""

import re
from collections import Counter
from pathlib import Path
from typing import Any

from factcheck.errors import InputError
from factcheck.languages.detection import detect
from factcheck.options import Language
from factcheck.pipeline.shelf import shelve
from factcheck.results import Verdict
from factcheck.sources.source import Source
from train.files import json_lines
from train.verifier.sets import Example, word_set


def read_own(path: Path) -> list[Example]:
    """Rows that a reader cannot learn from are counted and left out."""
    examples, left_out = [], Counter[str]()
    for number, row in enumerate(json_lines(path), 1):
        try:
            if not row["verdict"]:
                left_out["without a verdict"] += 1
            elif Verdict(row["verdict"]) is Verdict.CONFLICTING:
                left_out["conflicting"] += 1
            elif (example := _example(row)).sentences:
                examples.append(example)
            else:
                left_out["without a source"] += 1
        except KeyError as error:
            raise InputError(f"{path}, row {number}, has no {error} field.") from error
        except InputError as error:
            raise InputError(f"{path}, row {number}: {error}") from error
    print(f"{path.name}: {len(examples)} rows" + "".join(f"; {n} {why} left out" for why, n in left_out.items()))
    return examples


def _example(row: dict[str, Any]) -> Example:
    language = Language(row["language"]) if row.get("language") else detect(row["claim"])
    texts = (row["sources"],) if isinstance(row["sources"], str) else tuple(row["sources"])
    sentences, marked = [], set()
    for number, text in enumerate(texts):
        marks = [mark for mark in row.get("evidence") or () if mark["source"] == number]
        for found in shelve([Source(text)], language, trusted=True)[0].document.sentences:
            sentences.append(found.text)
            if any(mark["start"] < found.end and found.start < mark["end"] for mark in marks):
                marked.add(found.text)
    claim, spans = row["claim"], row.get("spans") or ()
    failing = (
        word[0]
        for word in re.finditer(r"\S+", claim)
        if any(s["start"] < word.end() and word.start() < s["end"] for s in spans)
    )
    return Example(
        claim,
        tuple(sentences),
        (Verdict(row["verdict"]),),
        frozenset(marked),
        group=claim,
        language=language,
        sources=texts,
        context=row.get("context"),
        failing=word_set(" ".join(failing)),
    )
