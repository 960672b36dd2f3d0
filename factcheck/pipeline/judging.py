"""From claims and their indexed sources to verdicts: retrieve a bag from each source, read it, and combine."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from factcheck.errors import InputError
from factcheck.languages.models import serving
from factcheck.options import MAX_K, Language, Reader
from factcheck.pipeline.inputs import Method, Selection
from factcheck.pipeline.models import Models
from factcheck.pipeline.shelf import Indexed, attributed
from factcheck.results import Evidence, ScannedSentence, SourceVerdict, Verification, to_probabilities
from factcheck.retrieval.retrievers import Candidate, Query, retrieve, score
from factcheck.text.context import Context
from factcheck.text.document import Document
from factcheck.verification.reader import Bag, Reading
from factcheck.verification.verdicts import NOTHING_TO_READ, combine, likeliest

F = TypeVar("F", Verification, ScannedSentence)
K = TypeVar("K", bound=Hashable)
T = TypeVar("T")
U = TypeVar("U")


@dataclass(frozen=True)
class Case:
    """A claim, and what its verdict is to come from."""

    claim: str
    around: Context
    shelf: Sequence[Indexed]
    method: Method
    stance: bool
    selected: Selection | None = None


@dataclass(frozen=True)
class _Job:
    """One claim against one source."""

    bag: Bag
    reader: tuple[Reader, Language]
    document: Document
    candidates: list[Candidate]


def in_groups(items: Sequence[tuple[K, T]], run: Callable[[K, list[T]], Sequence[U]]) -> list[U]:
    """Run the items of each key together, so that a GPU can batch across claims. Results keep the items' order."""
    groups = defaultdict(list)
    for key, item in items:
        groups[key].append(item)
    results = {key: iter(run(key, group)) for key, group in groups.items()}
    return [next(results[key]) for key, _ in items]


def judge(models: Models, results: Sequence[F], cases: Sequence[Case]) -> list[F]:
    """Each result with the verdict of its case. One with no source stays as it is."""
    jobs = [_jobs(case) for case in cases]
    readings = iter(_read(models, [(job.reader, job.bag) for row in jobs for job in row]))
    judged = []
    for result, case, row in zip(results, cases, jobs, strict=True):
        if row:
            versions = ", ".join(sorted({models.reader(*job.reader)[1] for job in row}))
            result = _with_verdict(result, row, [next(readings) for _ in row], versions)
            result = with_stances(models, result, row[0].bag.claim, case.method.reader) if case.stance else result
        judged.append(result)
    return judged


def with_stances(models: Models, result: F, claim: str, reader: Reader) -> F:
    readers = [(reader, serving(result.language, source.language)) for source in result.sources]
    alone = [(readers[e.source], Bag(claim, (attributed(e.text, e.speaker),))) for e in result.evidence]
    stances = (to_probabilities(reading.probabilities) for reading in _read(models, alone))
    return replace(result, evidence=tuple(replace(e, stance=next(stances)) for e in result.evidence))


def _read(models: Models, bags: Sequence[tuple[tuple[Reader, Language], Bag]]) -> list[Reading]:
    filled = [(reader, bag) for reader, bag in bags if bag.sentences]
    readings = iter(in_groups(filled, lambda reader, group: models.reader(*reader)[0].read(group)))
    return [next(readings) if bag.sentences else Reading(list(NOTHING_TO_READ), []) for _, bag in bags]


def _positions(selected: Selection, shelf: Sequence[Indexed]) -> list[list[int]]:
    places = {(n, s.start, s.end): i for n, kept in enumerate(shelf) for i, s in enumerate(kept.document.sentences)}
    chosen: list[set[int]] = [set() for _ in shelf]
    for span in map(tuple, selected):
        if span not in places:
            raise InputError(f"{span} is not the (source, start, end) of a sentence in these sources.")
        chosen[span[0]].add(places[span])
    if max(map(len, chosen)) > MAX_K:
        raise InputError(f"At most {MAX_K} sentences of one source can be read together. Switch one off first.")
    return [sorted(positions) for positions in chosen]


def _jobs(case: Case) -> list[_Job]:
    claim, around, method = case.claim, case.around, case.method
    query = Query(around.resolve(claim), around.language, around.hint(claim))
    chosen = _positions(case.selected, case.shelf) if case.shelf and case.selected is not None else None
    jobs = []
    for number, kept in enumerate(case.shelf):
        if chosen is None:
            candidates = retrieve(query, kept.index, method.retriever, method.k)
        else:
            candidates = score(query, kept.index, method.retriever, chosen[number])
        bag = Bag(query.claim, tuple(kept.index.sentences[candidate.position] for candidate in candidates))
        reader = method.reader, serving(around.language, kept.document.language)
        jobs.append(_Job(bag, reader, kept.document, candidates))
    return jobs


def _with_verdict(result: F, jobs: Sequence[_Job], readings: Sequence[Reading], version: str) -> F:
    sources, evidence = [], []
    for number, (job, reading) in enumerate(zip(jobs, readings, strict=True)):
        source, probabilities = job.document.source, to_probabilities(reading.probabilities)
        sources.append(
            SourceVerdict(
                name=source.name or f"Source {number + 1}",
                url=source.url,
                date=job.document.date,
                language=job.document.language,
                verdict=likeliest(probabilities),
                probabilities=probabilities,
            )
        )
        evidence += [
            Evidence(**job.document.sentences[c.position].placed(), source=number, retrieval=c.scores, attention=weight)
            for c, weight in zip(job.candidates, reading.attention, strict=True)
        ]
    verdict, probabilities, deciding = combine(sources)
    return replace(
        result,
        verdict=verdict,
        probabilities=probabilities,
        deciding=deciding,
        sources=tuple(sources),
        evidence=tuple(evidence),
        models={"reader": version, **result.models},
    )
