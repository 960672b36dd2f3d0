"""From a reader's doubts about each word to the stretches of a claim that fail."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import chain, groupby

from factcheck.options import Language
from factcheck.results import FailingWords, Verdict
from factcheck.text.clauses import small_words

SURE = 0.5
NEAR_THE_TOP = 0.75  # some word is to blame, so those near the most doubted are marked however low it is

_WORD = re.compile(r"\S+")
_WITHOUT_PUNCTUATION = re.compile(r"[^\s\"'“‘«(\[¿¡].*(?<![\s.,;:!?\"'”’»)\]])", re.DOTALL)


def marked(
    claim: str, start: int, end: int, verdict: Verdict, score: float, instead: str | None = None
) -> FailingWords:
    if found := _WITHOUT_PUNCTUATION.search(claim[start:end]):
        start, end = start + found.start(), start + found.end()
    return FailingWords(start=start, end=end, text=claim[start:end], verdict=verdict, score=score, instead=instead)


def failing_words(
    claim: str, read: str, doubts: Sequence[float], verdict: Verdict, language: Language
) -> list[FailingWords]:
    """`doubts` are for the words of `read`, which is the claim with its speaker in place of "I"."""
    words = list(_WORD.finditer(claim))
    scores = [0.0] * len(words)
    matcher = SequenceMatcher(None, [word[0] for word in words], read.split(), autojunk=False)
    for kind, first, last, start, end in matcher.get_opcodes():
        same = kind == "equal"
        scores[first:last] = doubts[start:end] if same else [max(doubts[start:end], default=0)] * (last - first)
    small = small_words(language)
    scored = list(zip(words, scores, strict=True))
    telling = [(w, score) for w, score in scored if w[0].lower() not in small and any(map(str.isalnum, w[0]))] or scored
    least = min(SURE, NEAR_THE_TOP * max(score for _, score in telling))
    runs = (list(run) for fails, run in groupby(telling, lambda pair: pair[1] >= least) if fails)
    return [marked(claim, run[0][0].start(), run[-1][0].end(), verdict, max(s for _, s in run)) for run in runs]


def without(claim: str, spans: Sequence[FailingWords], language: Language) -> str:
    """The rest of the claim, with no "and" or "in" left hanging before a gap."""
    starts, ends = [0, *(span.end for span in spans)], [*(span.start for span in spans), len(claim)]
    *pieces, last = (claim[start:end].split() for start, end in zip(starts, ends, strict=True))
    for piece in pieces:
        while piece and piece[-1].lower() in small_words(language):
            piece.pop()
    return " ".join(chain(*pieces, last)).replace(" .", ".")
