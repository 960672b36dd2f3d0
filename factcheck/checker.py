"""FactChecker: the one place where text, retrieval, verification and worthiness meet."""

import gc
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self, TypeVar

from factcheck.context import Context, write_context
from factcheck.errors import InputError
from factcheck.inputs import Method, Sources, as_claim, as_source, as_sources, as_text
from factcheck.models import Models
from factcheck.options import MAX_K, MAX_SCAN_SENTENCES, Ensemble, Genre, Language, Reader
from factcheck.results import (
    Evidence,
    Scan,
    ScannedSentence,
    SourceVerdict,
    Verification,
    to_probabilities,
)
from factcheck.retrieval.retrievers import Candidate, Query, retrieve, score
from factcheck.shelf import Indexed, attributed, indexed, source_language
from factcheck.text.document import Document, read_document
from factcheck.text.language import detect
from factcheck.text.source import Sentence, Source
from factcheck.verification.reader import Bag, Reading
from factcheck.verification.verdicts import NOTHING_TO_READ, combine, likeliest
from factcheck.worthiness.ensemble import Passage

F = TypeVar("F", Verification, ScannedSentence)
Selection = Iterable[Sequence[int]]

SCORE_CHUNK = 2_000  # bounds the memory of a long scan


@dataclass(frozen=True)
class _Job:
    """One claim against one source."""

    bag: Bag
    reader_language: Language
    document: Document
    candidates: list[Candidate]


