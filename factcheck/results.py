"""Frozen results, and their JSON."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any, Literal, Self

from factcheck.options import Choice, Ensemble, Genre, Language, as_threshold
from factcheck.text.content import Content


class Verdict(Choice):
    SUPPORTED = "supported"
    REFUTED = "refuted"
    NOT_ENOUGH_EVIDENCE = "not_enough_evidence"
    CONFLICTING = "conflicting"


# The verdicts that a reader gives, in the order of its outputs.
LABELS = (Verdict.SUPPORTED, Verdict.REFUTED, Verdict.NOT_ENOUGH_EVIDENCE)

Probabilities = dict[str, float]


def to_probabilities(values: Sequence[float]) -> Probabilities:
    return {label.value: value for label, value in zip(LABELS, values, strict=True)}


@dataclass(frozen=True, kw_only=True)
class Result:
    def to_dict(self) -> dict[str, Any]:
        """Plain JSON values: what the command line and the HTTP endpoints give."""
        return json.loads(self.to_json())

    def to_json(self) -> str:
        return json.dumps(asdict(self), ensure_ascii=False)


@dataclass(frozen=True, kw_only=True)
class Evidence(Result):
    """A sentence that was read. Offsets count code points in its source's text."""

    source: int
    start: int
    end: int
    text: str
    location: str | None
    speaker: str | None
    retrieval: dict[str, float]  # "score", and the scores that it is made of
    attention: float  # sums to 1 within a source
    stance: Probabilities | None = None
    heading: str | None = None  # what it stands under, and was read with
    cells: tuple[tuple[str, str], ...] | None = None  # for a table's row: each column's header, and its value


@dataclass(frozen=True, kw_only=True)
class Place(Result):
    """A stretch of a source's text."""

    source: int
    start: int
    end: int


@dataclass(frozen=True, kw_only=True)
class FailingWords(Result):
    """Words that the sources contradict or do not back. Offsets count code points in the claim as given."""

    start: int
    end: int
    text: str
    verdict: Verdict  # refuted, or not_enough_evidence
    score: float
    instead: str | None = None  # the figure or the words that the source has in their place, where that is known


@dataclass(frozen=True, kw_only=True)
class Calculation(Result):
    text: str
    inputs: tuple[Place, ...]


@dataclass(frozen=True, kw_only=True)
class Quote(Result):
    """Words that the claim puts in quotation marks, beside the nearest passage of the sources."""

    start: int
    end: int
    exact: bool  # apart from typography
    found: Place | None  # None if nothing comes near
    speaker: str | None
    difference: tuple[tuple[Literal["both", "claim", "source"], str], ...]  # runs of words, and which text has each


@dataclass(frozen=True, kw_only=True)
class EarlierCheck(Result):
    claim: str
    title: str | None
    rating: str | None
    url: str | None
    publisher: str | None
    date: str | None
    score: float
    same: bool  # the same claim, and not only the same subject


@dataclass(frozen=True, kw_only=True)
class SourceVerdict(Result):
    """A source with no evidence was not read: it has nothing on the claim."""

    name: str
    url: str | None
    date: str | None = None
    language: Language
    verdict: Verdict
    probabilities: Probabilities
    from_library: Content | None = None  # the source itself, if a library gave it: offsets count in its text


@dataclass(frozen=True, kw_only=True)
class Worthiness(Result):
    score: float
    worthy: bool
    threshold: float
    ensemble: Ensemble
    components: dict[str, float]

    def at(self, threshold: float) -> Self:
        return replace(self, threshold=threshold, worthy=self.score >= threshold)


class Reportable(Result):
    def to_html(self, language: str = "en") -> str:
        """A report in one file, with no script. `language` is that of the report's own words."""
        from factcheck.reports.html import report  # Jinja is not needed until now

        return report(self.to_dict(), language=language)


@dataclass(frozen=True, kw_only=True)
class Finding(Reportable):
    """What is known about one claim. With no source, `verdict` and `probabilities` are None."""

    language: Language
    verdict: Verdict | None = None
    probabilities: Probabilities | None = None
    sources: tuple[SourceVerdict, ...] = ()
    evidence: tuple[Evidence, ...] = ()
    deciding: tuple[int, ...] = ()  # the sources that the verdict came from, the firmest first
    leaning: Verdict | None = None  # after a near tie, which is not_enough_evidence: supported or refuted
    partly: bool = False  # not_enough_evidence, with all but the `spans` backed
    spans: tuple[FailingWords, ...] = ()
    calculations: tuple[Calculation, ...] = ()
    quotes: tuple[Quote, ...] = ()
    earlier_checks: tuple[EarlierCheck, ...] = ()
    worthiness: Worthiness
    models: dict[str, str]


@dataclass(frozen=True, kw_only=True)
class Verification(Finding):
    claim: str


@dataclass(frozen=True, kw_only=True)
class ScannedSentence(Finding):
    text: str
    start: int
    end: int
    speaker: str | None
    location: str | None
    rank: int | None = None  # 1 is the most worth checking; repeats of one claim share a rank


@dataclass(frozen=True, kw_only=True)
class Scan(Reportable):
    language: Language
    genre: Genre
    sentences: tuple[ScannedSentence, ...]

    def at(self, threshold: float) -> Self:
        """The same scores under another threshold. No model runs."""
        threshold = as_threshold(threshold)
        moved = (replace(s, worthiness=s.worthiness.at(threshold)) for s in self.sentences)
        return replace(self, sentences=tuple(moved))

    def ranked(self) -> list[list[ScannedSentence]]:
        """The claims worth checking or checked before, best first. Each is its sentences, the best scored first."""
        claims: dict[int, list[ScannedSentence]] = {}
        for sentence in sorted(self.sentences, key=lambda s: (s.rank or 0, -s.worthiness.score)):
            claims.setdefault(sentence.rank or -1 - sentence.start, []).append(sentence)
        return [said for said in claims.values() if said[0].worthiness.worthy or said[0].earlier_checks]
