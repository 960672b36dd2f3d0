"""From claims and their indexed sources to verdicts: find the sources that bear on each, read them, and decide."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from typing import TypeVar

from factcheck.languages.models import serving
from factcheck.options import Language, Reader
from factcheck.pipeline import bags
from factcheck.pipeline.citing import evidence, source_verdict
from factcheck.pipeline.explaining import Read, calculations, explained, with_quotes
from factcheck.pipeline.figuring import Worked, work_out
from factcheck.pipeline.inputs import Method, Selection
from factcheck.pipeline.models import Models
from factcheck.pipeline.shelf import Indexed
from factcheck.results import Evidence, ScannedSentence, Verdict, Verification, to_probabilities
from factcheck.retrieval.retrievers import score
from factcheck.text.context import Context
from factcheck.text.table import write_row
from factcheck.verification.cascade import narrowed
from factcheck.verification.joint import SHUT
from factcheck.verification.reader import Bag, Reading
from factcheck.verification.verdicts import FIRM, Decision, combine, leaning, verdict_of

POOLED_SOURCES = 4
POOLED_WEIGHT = 0.25  # the share of its source's top weight that a sentence needs to be read with other sources'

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


def in_groups(items: Sequence[tuple[K, T]], run: Callable[[K, list[T]], Sequence[U]]) -> list[U]:
    """Run the items of each key together, so that a GPU can batch across claims. Results keep the items' order."""
    groups = defaultdict(list)
    for key, item in items:
        groups[key].append(item)
    results = {key: iter(run(key, group)) for key, group in groups.items()}
    return [next(results[key]) for key, _ in items]


def judge(models: Models, results: Sequence[F], cases: Sequence[Case]) -> list[F]:
    """Each result with the verdict of its case. One with no source stays as it is."""
    planned = [_plan(models, case) if case.shelf else [] for case in cases]
    pairs = [(case, one) for case, row in zip(cases, planned, strict=True) for one in row]
    readings = iter(_read(models, [(_reader(c, [one]), one.bag) for c, one in pairs if not one.worked.probabilities]))
    judged = []
    for result, case, row in zip(results, cases, planned, strict=True):
        if case.shelf:
            read = [replace(one, reading=_settled(one) if one.worked.probabilities else next(readings)) for one in row]
            result = _decided(models, result, case, read)
        if case.stance:
            result = with_stances(models, result, case.around.resolve(case.claim), case.method.reader)
        judged.append(result)
    return judged


def with_stances(models: Models, result: F, claim: str, reader: Reader) -> F:
    """What the quick reader, or the paper's, makes of each sentence alone."""
    readers = [(_small(reader), serving(result.language, source.language)) for source in result.sources]
    alone = [(readers[e.source], Bag(claim, (_alone(e),))) for e in result.evidence]
    stances = (to_probabilities(reading.probabilities) for reading in _read(models, alone))
    return replace(result, evidence=tuple(replace(e, stance=next(stances)) for e in result.evidence))


def _alone(sentence: Evidence) -> str:
    text = write_row(*zip(*sentence.cells, strict=True)) if sentence.cells else sentence.text
    return bags.under(sentence.heading, bags.under(sentence.speaker, text))


def _small(reader: Reader) -> Reader:
    return Reader.QUICK if reader is Reader.JOINT else reader


def _reader(case: Case, read: Sequence[Read]) -> tuple[Reader, Language]:
    return case.method.reader, reduce(serving, (one.found.kept.document.language for one in read), case.around.language)


def _read(models: Models, asked: Sequence[tuple[tuple[Reader, Language], Bag]]) -> list[Reading]:
    return in_groups(asked, lambda reader, group: models.reader(*reader)[0].read(group))