class FactChecker:
    """Safe to share between threads. It keeps nothing of its callers' but a bounded cache of sources."""

    def __init__(self, models: Models) -> None:
        self.models = models

    @classmethod
    def load(cls, *checkpoints: str | Path) -> Self:
        """The shipped models, with any of your own, by path or Hub name, in their place. They load on first use."""
        return cls(Models(checkpoints))

    def preload(self, languages: Iterable[str] = (Language.EN,), everything: bool = False) -> Self:
        """Download and load the default models now, or with `everything` each reader and ensemble."""
        for language in languages:
            self.models.preload(Language(language), everything=everything)
        gc.freeze()  # the libraries' objects live for good, and walking them would stall a request now and then
        return self

    def verify(
        self,
        claim: str,
        sources: Sources = (),
        *,
        language: str | None = None,
        genre: str | None = None,
        context: str | None = None,
        retriever: str | None = "hybrid",
        reader: str | None = "joint",
        k: int | None = None,
        ensemble: str | None = None,
        stance: bool = False,
        selected: Selection | None = None,
    ) -> Verification:
        """Check a claim. A `str` source is always text. `selected` (source, start, end) replaces retrieval."""
        claim, texts, method = as_claim(claim), as_sources(sources), Method.parse(retriever, reader, k)
        spoken = Language(language) if language else _claim_language(claim, texts)
        shelf = _shelve(texts, spoken, trusted=bool(language))
        around = Context.parse(as_text(context or "", "The context"), spoken)
        scorer, version = self.models.scorer(Ensemble(ensemble) if ensemble else None, spoken)
        kind = Genre(genre) if genre else read_document(Source(claim), language=spoken).genre
        (worthiness,) = scorer.score([Passage(claim, *around.before)], kind)
        result = Verification(claim=claim, language=spoken, worthiness=worthiness, models={"ensemble": version})
        return self._judge([(result, around)], shelf, method, stance, selected)[0]

    def scan(
        self,
        text: str | Source,
        sources: Sources = (),
        *,
        language: str | None = None,
        genre: str | None = None,
        retriever: str | None = "hybrid",
        reader: str | None = "joint",
        k: int | None = None,
        ensemble: str | None = None,
        stance: bool = False,
        threshold: float | None = None,
    ) -> Scan:
        """Score every sentence. With sources, those worth checking get verdicts too."""
        texts, method = as_sources(sources), Method.parse(retriever, reader, k)
        if threshold is not None and not (isinstance(threshold, int | float) and 0 <= threshold <= 1):
            raise InputError(f"The threshold is {threshold!r}. Give a number from 0 to 1.")
        document = self.read_for_scan(text, language=language, genre=genre)
        shelf = _shelve(texts, document.language, trusted=bool(language))
        starts = range(0, len(document.sentences), SCORE_CHUNK)
        scored = [s for start in starts for s in self.score(document, start, start + SCORE_CHUNK, ensemble=ensemble)]
        scan = Scan(language=document.language, genre=document.genre, sentences=tuple(scored))
        scan = scan if threshold is None else scan.at(threshold)
        worthy = {i: s for i, s in enumerate(scan.sentences) if shelf and s.worthiness.worthy}
        judged = self._judge_scanned(document, worthy, shelf, method, stance)
        return replace(scan, sentences=tuple(judged.get(i, s) for i, s in enumerate(scan.sentences)))

    # The steps of `scan` and `verify`, for callers that show results as they come.

    def read(self, text: str | Source, *, language: str | None = None, genre: str | None = None) -> Document:
        """A text's sentences. No model runs."""
        source = as_source(text)
        spoken = Language(language) if language else detect(source.text)
        return indexed(source, spoken, Genre(genre) if genre else None).document

    def read_for_scan(self, text: str | Source, *, language: str | None = None, genre: str | None = None) -> Document:
        """The same, within a scan's limits."""
        spoken, kind = Language(language) if language else None, Genre(genre) if genre else None
        document = read_document(as_source(text), language=spoken, genre=kind, most=MAX_SCAN_SENTENCES + 1)
        if not any(any(map(str.isalnum, sentence.text)) for sentence in document.sentences):
            raise InputError("There is no text to scan. Paste a document, tweets or a debate.")
        if len(document.sentences) > MAX_SCAN_SENTENCES:
            raise InputError(f"The text is past a scan's limit of {MAX_SCAN_SENTENCES:,} sentences. Scan it in parts.")
        return document

    def score(
        self, document: Document, start: int = 0, stop: int | None = None, *, ensemble: str | None = None
    ) -> list[ScannedSentence]:
        scorer, version = self.models.scorer(Ensemble(ensemble) if ensemble else None, document.language)
        sentences = document.sentences[start:stop]
        passages = [
            Passage(sentence.text, *(earlier.text for earlier in reversed(_before(document, position))))
            for position, sentence in enumerate(sentences, start)
        ]
        scores = scorer.score(passages, document.genre) if passages else []
        return [
            ScannedSentence(**vars(s), language=document.language, worthiness=worthiness, models={"ensemble": version})
            for s, worthiness in zip(sentences, scores, strict=True)
        ]

    def context(self, document: Document, index: int) -> str:
        """The speaker of a scanned sentence and the sentences before it, as `verify` takes them."""
        return write_context(_before(document, index), document.sentences[index].speaker)

    def verify_scanned(
        self,
        document: Document,
        scanned: Mapping[int, ScannedSentence],
        sources: Sources,
        *,
        retriever: str | None = "hybrid",
        reader: str | None = "joint",
        k: int | None = None,
        stance: bool = False,
        language: str | None = None,
    ) -> dict[int, ScannedSentence]:
        """`scanned`, by place in the document, with verdicts. `language` is what the user gave, if anything."""
        shelf = _shelve(as_sources(sources), document.language, trusted=bool(language))
        return self._judge_scanned(document, scanned, shelf, Method.parse(retriever, reader, k), stance)

    def with_stances(self, result: F, context: str | None = None, reader: str | None = "joint") -> F:
        """Add what the reader makes of each sentence alone."""
        claim = Context.parse(context, result.language).resolve(_claim_of(result))
        return self._with_stances(result, claim, Reader(reader or Reader.JOINT))

    def explain(self, text: str, *, language: str, ensemble: str | None = None) -> dict[str, list[tuple[str, float]]]:
        """The words and categories that moved the TF-IDF and lexicon members, with their effects on those scores."""
        scorer, _ = self.models.scorer(Ensemble(ensemble) if ensemble else None, Language(language))
        return scorer.explain(as_text(text, "The text"))

    def _judge_scanned(
        self,
        document: Document,
        scanned: Mapping[int, ScannedSentence],
        shelf: Sequence[Indexed],
        method: Method,
        stance: bool,
    ) -> dict[int, ScannedSentence]:
        claims = [(s, Context.parse(self.context(document, i), s.language)) for i, s in scanned.items()]
        return dict(zip(scanned, self._judge(claims, shelf, method, stance), strict=True))

    def _judge(
        self,
        claims: Sequence[tuple[F, Context]],
        shelf: Sequence[Indexed],
        method: Method,
        stance: bool,
        selected: Selection | None = None,
    ) -> list[F]:
        if not shelf:
            return [result for result, _ in claims]
        chosen = _positions(selected, shelf) if selected is not None else [None] * len(shelf)
        jobs = [
            [_prepare(_claim_of(result), around, kept, method, own) for kept, own in zip(shelf, chosen, strict=True)]
            for result, around in claims
        ]
        readings = iter(self._read(method.reader, [(job.bag, job.reader_language) for row in jobs for job in row]))
        results = []
        for (result, _), row in zip(claims, jobs, strict=True):
            versions = sorted({self.models.reader(method.reader, job.reader_language)[1] for job in row})
            judged = _with_verdict(result, row, [next(readings) for _ in row], ", ".join(versions))
            results.append(self._with_stances(judged, row[0].bag.claim, method.reader) if stance else judged)
        return results

    def _read(self, reader: Reader, bags: Sequence[tuple[Bag, Language]]) -> list[Reading]:
        """Each language's bags go to its reader together, so that a GPU can batch across claims."""
        readings = [Reading(list(NOTHING_TO_READ), [])] * len(bags)
        places = defaultdict(list)
        for place, (bag, language) in enumerate(bags):
            if bag.sentences:
                places[language].append(place)
        for language, group in places.items():
            read = self.models.reader(reader, language)[0].read([bags[place][0] for place in group])
            for place, reading in zip(group, read, strict=True):
                readings[place] = reading
        return readings

    def _with_stances(self, result: F, claim: str, reader: Reader) -> F:
        languages = [_reader_language(result.language, source.language) for source in result.sources]
        alone = [(Bag(claim, (attributed(e.text, e.speaker),)), languages[e.source]) for e in result.evidence]
        stances = (to_probabilities(reading.probabilities) for reading in self._read(reader, alone))
        return replace(result, evidence=tuple(replace(e, stance=next(stances)) for e in result.evidence))


