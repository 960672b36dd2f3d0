"""What a claim says of figures: its own figures, its cues for a sum, and the words that a source must account for."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from factcheck.figures.notation import Notation
from factcheck.figures.patterns import fold
from factcheck.figures.quantity import RELATIVE, Quantity
from factcheck.figures.words import Word, dates_in, vocabulary
from factcheck.text.content import Span

Places = frozenset[int]  # indexes in a claim's words

# A claim with no figure and none of these needs nothing worked out.
_WORK = ("rise", "fall", "than", "same", "most", "least")
# No sum that leaves one of these unused is the one that the claim means.
_BINDING = (*_WORK, "change", "difference", "more", "less", "second", "third", "average", "doubt", "earlier")


class Claim:
    def __init__(self, text: str, notation: Notation) -> None:
        self.text, self.notation, self.language = text, notation, notation.language
        self.vocabulary = vocabulary(self.language)
        words = self.vocabulary.read(text)
        dates = [word for word in words if word.is_date]
        self.figures = [f for f in notation.read(text) if not any(_overlap(f, word) for word in dates)]
        self.words = words
        self._folded = fold(text)
        self._cues: dict[str, list[Span]] = {}

    def cue(self, *names: str) -> list[Span]:
        """Where the claim has these cues. The "more than" of a figure is none."""
        for name in set(names) - self._cues.keys():
            spans = (_Stretch(start, end) for _, start, end in self.vocabulary.cues[name].find(self._folded))
            self._cues[name] = [(s.start, s.end) for s in spans if not any(_overlap(s, f) for f in self.figures)]
        return sorted({span for name in names for span in self._cues[name]})

    def follows(self, cue: str, start: int) -> bool:
        """Whether this cue stands just before an offset."""
        return any(end <= start and not self.text[end:start].strip() for _, end in self.cue(cue))

    def inside(self, spans: Iterable[Span]) -> Places:
        return frozenset(i for start, end in spans for i, w in enumerate(self.words) if start < w.end and w.start < end)

    def matching(self, stems: frozenset[str]) -> Places:
        return frozenset(i for i, word in enumerate(self.words) if word.stem in stems)

    def asks(self, named: Places, *names: str) -> Places:
        """The words of these cues. One that belongs to a label, as in "average price", asks for nothing."""
        spans = self.cue(*names)
        places = self.inside(spans)
        return places if len({self.words[i].start for i in places}) > 1 and not places - named else places - named

    def dated(self, dates: Sequence[Word]) -> Places:
        """The words of each of the claim's dates that these agree with, as far as they go."""
        places: set[int] = set()
        for date in self.periods:
            given = {kind: {word.stem for word in dates if word.kind == kind} for kind in date}
            if all(self.words[i].stem in given[kind] for kind, i in date.items() if given[kind]):
                # Accounts are drawn up on the last day of a month, and their headers often leave it out.
                is_closing = given.get("year") and "day" in date and self.words[date["day"]].rank >= 28
                places.update(i for kind, i in date.items() if given[kind] or is_closing)
        return frozenset(places)

    def of(self, figure: Quantity) -> Places:
        return self.inside([(figure.start, figure.end)])

    def said(self, figure: Quantity) -> str:
        return self.text[figure.start : figure.end]

    def names(self, places: Places) -> list[str]:
        """Those of these words that have a capital, and not just for opening the sentence."""
        said = (self.text[self.words[i].start : self.words[i].end] for i in places if self.words[i].start)
        return [word for word in said if word[0].isupper()] if not self.text.isupper() else []

    def without(self, places: Places) -> str:
        """The text less these words and the fillers before them, which a reader would take for a blank to fill."""
        kept, ends = self.text, [0, *(word.end for word in self.words), *(figure.end for figure in self.figures)]
        for word in (self.words[i] for i in sorted(places, reverse=True)):
            kept = f"{kept[: max(end for end in ends if end <= word.start)]} {kept[word.end :]}"
        return " ".join(kept.split())

    def around(self, places: Iterable[int]) -> Span:
        return self.words[min(places := list(places))].start, self.words[max(places)].end

    @property
    def needs_work(self) -> bool:
        return bool(self.figures or self.cue(*_WORK))

    @cached_property
    def result(self) -> Quantity | None:
        """The figure that it gives as a change, a multiple or a share."""
        moves = self.cue("rise", "fall", "change", "difference", "than")
        for figure in self.figures:
            is_level = self.follows("old", figure.start) or (
                self.follows("new", figure.start) and self.cue("rise", "fall")
            )
            is_step = figure.unit in RELATIVE or self.follows("by", figure.start) or self.cue("change", "difference")
            is_multiple = figure.unit == "times" and (figure.step < 1 or self.cue("ratio"))  # not "won 3 times"
            if (moves and is_step and not is_level) or is_multiple or (figure.unit == "%" and self.cue("share")):
                return figure
        return None

    @cached_property
    def stems(self) -> frozenset[str]:
        return frozenset(word.stem for word in self.words)

    @cached_property
    def periods(self) -> list[dict[str, int]]:
        return dates_in(self.words)

    @cached_property
    def dates(self) -> Places:
        return frozenset(i for i, word in enumerate(self.words) if word.is_date)

    @cached_property
    def in_figures(self) -> Places:
        return self.inside((figure.start, figure.end) for figure in self.figures)

    @cached_property
    def binding(self) -> Places:
        return self.inside(self.cue(*_BINDING))

    @cached_property
    def weighty(self) -> Places:
        """The words that must be accounted for."""
        return frozenset(i for i, word in enumerate(self.words) if word.kind != "light") | self.binding

    @cached_property
    def subject(self) -> Places:
        """The words that say what the claim is about."""
        return self.weighty - self.dates - self.in_figures - self.binding - self.inside(self.cue("total", "share"))


@dataclass(frozen=True)
class _Stretch:
    start: int
    end: int


def _overlap(one: Quantity | _Stretch, other: Quantity | Word) -> bool:
    return one.start < other.end and other.start < one.end
