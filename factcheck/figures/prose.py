"""The figures in a source's sentences."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from factcheck.figures.claims import Claim, Places
from factcheck.figures.notation import Notation
from factcheck.figures.quantity import MONEY, Quantity
from factcheck.figures.words import Word
from factcheck.text.content import Sentence, Span
from factcheck.text.document import Document

_NOTE_REACH = 12  # the lines that a note such as "(in thousands)" can stand above a figure


@dataclass(frozen=True)
class Stated:
    quantity: Quantity  # with offsets in its sentence
    counted: str | None  # the stem of the word after it
    is_scaled_above: bool  # by a heading


@dataclass(frozen=True)
class Passage:
    """A retrieved sentence, as it bears on a claim."""

    position: int
    sentence: Sentence
    words: list[Word]
    figures: list[Stated]
    named: Places  # the claim's words that it or its heading has
    share: float  # of the claim's subject, that it has

    def place(self, start: int, end: int) -> Span:
        """Offsets in the source. Pasted captions leave out their timings, so there only the whole can be placed."""
        sentence = self.sentence
        is_slice = len(sentence.text) == sentence.end - sentence.start
        return (sentence.start + start, sentence.start + end) if is_slice else (sentence.start, sentence.end)


def read_passages(claim: Claim, document: Document, positions: Sequence[int], notation: Notation) -> list[Passage]:
    passages = []
    for position in sorted(positions):
        sentence = document.sentences[position]
        if sentence.kind == "row":
            continue
        words = claim.vocabulary.read(sentence.text)
        above = claim.vocabulary.read(f"{document.title or ''}. {sentence.heading or ''}. {sentence.speaker or ''}")
        # A title's date is when it was written, which need not be when a thing happened.
        named = claim.matching(frozenset(word.stem for word in words + [w for w in above if not w.is_date]))
        figures = []
        for quantity in notation.read(sentence.text):
            if not any(word.is_date and quantity.start <= word.start < quantity.end for word in words):
                counted = next((word.stem for word in words if word.start >= quantity.end), None)
                scaled = None if counted else _scaled(quantity, document, position, notation)
                figures.append(Stated(scaled or quantity, counted, bool(scaled)))
        share = len(named & claim.subject) / len(claim.subject) if claim.subject else 0
        passages.append(Passage(position, sentence, words, figures, named, share))
    return passages


def _scaled(quantity: Quantity, document: Document, position: int, notation: Notation) -> Quantity | None:
    """A line such as "Revenue: 4,200" takes the scale that is set over its run of such lines."""
    sentence = document.sentences[position]
    label = sentence.text[: quantity.start]
    if quantity.scale > 1 or quantity.unit not in {"", *MONEY} or not label.rstrip().endswith(":"):
        return None
    if notation.is_unscaled(label):
        return None
    over = (s.text for s in document.sentences[max(0, position - _NOTE_REACH) : position][::-1])
    for note in (label, next((text for text in over if not text.rstrip(".)")[-1:].isdigit()), ""), sentence.heading):
        if (scale := notation.stated_scale(note or "")) > 1:
            return replace(quantity, unit=quantity.unit or notation.stated_unit(note or "")).scaled(scale)
    return None
