"""Why a claim fails: its quotes beside the sources' words, the words to blame, and whether the rest is backed."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from factcheck.options import Language
from factcheck.pipeline.bags import Found
from factcheck.pipeline.figuring import Worked
from factcheck.results import Calculation, FailingWords, Place, Quote, Verdict
from factcheck.retrieval.index import stems, words
from factcheck.text.clauses import clauses
from factcheck.text.context import Context
from factcheck.verification import quotes, spans
from factcheck.verification.cascade import narrowed
from factcheck.verification.reader import Bag, Reading
from factcheck.verification.verdicts import NOTHING_TO_READ, Decision

MISQUOTED = 0.1  # what is left of a reader's support, when the words in quotation marks are not the source's
SUBSTANTIAL = 5  # content words. With fewer left, and no whole clause, a claim is not partly supported.
BACKING_WEIGHT = 0.1


@dataclass(frozen=True)
class Read:
    """One source, what the reader is given of it, and then what the reader made of that."""

    found: Found
    bag: Bag
    worked: Worked
    reading: Reading = Reading(list(NOTHING_TO_READ), [])  # noqa: RUF009  # it is never changed


def with_quotes(
    claim: str, language: Language, read: list[Read]
) -> tuple[list[Read], tuple[Quote, ...], list[FailingWords]]:
    """No source supports a claim that misquotes. A translation cannot be matched, so it is left to the reader."""
    same = {
        one.found.source: (one.found.kept.document, one.found.positions)
        for one in read
        if one.found.kept.document.language == language
    }
    matched = [quotes.match(claim, span, same) for span in quotes.quoted(claim)] if same else []
    misquoted = [span for _, failing in matched for span in failing]
    return list(map(_unsupported, read)) if misquoted else read, tuple(quote for quote, _ in matched), misquoted


def explained(
    claim: str,
    around: Context,
    decision: Decision,
    read: Sequence[Read],
    misquoted: list[FailingWords],
    backs: Callable[[str, Bag], bool],
) -> tuple[tuple[FailingWords, ...], bool]:
    """The words that fail, and whether the claim is partly supported."""
    if decision.verdict is Verdict.SUPPORTED:
        return (), False
    is_open = decision.verdict is Verdict.NOT_ENOUGH_EVIDENCE
    kind = decision.verdict if is_open else Verdict.REFUTED
    deciding = [one for one in read if one.found.source in decision.deciding]
    one = max(deciding, key=lambda one: one.reading.probabilities[1], default=None)
    if one is None or (is_open and one.bag.distance and not misquoted):
        return (spans.marked(claim, 0, len(claim), kind, decision.probabilities[kind]),), False
    known = _wrong_figures(claim, one) or [replace(span, verdict=kind) for span in misquoted]
    failing = known or spans.failing_words(
        claim, one.bag.claim, one.reading.doubts or _missing(one.bag, around.language), kind, around.language
    )
    if is_open and not misquoted:
        bag = narrowed(one.bag, one.reading.attention, BACKING_WEIGHT)
        for marks in dict.fromkeys(_ways_to_be_partly_right(claim, failing, around.language)):
            if backs(around.resolve(spans.without(claim, marks, around.language)), bag):
                return marks, True
    return tuple(failing), False


def _ways_to_be_partly_right(
    claim: str, failing: list[FailingWords], language: Language
) -> Iterator[tuple[FailingWords, ...]]:
    """Marks that leave enough of the claim to be worth backing: the words that fail, or else their whole clauses."""
    parts = {(a, b): [span for span in failing if span.start < b and a < span.end] for a, b in clauses(claim, language)}
    has_clause = not all(parts.values())
    if has_clause or len(stems(words(spans.without(claim, failing, language)), language)) >= SUBSTANTIAL:
        yield tuple(failing)
    if has_clause:
        yield tuple(spans.marked(claim, *part, held[0].verdict, held[0].score) for part, held in parts.items() if held)


def calculations(decision: Decision, read: Sequence[Read]) -> tuple[Calculation, ...]:
    return tuple(
        Calculation(text=line, inputs=tuple(Place(source=one.found.source, start=a, end=b) for a, b in inputs))
        for one in read
        if one.found.source in decision.deciding
        for line, inputs in one.worked.calculations
    )


def _wrong_figures(claim: str, one: Read) -> list[FailingWords]:
    """They were found in the claim as it was read, where a speaker's name may have moved them."""
    found = []
    for (start, end), instead in one.worked.wrong:
        figure = one.bag.claim[start:end]
        if places := [match.span() for match in re.finditer(re.escape(figure), claim)]:
            nearest = min(places, key=lambda place: abs(place[0] - start))
            found.append(spans.marked(claim, *nearest, Verdict.REFUTED, one.reading.probabilities[1], instead))
    return found


def _unsupported(one: Read) -> Read:
    supported, refuted, _ = one.reading.probabilities
    if refuted > supported:
        return one
    left = [MISQUOTED * supported, MISQUOTED * refuted]
    return replace(one, reading=one.reading._replace(probabilities=[*left, 1 - sum(left)]))


def _missing(bag: Bag, language: Language) -> list[float]:
    """For a reader with no head for it: the words that the sentences do not have."""
    stated = set(stems(words(" ".join(bag.sentences)), language).values())
    return [float(not stated.issuperset(stems(words(word), language).values())) for word in bag.claim.split()]
