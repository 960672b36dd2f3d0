"""The result of a review: a scan's shape, with where each sentence stands."""

from collections import Counter
from dataclasses import dataclass, field
from enum import StrEnum

from factcheck.results import Scan, ScannedSentence, Verdict


class Status(StrEnum):
    SUPPORTED = "supported"
    CONTRADICTED = "contradicted"
    UNBACKED = "unbacked"
    UNCHECKED = "unchecked"


_STATUSES = {
    Verdict.SUPPORTED: Status.SUPPORTED,
    Verdict.REFUTED: Status.CONTRADICTED,
    Verdict.CONFLICTING: Status.CONTRADICTED,
    Verdict.NOT_ENOUGH_EVIDENCE: Status.UNBACKED,
    None: Status.UNCHECKED,
}


@dataclass(frozen=True, kw_only=True)
class ReviewedSentence(ScannedSentence):
    line: int
    gap: str  # the draft between the sentence before and this one
    skipped: str | None  # why it was left unchecked: heading, question, aside, courtesy, advice or opinion
    read_as: str | None  # the claim that was checked, where its place in the draft makes that differ from `text`
    fingerprint: str  # of all that its verdict depends on
    status: Status = Status.UNCHECKED  # follows from the verdict

    def __post_init__(self) -> None:
        object.__setattr__(self, "status", _STATUSES[self.verdict])


@dataclass(frozen=True, kw_only=True)
class Review(Scan):
    sentences: tuple[ReviewedSentence, ...]
    counts: dict[str, int] = field(init=False)

    def __post_init__(self) -> None:
        counts = Counter(sentence.status for sentence in self.sentences)
        object.__setattr__(self, "counts", {status.value: counts[status] for status in Status})

    @property
    def problems(self) -> list[ReviewedSentence]:
        return [s for s in self.sentences if s.status in (Status.CONTRADICTED, Status.UNBACKED)]
