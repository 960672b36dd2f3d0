"""Sources and the sentences read from them, as a result cites them."""

from collections.abc import Iterator, Sequence

from factcheck.pipeline import bags
from factcheck.pipeline.shelf import Indexed
from factcheck.results import Evidence, Probabilities, SourceVerdict, to_probabilities
from factcheck.text.content import Sentence
from factcheck.text.document import Document
from factcheck.verification.verdicts import NOTHING_TO_READ, verdict_of


def source_verdict(number: int, kept: Indexed, probabilities: Probabilities | None) -> SourceVerdict:
    document, probabilities = kept.document, probabilities or to_probabilities(NOTHING_TO_READ)
    return SourceVerdict(
        name=document.source.name or f"Source {number + 1}",
        url=document.source.url,
        date=document.date,
        language=document.language,
        verdict=verdict_of(probabilities),
        probabilities=probabilities,
    )


def evidence(found: bags.Found, attention: Sequence[float]) -> Iterator[Evidence]:
    document = found.kept.document
    for candidate, weight in zip(found.candidates, attention, strict=True):
        sentence = document.sentences[candidate.position]
        yield Evidence(
            **sentence.placed(),
            source=found.source,
            retrieval=candidate.scores,
            attention=weight,
            heading=bags.heading_of(sentence, document),
            cells=_cells(sentence, document) if sentence.kind == "row" else None,
        )


def _cells(sentence: Sentence, document: Document) -> tuple[tuple[str, str], ...] | None:
    for table in document.tables:
        for row in table.rows if table.start <= sentence.start < table.end else ():
            if any(cell.text and sentence.start <= cell.start < sentence.end for cell in row):
                return tuple(zip(table.columns, (cell.text for cell in row), strict=True))
    return None
