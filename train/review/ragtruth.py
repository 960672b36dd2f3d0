"""RAGTruth's answers, and the figures of a review against the characters that people marked as wrong."""

import json
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from factcheck.reviews import Review
from train.files import json_lines
from train.intervals import interval

TASKS = ("QA", "Summary", "Data2txt")


@dataclass(frozen=True)
class Answer:
    task: str
    text: str
    source: str
    wrong: frozenset[int]  # offsets


def answers(data: Path, *, tuning: bool) -> list[Answer]:
    """The test answers, or the training answers whose sources the readers were not trained on."""
    found = []
    for row in json_lines(data / "verify/ragtruth" / ("train_sample_391.jsonl" if tuning else "test_2574.jsonl")):
        source = row["source"]
        source = source if isinstance(source, str) else source.get("passages") or json.dumps(source, ensure_ascii=False)
        wrong = frozenset(offset for label in row["labels"] for offset in range(label["start"], label["end"]))
        if not tuning or zlib.crc32(source.encode()) % 5 == 0:
            found.append(Answer(row["task"], row["response"], source, wrong))
    return found


def figures(reviewed: Sequence[tuple[Answer, Review]], below: float = 1.0) -> dict[str, Any]:
    """With `below`, only the marks of sentences whose probability of support is under it count."""
    rows = np.array([_tally(answer, review, below) for answer, review in reviewed])
    wrong, marked, both, alarms, correct, skipped = rows.T
    is_wrong, is_marked = wrong > 0, marked > 0
    return {
        "f1_by_answer": interval(_share, 2 * (is_wrong & is_marked), np.add(is_wrong, is_marked, dtype=int)),
        "f1_by_character": interval(_share, 2 * both, wrong + marked),
        "correct_sentences_marked": interval(_share, alarms, correct),
        "wrong_characters_not_checked": interval(_share, skipped, wrong),
    }


def _tally(answer: Answer, review: Review, below: float) -> tuple[int, ...]:
    problems = [s for s in review.problems if s.probabilities and s.probabilities["supported"] < below]
    marked = {s.start + offset for s in problems for span in s.spans for offset in range(span.start, span.end)}
    correct = [s for s in review.sentences if answer.wrong.isdisjoint(range(s.start, s.end))]
    skipped = {offset for s in review.sentences if s.skipped for offset in range(s.start, s.end)}
    alarms = sum(sentence in problems for sentence in correct)
    return len(answer.wrong), len(marked), len(marked & answer.wrong), alarms, len(correct), len(skipped & answer.wrong)


def _share(part: np.ndarray, whole: np.ndarray) -> float:
    return part.sum() / max(whole.sum(), 1)
