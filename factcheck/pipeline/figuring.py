"""Where figures meet the reader: code compares the numbers, and the model matches the words around them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from factcheck.figures.claims import Claim
from factcheck.figures.notation import Notation, notation_of
from factcheck.figures.prose import Passage, read_passages
from factcheck.figures.restating import is_undated, restate_dates, restate_figures, rewritten
from factcheck.options import Language
from factcheck.text.content import Span
from factcheck.text.document import Document

Read = Callable[[Sequence[tuple[str, Sequence[str]]]], list[list[float]]]

# A sum has no probability of its own. These leave room for a figure that was taken from the wrong place.
REFUTED, UNDECIDED = (0.02, 0.95, 0.03), (0.05, 0.05, 0.9)
CONFIRMED = 0.7  # how sure the reader must be that the words match


@dataclass(frozen=True)
class Worked:
    statements: Mapping[int, str]  # by a sentence's position: what the reader reads in its place
    probabilities: tuple[float, float, float] | None = None  # set when the reader is not to be asked
    calculations: tuple[tuple[str, tuple[Span, ...]], ...] = ()  # each line, and its inputs in the source's text
    wrong: tuple[tuple[Span, str], ...] = ()  # a stretch of the claim, and what the source gives instead


def work_out(claim: str, language: Language, document: Document, positions: Sequence[int], read: Read) -> Worked | None:
    """None if the claim needs nothing worked out from this source. `positions` are the retrieved sentences'."""
    notation = notation_of(document.source.text, document.language)
    asked = Claim(claim, notation_of(claim, language, notation if language is document.language else None))
    if not (asked.needs_work or asked.dates):
        return None
    return _restated(asked, document, read_passages(asked, document, positions, notation), notation, read)


def _restated(
    claim: Claim, document: Document, passages: list[Passage], notation: Notation, read: Read
) -> Worked | None:
    changes = list(restate_figures(claim, passages, notation))
    if claim.dates and document.date:
        changes += restate_dates(claim, [passage for passage in passages if passage.share], notation, document.date)
    elif is_undated(claim, passages, notation):
        best = max(passages, key=lambda passage: passage.share)
        return Worked({best.position: best.sentence.text}, UNDECIDED)
    if not changes:
        return None
    lines = tuple((change.line, (change.passage.place(*change.span),)) for change in changes if change.line)
    worked = Worked(rewritten(changes), None, lines)
    if wrong := [(change, change.contradicted) for change in changes if change.contradicted]:
        # If the source would back the claim had it given the claim's figure, then that figure is what is wrong.
        as_if = rewritten([replace(c, words=claim.said(c.contradicted)) if c.contradicted else c for c in changes])
        bag = [as_if.get(p.position, p.sentence.text) for p in passages if p.share or p.position in as_if]
        if read([(claim.text, [*filter(None, [document.title]), *bag])])[0][0] >= CONFIRMED:
            marks = tuple(((figure.start, figure.end), change.words) for change, figure in wrong)
            return replace(worked, probabilities=REFUTED, wrong=marks)
    return worked
