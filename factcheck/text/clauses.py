"""A claim's sentences and clauses, each of which may need evidence of its own."""

import re
from dataclasses import dataclass

from factcheck.languages import WordSet, profile
from factcheck.options import Language
from factcheck.text.content import Span
from factcheck.text.lines import trim
from factcheck.text.sentences import sentence_spans

FEWEST_WORDS = 3  # a shorter piece is one of a list, as in "salt and pepper"


@dataclass(frozen=True)
class ClauseWords:
    joint: re.Pattern[str]
    small: WordSet


def clauses(claim: str, language: Language) -> list[Span]:
    joint, found = profile(language, "clauses", ClauseWords).joint, []
    for start, end in sentence_spans(claim, (0, len(claim)), language):
        for cut in joint.finditer(claim, start, end):
            if min(len(claim[start : cut.start()].split()), len(claim[cut.end() : end].split())) >= FEWEST_WORDS:
                found.append(trim(claim, start, cut.start()))
                start = cut.end()
        found.append(trim(claim, start, end))
    return found


def small_words(language: Language) -> frozenset[str]:
    return profile(language, "clauses", ClauseWords).small
