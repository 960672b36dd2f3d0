"""From a claim and its sources to what a reader is given. Serving and training both come through here."""

import operator
from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

from factcheck.errors import InputError
from factcheck.options import MAX_K, Retriever
from factcheck.pipeline.inputs import Selection
from factcheck.pipeline.shelf import Indexed, as_read
from factcheck.retrieval.bearing import UNRELATED, bearing, worth_reading
from factcheck.retrieval.companions import companions
from factcheck.retrieval.query import Query
from factcheck.retrieval.retrievers import Candidate, retrieve, score
from factcheck.text.clauses import clauses
from factcheck.text.content import Sentence
from factcheck.text.context import Context
from factcheck.text.document import Document
from factcheck.text.raised import spell_powers
from factcheck.verification.reader import Bag

HEADING_CHARS = 120


@dataclass(frozen=True)
class Found:
    """What one source has on a claim."""

    source: int
    kept: Indexed
    candidates: list[Candidate]
    bearing: float

    @property
    def positions(self) -> list[int]:
        return [candidate.position for candidate in self.candidates]

    def with_more(self, candidates: list[Candidate]) -> Self:
        return replace(self, candidates=sorted(self.candidates + candidates, key=lambda candidate: candidate.position))


def ask(claim: str, around: Context) -> Query:
    resolved = spell_powers(around.resolve(claim))
    parts = tuple(resolved[start:end] for start, end in clauses(resolved, around.language))
    return Query(resolved, around.language, around.hint(claim), parts if len(parts) > 1 else ())


def find(
    query: Query,
    shelf: Sequence[Indexed],
    retriever: Retriever = Retriever.HYBRID,
    k: int | None = None,
    selected: Selection | None = None,
) -> list[Found]:
    """The sources that bear on the claim, the nearest first. What the user has selected is read whatever it is."""
    if selected is None:
        numbers = worth_reading(query, [kept.index for kept in shelf])
        retrieved = {n: retrieve(query, shelf[n].index, retriever, k) for n in numbers}
    else:
        chosen = _positions(selected, shelf)
        retrieved = {n: score(query, shelf[n].index, retriever, positions) for n, positions in enumerate(chosen)}
    found = [
        Found(n, shelf[n], candidates, bearing(query, shelf[n].index, [c.position for c in candidates]))
        for n, candidates in retrieved.items()
        if candidates
    ]
    return sorted((one for one in found if selected or one.bearing > UNRELATED), key=lambda one: -one.bearing)


def bag(query: Query, found: Found, restated: Mapping[int, str] = {}) -> Bag:
    """`restated` has sentences, by position, that are to be read in other words."""
    document, index, positions = found.kept.document, found.kept.index, found.positions
    sentences, last = [], None
    for position in positions:
        sentence = document.sentences[position]
        heading = heading_of(sentence, document)
        is_news = heading != last or sentence.kind == "item"
        sentences.append(
            under(
                heading if is_news else None,
                as_read(replace(sentence, written=restated[position]) if position in restated else sentence),
            )
        )
        last = heading
    ties = [(i, positions.index(c)) for i, p in enumerate(positions) for c in companions(p, index) if c in positions]
    return Bag(query.claim, tuple(sentences), tuple(ties), distance=max(-found.bearing, 0))


def heading_of(sentence: Sentence, document: Document) -> str | None:
    """An item or a row means little alone, so with no heading it takes the title."""
    return sentence.heading or (document.title if sentence.kind in ("item", "row") else None)


def under(heading: str | None, text: str) -> str:
    """A line with no stop gets one, or it would run into the next."""
    text = f"{text}." if text[-1:].isalnum() else text
    return f"{heading[-HEADING_CHARS:].rstrip(':. ')}: {text}" if heading else text


def _positions(selected: Selection, shelf: Sequence[Indexed]) -> list[list[int]]:
    """A span picks the sentences that it touches, so a stored one outlives a change in how text is cut."""
    try:
        spans = [tuple(map(operator.index, (source, start, end))) for source, start, end in selected]
    except (TypeError, ValueError) as error:
        raise InputError("`selected` must be a list of (source, start, end), such as [(0, 0, 28)].") from error
    chosen: list[set[int]] = [set() for _ in shelf]
    for source, start, end in dict.fromkeys(spans):
        sentences = shelf[source].document.sentences if 0 <= source < len(shelf) else ()
        first, last = (
            bisect_right(sentences, start, key=lambda s: s.end),
            bisect_left(sentences, end, key=lambda s: s.start),
        )
        if first >= last or (start > sentences[first].start and _is_inside_a_word(shelf[source].document, start)):
            raise InputError(f"{source, start, end} is not the (source, start, end) of a sentence in these sources.")
        chosen[source].update(range(first, last))
    if max(map(len, chosen)) > MAX_K:
        raise InputError(f"At most {MAX_K} sentences of one source can be read together. Switch one off first.")
    return [sorted(positions) for positions in chosen]


def _is_inside_a_word(document: Document, offset: int) -> bool:
    return document.source.text[offset - 1 : offset + 1].isalnum()
