"""The sentences that give another its meaning: what it refers to, its answer, or the ruling on what it reports."""

import re
from dataclasses import dataclass

from factcheck.languages import profile
from factcheck.retrieval.index import Index

LABEL_CHARS = 60  # a shorter line may be the label of the next, as "Claim" is
RULINGS = 2
REACH = 40  # sentences


@dataclass(frozen=True)
class CompanionWords:
    refers_back: re.Pattern[str]
    takes_back: re.Pattern[str]
    reports: re.Pattern[str]
    rules: re.Pattern[str]


def companions(position: int, index: Index) -> list[int]:
    """Those without which this sentence could be misread."""
    sentences, words = index.sentences, profile(index.language, "companions", CompanionWords)
    text, previous = sentences[position], sentences[position - 1] if position else ""
    found = [position - 1] if previous and (words.refers_back.match(text) or _asks(previous)) else []
    is_reported = words.reports.search(text) or (len(previous) < LABEL_CHARS and words.reports.search(previous))
    if position + 1 < len(sentences) and (
        is_reported or _asks(text) or words.takes_back.match(sentences[position + 1])
    ):
        found.append(position + 1)
    if is_reported or _asks(text):
        near = sorted(
            range(max(position - REACH, 0), min(position + REACH, len(sentences))), key=lambda i: abs(i - position)
        )
        found += [i for i in near if i != position and words.rules.search(sentences[i])][:RULINGS]
    return list(dict.fromkeys(found))


def follower(position: int, index: Index) -> list[int]:
    """The next sentence, if it goes on about the same thing."""
    refers_back = profile(index.language, "companions", CompanionWords).refers_back
    return [i for i in [position + 1] if i < len(index.sentences) and refers_back.match(index.sentences[i])]


def _asks(text: str) -> bool:
    return "?" in text[-3:]
