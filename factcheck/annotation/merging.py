"""From everyone's answers to an item, to the one that was agreed or settled."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from factcheck.annotation.answers import QUESTIONS, Item, Judgement, MarkedWords, Question
from factcheck.annotation.units import WORD, differ, label, passages


@dataclass(frozen=True)
class Outcome:
    judgement: Judgement  # on an open question, the part that everyone shares
    disputed: tuple[Question, ...]
    open: tuple[Question, ...]  # disputed, and not settled yet


def merge(item: Item) -> Outcome:
    """A question that somebody left out goes by those who answered it. The latest settlement outranks them all."""
    values: dict[str, Any] = {}
    disputed, still_open = [], []
    for question in QUESTIONS:
        given = [answer.own for answer in item.answers if answer.own.gives(question)]
        camps = [given]
        if question == "spans":
            # Words fail for a verdict, so only those who gave the same one can agree or differ on them.
            verdicts = {values["verdict"]} if values.get("verdict") else {one.verdict for one in given}
            camps = [[one for one in given if one.verdict in (verdict, None)] for verdict in verdicts]
            given = camps[0] if len(camps) == 1 else []
        rulings = [answer for answer in item.answers if answer.settles(question)]
        if any(differ(question, item.claim, camp) for camp in camps):
            disputed.append(question)
            if not rulings:
                still_open.append(question)
        if rulings:
            values[question] = getattr(max(rulings, key=lambda answer: answer.answered_at or ""), question)
        elif given:
            values[question] = _shared(question, item.claim, given)
    return Outcome(Judgement(**values), tuple(disputed), tuple(still_open))


def _shared(question: Question, claim: str, given: Sequence[Judgement]) -> Any:
    if not differ(question, claim, given):
        return getattr(given[0], question)
    if question == "evidence":
        return [mark for marks in passages(given) if all(marks) for mark in marks[0]]
    return _shared_words(claim, given) if question == "spans" else None


def _shared_words(claim: str, given: Sequence[Judgement]) -> list[MarkedWords]:
    spans = []
    for labels, run in groupby(WORD.finditer(claim), lambda word: {label(word, one.spans or ()) for one in given}):
        words = list(run)
        if len(labels) == 1 and (verdict := next(iter(labels))):
            spans.append(MarkedWords(start=words[0].start(), end=words[-1].end(), verdict=verdict))
    return spans


def team_fields(item: Item) -> dict[str, Any]:
    """The answer in a line of the team's export. It holds everyone's too, so that merging loses nothing."""
    outcome = merge(item)
    answer = outcome.judgement.model_dump(mode="json")
    if "spans" in outcome.open:
        answer["spans"] = None  # or training would take the disputed words as sound
    return {
        "annotator": ", ".join(one.annotator for one in item.answers),
        **answer,
        "answered_at": max((one.answered_at for one in item.answers if one.answered_at), default=None),
        "settled": bool(outcome.disputed) and not outcome.open,
        "disputed": list(outcome.open),
        "answers": [one.model_dump(mode="json") for one in item.answers],
    }