def _plan(models: Models, case: Case) -> list[Read]:
    """Each source that bears on the claim, with whatever figures it needs worked out."""
    query, method, planned = bags.ask(case.claim, case.around), case.method, []
    for found in bags.find(query, case.shelf, method.retriever, method.k, case.selected):
        document = found.kept.document

        def read(pairs: Sequence[tuple[str, Sequence[str]]], source: Language = document.language) -> list[list[float]]:
            reader, _ = models.reader(_small(method.reader), serving(query.language, source))
            return [
                reading.probabilities for reading in reader.read([Bag(claim, tuple(said)) for claim, said in pairs])
            ]

        worked = work_out(query.claim, query.language, document, found.positions, read) or Worked({})
        if added := sorted(worked.statements.keys() - set(found.positions)):
            if case.selected is None:
                found = found.with_more(score(query, found.kept.index, method.retriever, added))
            else:  # it leans on a sentence that the user has switched off
                worked = Worked({})
        planned.append(Read(found, bags.bag(query, found, worked.statements), worked))
    return planned


def _settled(one: Read) -> Reading:
    """Arithmetic needs each of its inputs, and nothing else, so they share the weight."""
    inputs = one.worked.statements
    return Reading(list(one.worked.probabilities or ()), [(i in inputs) / len(inputs) for i in one.found.positions])


def _decided(models: Models, result: F, case: Case, read: list[Read]) -> F:
    reader, language = _reader(case, read)
    versions = {models.reader(*_reader(case, some))[1] for some in [[one] for one in read] or [read]}
    read, quotes, misquoted = with_quotes(case.claim, case.around.language, read)
    own = {one.found.source: to_probabilities(one.reading.probabilities) for one in read}
    decision = combine(own, list(own))
    if decision.verdict is Verdict.NOT_ENOUGH_EVIDENCE and not misquoted:
        decision, read = _together(models, case, read) or (decision, read)

    def backs(claim: str, bag: Bag) -> bool:
        return _read(models, [((_small(reader), language), replace(bag, claim=claim))])[0].probabilities[0] >= FIRM

    spans, partly = explained(case.claim, case.around, decision, read, misquoted, backs)
    return replace(
        result,
        **decision._asdict(),
        leaning=leaning(decision.verdict, decision.probabilities),
        partly=partly,
        spans=spans,
        quotes=quotes,
        calculations=calculations(decision, read),
        sources=tuple(source_verdict(number, kept, own.get(number)) for number, kept in enumerate(case.shelf)),
        evidence=tuple(
            row
            for one in sorted(read, key=lambda one: one.found.source)
            for row in evidence(one.found, one.reading.attention)
        ),
        models={"reader": ", ".join(sorted(versions)), **result.models},
    )


def _together(models: Models, case: Case, read: list[Read]) -> tuple[Decision, list[Read]] | None:
    """Sources that each back a part of a claim are read as one. Each keeps its verdict, with the new weights."""
    near = [one for one in read[:POOLED_SOURCES] if not one.bag.distance and not one.worked.probabilities]
    if len(near) < 2 or any(verdict_of(to_probabilities(one.reading.probabilities)) is Verdict.REFUTED for one in near):
        return None
    parts = [narrowed(one.bag, one.reading.attention, POOLED_WEIGHT).sentences for one in near]
    (reading,) = _read(models, [(_reader(case, near), Bag(near[0].bag.claim, sum(parts, ())))])
    if reading.probabilities[0] < FIRM:
        return None
    weights, shares, moved = iter(reading.attention), {}, []
    for one, part in zip(near, parts, strict=True):
        by_text = {sentence: next(weights) for sentence in part}
        attention = [by_text.get(sentence, 0.0) for sentence in one.bag.sentences]
        shares[one.found.source] = total = sum(attention)
        moved.append(replace(one, reading=one.reading._replace(attention=[weight / total for weight in attention])))
    deciding = [n for n in sorted(shares, key=lambda n: -shares[n]) if shares[n] >= SHUT * max(shares.values())]
    decision = Decision(Verdict.SUPPORTED, to_probabilities(reading.probabilities), tuple(deciding))
    return decision, moved + [one for one in read if one.found.source not in shares]
