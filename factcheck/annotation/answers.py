"""What one person said about one item. The fields have the names that they have in an export."""

import unicodedata
from collections.abc import Sequence
from typing import Any, Literal, Self, get_args

from pydantic import BaseModel, NonNegativeInt, StrictBool, StrictInt, model_validator

from factcheck.results import Verdict

Question = Literal["verdict", "evidence", "spans", "worthy"]
Fault = Literal["refuted", "not_enough_evidence"]
QUESTIONS: tuple[Question, ...] = get_args(Question)


class Fields(BaseModel, frozen=True):
    @model_validator(mode="before")
    @classmethod
    def _null_is_not_given(cls, fields: Any) -> Any:
        return {k: v for k, v in fields.items() if v is not None} if isinstance(fields, dict) else fields


class Mark(Fields, frozen=True):
    source: StrictInt
    start: StrictInt
    end: StrictInt


class MarkedWords(Fields, frozen=True):
    start: StrictInt
    end: StrictInt
    verdict: Fault


class Judgement(Fields, frozen=True):
    verdict: Verdict | None = None
    evidence: tuple[Mark, ...] = ()
    spans: tuple[MarkedWords, ...] | None = None  # empty if no words fail, and None if they were not judged
    worthy: StrictBool | None = None

    def gives(self, question: Question) -> bool:
        return bool(self.evidence) if question == "evidence" else getattr(self, question) is not None


class Version(Judgement, frozen=True):
    """An answer as it stood at one time."""

    note: str = ""
    suggestion_visible: StrictBool = False
    answered_at: str | None = None
    changed_at: str | None = None  # a note moves this too
    sentence_count: NonNegativeInt | None = None
    blind: Judgement | None = None
    before_settling: Judgement | None = None
    settled: StrictBool = False
    settled_fields: tuple[Question, ...] | None = None

    @property
    def time(self) -> str:
        return self.changed_at or self.answered_at or ""

    @property
    def said(self) -> tuple[Any, ...]:
        return *(getattr(self, question) for question in QUESTIONS), self.note, self.time

    @property
    def own(self) -> Judgement:
        """The last word before seeing anyone else's."""
        return self.before_settling or self

    @property
    def unswayed(self) -> Judgement:
        """The same, but from before the suggestion showed, on each question that was answered by then."""
        if not self.blind:
            return self.own
        return self.own.model_copy(update={q: getattr(self.blind, q) for q in QUESTIONS if self.blind.gives(q)})

    def settles(self, question: Question) -> bool:
        if self.settled_fields is None:  # written by 0.1.0, which settled an answer as a whole
            return self.settled and self.gives(question)
        return question in self.settled_fields


class Answer(Version, frozen=True):
    annotator: str
    history: tuple[Version, ...] = ()  # the oldest first

    @property
    def blank(self) -> bool:
        return not (self.time or self.note or any(map(self.gives, QUESTIONS)))

    def updated(self, other: Self) -> Self:
        """The newer of two answers by one person, with all that came before as its history. `other` wins a tie."""
        old, new = sorted((self, other), key=lambda answer: answer.time)
        earlier = {version.said: version for version in (*old.history, *new.history, Version(**dict(old)))}
        earlier.pop(new.said, None)
        history = tuple(sorted(earlier.values(), key=lambda version: version.time))
        return new.model_copy(update={"annotator": self.annotator, "history": history})


def person(name: str) -> str:
    """The same for every way of typing one name."""
    return unicodedata.normalize("NFC", " ".join(name.split())).lower()


class Item(Fields, frozen=True):
    claim: str
    answers: Sequence[Answer]


def one_answer_each(items: Sequence[Item]) -> list[Item]:
    """Each person's newest answer to each item, under the first spelling of their name."""
    spellings: dict[str, str] = {}
    found = []
    for item in items:
        newest: dict[str, Answer] = {}
        for answer in item.answers:
            if not answer.blank:
                name = spellings.setdefault(person(answer.annotator), answer.annotator)
                named = answer.model_copy(update={"annotator": name})
                newest[name] = newest[name].updated(named) if name in newest else named
        found.append(Item(claim=item.claim, answers=[newest[name] for name in sorted(newest, key=person)]))
    return found
