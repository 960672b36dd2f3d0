"""The figures in a source's sentences."""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, pairwise

from factcheck.figures import pairing, sums
from factcheck.figures.claims import Claim, Places
from factcheck.figures.notation import Notation
from factcheck.figures.patterns import fold
from factcheck.figures.quantity import MONEY, RELATIVE, Quantity
from factcheck.figures.words import Word, dates_in
from factcheck.figures.working import NO_FACT, Entry, Working
from factcheck.text.content import Sentence, Span
from factcheck.text.document import Document

_BREAK = re.compile(r"[,;]\s")
_MOST_FIGURES = 12
_NEXT_TO = 25  # characters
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

    def gives(self, figure: Quantity) -> bool:
        given = (stated.quantity for stated in self.figures)
        return any(same.unit == figure.unit and figure.admits(same.value, same.slack) for same in given)

    def states(self, claim: Claim) -> bool:
        """Whether it gives the claim's main figure itself, so that nothing needs working out."""
        return not claim.figures or self.gives(max(claim.figures, key=lambda f: (f.unit in RELATIVE, abs(f.value))))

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


def prose_workings(claim: Claim, passages: Sequence[Passage]) -> Iterator[Working]:
    """Sums over the figures of the sentences that bear most on the claim."""
    best = max((passage.share for passage in passages if passage.figures), default=0)
    by_passage = {p.position: _entries(claim, p) for p in passages if p.figures and p.share >= max(0.4, best / 2)}
    for passage in passages:
        yield from _within(claim, passage, by_passage[passage.position]) if passage.position in by_passage else ()
    kinds = defaultdict(list)
    for passage in passages:
        for entry, stated in zip(by_passage.get(passage.position, []), passage.figures, strict=False):
            kinds[entry.quantity.unit].append((entry, stated, passage))
    kinds.pop("times", None)
    for alike in kinds.values():
        entries = sorted((entry for entry, _, _ in alike), key=lambda entry: -len(entry.named))[:_MOST_FIGURES]
        for one, other in combinations(entries, 2):
            yield from pairing.of_two(claim, one, other)
        yield from pairing.listed(claim, entries)
        leading = [(entry, stated) for entry, stated, passage in alike if passage.share == best]
        # A sentence with no subject of its own goes on about the same thing.
        said = {word.stem for _, _, passage in alike if passage.share == best for word in passage.words}
        dated = [entry for entry, _, passage in alike if entry.dates and _adds_nothing(passage, said)]
        dated.sort(key=lambda entry: entry.when)
        if len({entry.when for entry in dated}) == len(dated) > 1:
            yield from pairing.over_time(claim, dated)
        # Prose has no edges, so a total is sure only if the claim counts its terms, as in "the two fires".
        terms = [entry for entry, stated in leading if entry.quantity.unit or stated.counted in claim.stems]
        is_summed = any(claim.vocabulary.has("total", p.sentence.text) for _, _, p in alike if p.share == best)
        if claim.cue("total", "average") and not is_summed:
            yield from sums.add_up(claim, terms, 1 if any(f.counts(len(terms)) for f in claim.figures) else 0.5)


def _within(claim: Claim, passage: Passage, entries: Sequence[Entry]) -> Iterator[Working]:
    """Sums that one sentence sets up: "from 4 to 5", "30 of the 120", "rose 130%"."""
    text = Claim(passage.sentence.text, claim.notation)
    olds = [entry for entry in entries if text.follows("old", entry.written.start)]
    for old in olds:
        alike = [e for e in entries if e is not old and _is_alike(e.quantity, old.quantity)]
        alike = [e for e in alike if e not in olds and text.follows("new", e.written.start)] or alike
        if (
            len(alike) == 1
            and not (old.dates and alike[0].dates)
            and (alike[0] not in olds or alike[0].span > old.span)
        ):
            yield from sums.change(claim, old, alike[0])
    for part, whole in pairwise(entries):
        is_share = text.follows("whole", whole.written.start) and whole.written.start - part.written.end < _NEXT_TO
        if is_share and 0 < part.quantity.value <= whole.quantity.value:
            yield from pairing.share_of(claim, part, whole)
    rises, falls = text.cue("rise"), text.cue("fall")
    if len(entries) == 1 and entries[0].quantity.unit == "%" and text.result and bool(rises) != bool(falls):
        yield from sums.as_multiple(claim, entries[0], -1 if falls else 1)


def _entries(claim: Claim, passage: Passage) -> list[Entry]:
    """Each figure is named by the words of its own clause."""
    text, words = passage.sentence.text, passage.words
    breaks = [match.start() for match in _BREAK.finditer(text)]
    breaks += [start for _, start, _ in claim.vocabulary.cues["clause"].find(fold(text))]
    # Two figures in one clause part after the word that the first one counts.
    for one, following in pairwise(stated.quantity for stated in passage.figures):
        if not any(one.end <= at < following.start for at in breaks):
            between = (
                word.end for word in words if one.end <= word.start < following.start and word.start - one.end < 2
            )
            breaks.append(next(between, one.end))
    breaks.sort()
    dates = [tuple(words[i] for i in date.values()) for date in dates_in(words)]
    known = passage.named - claim.in_figures - claim.binding
    doubts = [start for cue in ("doubt", "hedge") for _, start, _ in claim.vocabulary.cues[cue].find(fold(text))]
    entries = []
    for stated in passage.figures:
        quantity = stated.quantity
        clause = bisect(breaks, quantity.start)
        own = [word for word in words if bisect(breaks, word.start) == clause and not word.is_date]
        alike = [other for other in passage.figures if other.quantity.unit == quantity.unit]
        date = dates[alike.index(stated)] if len(dates) == len(alike) else ()
        named = (claim.matching(frozenset(word.stem for word in own)) & known) | claim.dated(date)
        span = passage.place(quantity.start, quantity.end)
        if quantity.bound not in ("exact", "about") or any(start < quantity.start for start in doubts) or "?" in text:
            fit = NO_FACT
        else:
            fit = 0.5 if _is_narrower(claim, text, words) else 1
        around = known - claim.dates if date else known
        entries.append(Entry(quantity, quantity, span, passage.position, (), date, named, around, fit))
    return entries


def _adds_nothing(passage: Passage, said: set[str]) -> bool:
    return all(word.stem in said for word in passage.words if word.kind == "content" and word.stem.isalpha())


def _is_alike(one: Quantity, other: Quantity) -> bool:
    """In "from 2 million euros to 7 million", the unit is said once."""
    return one.unit == other.unit or (not (one.unit and other.unit) and one.scale == other.scale > 1)


def _is_narrower(claim: Claim, text: str, words: Sequence[Word]) -> bool:
    """Whether the sentence qualifies the claim's subject, as "deferred revenue" does "revenue"."""
    subject = {claim.words[i].stem for i in claim.subject}
    first = next((i for i, word in enumerate(words) if word.stem in subject), 0)
    if not first or (before := words[first - 1]).kind != "content" or before.stem in claim.stems:
        return False
    gap = text[before.end : words[first].start]
    return before.stem.isalpha() and (not gap.strip(" -") or claim.vocabulary.has("whole", gap))
