"""Carry a verdict from the words that were checked to another wording of the same claim."""

import re
from collections.abc import Callable
from dataclasses import fields, replace
from difflib import SequenceMatcher
from typing import TypeVar

from factcheck.results import FailingWords, Finding, ScannedSentence
from factcheck.text.content import Span

S = TypeVar("S", bound=ScannedSentence)

_WORD = re.compile(r"[$€£]?[^\W_]+(?:[.,'’][^\W_]+)*%?|[\"“”«»]")
_VERDICT_FIELDS = [field.name for field in fields(Finding) if field.name not in ("language", "worthiness")]


def carry(finding: Finding, checked: str, sentence: S) -> S:
    """`sentence` with the verdict that `finding` has on the words `checked`, and with the marks on its own words."""
    sentence = replace(sentence, **{name: getattr(finding, name) for name in _VERDICT_FIELDS})
    text = sentence.text
    if checked == text:
        return sentence
    move = _mover(checked, text)

    def marked(span: FailingWords, place: Span) -> FailingWords:
        return replace(span, start=place[0], end=place[1], text=text[place[0] : place[1]])

    spans: list[FailingWords] = []
    for span in finding.spans:
        if (place := move(span.start, span.end)) and not (spans and place[0] < spans[-1].end):
            spans.append(marked(span, place))
    if finding.spans and not spans:  # what fails is borrowed, such as a list's lead-in: the sentence does not fit there
        spans = [marked(replace(finding.spans[0], instead=None), move(0, len(checked)) or (0, len(text)))]
    quotes = [replace(q, start=place[0], end=place[1]) for q in finding.quotes if (place := move(q.start, q.end))]
    return replace(sentence, spans=tuple(spans), quotes=tuple(quotes))


def _mover(old: str, new: str) -> Callable[[int, int], Span | None]:
    """From a stretch of `old` to the words of `new` that match it or stand in its place."""
    # From the end, as borrowed words come first, and may repeat the sentence's own.
    before, after = list(_WORD.finditer(old))[::-1], list(_WORD.finditer(new))[::-1]
    matcher = SequenceMatcher(None, [w[0].lower() for w in before], [w[0].lower() for w in after], autojunk=False)
    pairs: list[tuple[re.Match[str], re.Match[str]]] = []
    for change, i, i_end, j, j_end in matcher.get_opcodes():
        if change == "equal":
            pairs += zip(before[i:i_end], after[j:j_end], strict=True)
        elif change == "replace":
            pairs += [(word, after[j]) for word in before[i:i_end]]

    def move(start: int, end: int) -> Span | None:
        words = [own for word, own in pairs if word.start() < end and start < word.end()]
        return (words[-1].start(), words[0].end()) if words else None

    return move