def _claim_of(result: Verification | ScannedSentence) -> str:
    return result.text if isinstance(result, ScannedSentence) else result.claim


def _claim_language(claim: str, sources: Sequence[Source]) -> Language:
    """A claim of names and numbers alone is taken to be in its first source's language."""
    return detect(claim, source_language(sources[0], Language.EN, trusted=True) if sources else Language.EN)


def _reader_language(claim: Language, source: Language) -> Language:
    """The Spanish reader is multilingual, so it takes mixed pairs too."""
    return Language.ES if Language.ES in (claim, source) else Language.EN


def _shelve(sources: Sequence[Source], claim: Language, *, trusted: bool) -> list[Indexed]:
    return [indexed(source, source_language(source, claim, trusted=trusted), None) for source in sources]


def _before(document: Document, index: int) -> tuple[Sentence, ...]:
    """The two sentences before one. Tweets stand alone."""
    return () if document.genre is Genre.TWEETS else document.sentences[max(index - 2, 0) : index]


def _positions(selected: Selection, shelf: Sequence[Indexed]) -> list[list[int] | None]:
    places = {(n, s.start, s.end): i for n, kept in enumerate(shelf) for i, s in enumerate(kept.document.sentences)}
    chosen: list[set[int]] = [set() for _ in shelf]
    for span in map(tuple, selected):
        if span not in places:
            raise InputError(f"{span} is not the (source, start, end) of a sentence in these sources.")
        chosen[span[0]].add(places[span])
    if max(map(len, chosen)) > MAX_K:
        raise InputError(f"At most {MAX_K} sentences of one source can be read together. Switch one off first.")
    return [sorted(positions) for positions in chosen]


def _prepare(claim: str, around: Context, kept: Indexed, method: Method, positions: list[int] | None) -> _Job:
    query = Query(around.resolve(claim), around.language, around.hint(claim))
    if positions is None:
        candidates = retrieve(query, kept.index, method.retriever, method.k)
    else:
        candidates = score(query, kept.index, method.retriever, positions)
    bag = Bag(query.claim, tuple(kept.index.sentences[candidate.position] for candidate in candidates))
    return _Job(bag, _reader_language(around.language, kept.document.language), kept.document, candidates)


def _with_verdict(result: F, jobs: Sequence[_Job], readings: Sequence[Reading], version: str) -> F:
    sources, evidence = [], []
    for number, (job, reading) in enumerate(zip(jobs, readings, strict=True)):
        source, probabilities = job.document.source, to_probabilities(reading.probabilities)
        sources.append(
            SourceVerdict(
                name=source.name or f"Source {number + 1}",
                url=source.url,
                language=job.document.language,
                verdict=likeliest(probabilities),
                probabilities=probabilities,
            )
        )
        evidence += [
            Evidence(**vars(job.document.sentences[c.position]), source=number, retrieval=c.scores, attention=weight)
            for c, weight in zip(job.candidates, reading.attention, strict=True)
        ]
    verdict, probabilities = combine(sources)
    return replace(
        result,
        verdict=verdict,
        probabilities=probabilities,
        sources=tuple(sources),
        evidence=tuple(evidence),
        models={"reader": version, **result.models},
    )
