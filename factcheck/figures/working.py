"""A source's figure as a claim names it, and a sum made from such figures."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from factcheck.figures.claims import Claim, Places
from factcheck.figures.quantity import Quantity
from factcheck.figures.sheets import Sheet
from factcheck.figures.words import Word
from factcheck.text.content import Span

NOWHERE: Places = frozenset()
NO_FACT = -1.0  # the fit of a figure that is denied, forecast or only a bound


@dataclass(frozen=True, eq=False)
class Entry:
    quantity: Quantity
    written: Quantity  # before any scale that a heading gives it
    span: Span  # in the source's text
    position: int  # of its sentence
    names: tuple[str, ...]  # its row and its column
    dates: tuple[Word, ...]
    named: Places  # the claim's words that its own labels have
    known: Places  # and those that stand around it, as in a caption
    fit: float  # how much of its labels the claim has
    cell: tuple[int, int] | None = None
    sheet: Sheet | None = None

    @cached_property
    def when(self) -> tuple[int, ...]:
        """Sorts by date."""
        return tuple(max((w.rank for w in self.dates if w.kind == kind), default=0) for kind in ("year", "part", "day"))


@dataclass(frozen=True)
class Check:
    """One thing that the claim says, against what was worked out."""

    span: Span  # in the claim
    holds: bool | None  # None if it is too close to call
    instead: str
    digits: int = 0  # how many of the claim's digits it tests


@dataclass(frozen=True)
class Working:
    inputs: tuple[Entry, ...]
    line: str
    checks: tuple[Check, ...]
    used: Places  # the claim's cues, and whatever else the sum accounts for
    fit: float
    kind: Literal["sum", "cell", "row"] = "sum"
    among: int = 0  # how many figures it went through, which the claim may state

    @property
    def holds(self) -> bool | None:
        outcomes = {check.holds for check in self.checks}
        return False if False in outcomes else None if None in outcomes else True

    @property
    def digits(self) -> int:
        return max(check.digits for check in self.checks)

    @cached_property
    def named(self) -> Places:
        return named_by(self.inputs)

    def conclusion(self, claim: Claim) -> Span:
        """The stretch of the claim that gives the result: "by 12%", or "more on health than on schools"."""
        apart = NOWHERE if self.digits else self.named - frozenset.intersection(*(e.named for e in self.inputs))
        spans = [*(check.span for check in self.checks), *(claim.around([i]) for i in self.used | apart)]
        return min(start for start, _ in spans), max(end for _, end in spans)

    def unexplained(self, claim: Claim) -> Places:
        counted = (claim.of(f) for f in claim.figures if f.counts(self.among or len(self.inputs)))
        checked = claim.inside(check.span for check in self.checks if check.digits)
        return claim.weighty.difference(self.used, self.named, checked, *counted, *(e.known for e in self.inputs))


def named_by(entries: Iterable[Entry]) -> Places:
    return NOWHERE.union(*(entry.named for entry in entries))


def title(entries: Sequence[Entry]) -> str:
    """What the figures share, then what tells them apart: "South, 2021 / 2020"."""
    parts = [list(dict.fromkeys(filter(None, names))) for names in zip(*(e.names for e in entries), strict=False)]
    return ", ".join(
        " / ".join(names if len(names) < 5 else [names[0], "…", names[-1]]) for names in sorted(parts, key=len) if names
    )
