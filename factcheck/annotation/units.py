"""What answers are compared on: the item for a verdict or worthiness, sentences for evidence, words for spans."""

import re
from collections import Counter
from collections.abc import Hashable, Sequence

from factcheck.annotation.answers import Fault, Judgement, Mark, MarkedWords, Question

WORD = re.compile(r"\w+")

Units = Counter[tuple[Hashable, ...]]  # each person's label, and how many units have just those labels


def units(question: Question, claim: str, given: Sequence[Judgement], sentence_count: int = 0) -> Units:
    if question == "evidence":
        marked = [tuple(map(bool, marks)) for marks in passages(given)]
        return Counter(marked) + Counter({(False,) * len(given): sentence_count - len(marked)})
    if question == "spans":
        return Counter(tuple(label(word, one.spans or ()) for one in given) for word in WORD.finditer(claim))
    return Counter([tuple(getattr(one, question) for one in given)])


def differ(question: Question, claim: str, given: Sequence[Judgement]) -> bool:
    return any(len(set(labels)) > 1 for labels in units(question, claim, given))


def passages(given: Sequence[Judgement]) -> list[list[list[Mark]]]:
    """Each marked passage, as each person's marks in it. Marks that overlap are one, however the text was cut."""
    found: list[list[list[Mark]]] = []
    reach = (-1, 0)
    marks = [(mark, who) for who, one in enumerate(given) for mark in one.evidence]
    for mark, who in sorted(marks, key=lambda pair: (pair[0].source, pair[0].start)):
        if (mark.source, mark.start) >= reach:
            found.append([[] for _ in given])
        found[-1][who].append(mark)
        reach = max(reach, (mark.source, mark.end))
    return found


def label(word: re.Match[str], spans: Sequence[MarkedWords]) -> Fault | None:
    """The verdict of the span that a word is in, if any."""
    return next((span.verdict for span in spans if span.start < word.end() and word.start() < span.end), None)
