"""Of the sums that a claim could mean, the one that accounts for most of it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from factcheck.figures.claims import Claim, Places
from factcheck.figures.working import NO_FACT, Working

FIRM = 0.7  # how much of a label a claim must have, to mean it for certain


@dataclass(frozen=True)
class Choice:
    working: Working
    unexplained: Places  # words of the claim that it does not account for
    share: float  # of the claim's subject, that it does
    rivals: int  # other sums that the words fit as well
    is_cued: bool  # the claim has a word for it

    @property
    def is_firm(self) -> bool:
        """Whether these are surely the figures meant. If a sum comes out right to several digits, they are."""
        working = self.working
        is_borne_out = working.kind == "sum" and working.holds and working.digits >= (2 if working.fit >= 0.5 else 3)
        return working.holds is not None and working.fit != NO_FACT and bool(working.fit > FIRM or is_borne_out)

    @property
    def is_asked(self) -> bool:
        """Whether anything shows that the claim means a sum."""
        return self.is_firm or self.is_cued

    @property
    def bears(self) -> bool:
        return self.share >= 0.5 or (self.share >= 0.3 and bool(self.working.holds) and self.working.digits >= 3)


class _Ranked(NamedTuple):
    working: Working
    unexplained: Places
    order: tuple[int, bool, int]  # the lowest is best
    light: int  # words such as "total" that its labels share with the claim


def choose(claim: Claim, workings: Iterable[Working]) -> Choice | None:
    ranked = [row for working in workings if (row := _rank(claim, working))]
    if not ranked:
        return None
    best = min(row.order for row in ranked)
    tied = sorted((row for row in ranked if row.order == best), key=lambda row: (-row.working.fit, -row.light))
    first = tied[0]
    if first.working.fit == 1:  # a label that the claim has whole shuts out those that it has in part
        tied = [row for row in tied if (row.working.fit, row.light) == (1, first.light)]
    working, left, _, _ = min(tied, key=lambda row: [True, None, False].index(row.working.holds))
    # A figure tells two readings apart. With only "more" or "over half", one of them is right by luck.
    is_open = any(figure.bound not in ("exact", "about", "nearly") for figure in claim.figures)
    if (is_open or not working.digits) and len({row.working.holds for row in tied}) > 1:
        working, left = replace(first.working, fit=0), first.unexplained
    rivals = len({row.working.line for row in tied}) - 1
    # "The same" is as often said of names as of figures.
    is_cued = bool(working.used or claim.result) and not claim.cue("same")
    return Choice(working, left, len(claim.subject - left) / len(claim.subject), rivals, is_cued)


def _rank(claim: Claim, working: Working) -> _Ranked | None:
    """None if it leaves out a cue or a figure, or is about another date."""
    left = working.unexplained(claim)
    kinds = {word.kind for entry in working.inputs for word in entry.dates}
    if any(claim.words[i].kind in kinds for i in left) or left & (claim.binding | claim.in_figures):
        return None
    named = len(working.named & (claim.weighty - claim.in_figures - claim.binding))
    order = len(left), working.kind == "row", -named
    return _Ranked(working, left, order, len(working.named - claim.weighty)) if claim.subject - left else None
