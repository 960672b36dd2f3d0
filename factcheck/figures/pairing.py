"""Choose the figures for a sum by where the claim names them, in tables and in prose alike."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from factcheck.figures import sums
from factcheck.figures.claims import Claim, Places
from factcheck.figures.working import Entry, Working, named_by


def over_time(claim: Claim, series: Sequence[Entry]) -> Iterator[Working]:
    """Sums over one thing's figures, each with a date of its own, the earliest first."""
    picked = [[i for i, entry in enumerate(series) if _is_dated(claim, entry, date)] for date in claim.periods]
    chosen = sorted({i for indexes in picked for i in indexes})
    if not all(picked):
        return
    if len(chosen) == len(picked) == 2:
        yield from sums.change(claim, series[chosen[0]], series[chosen[1]])
    elif not picked:
        yield from sums.change(claim, series[-2], series[-1], 1 if len(series) == 2 else 0.5)
    elif len(chosen) == 1:
        yield from _from_one_date(claim, series, chosen[0])
    is_listed = len(picked) > 2 or (len(picked) == 2 and _is_joined(claim, *(min(d.values()) for d in claim.periods)))
    if is_listed or len(picked) == 1:
        yield from sums.add_up(claim, [series[i] for i in chosen])
    if len(picked) == 2 and (not is_listed or claim.cue("between")):
        yield from sums.add_up(claim, series[chosen[0] : chosen[-1] + 1])
    if not picked and claim.cue("total", "average"):
        yield from sums.add_up(claim, series, 1 if claim.cue("average") else 0.5)


def _is_dated(claim: Claim, entry: Entry, date: dict[str, int]) -> bool:
    places, kinds = set(date.values()), {word.kind for word in entry.dates}
    return bool(places & entry.named) and all(i in entry.named for kind, i in date.items() if kind in kinds)


def _from_one_date(claim: Claim, series: Sequence[Entry], at: int) -> Iterator[Working]:
    """A change "since 2019" runs to the latest figure, and one "in 2019" from the figure before."""
    entry, start = series[at], claim.words[min(claim.periods[0].values())].start
    if claim.follows("since", start) or claim.follows("old", start):
        yield from sums.change(claim, entry, series[-1]) if at < len(series) - 1 else ()
    if at and not claim.follows("since", start):
        year, part, _ = entry.when
        for old in {series[at - 1], *(e for e in series if e.when[:2] == (year - 1, part))}:
            yield from sums.change(claim, old, entry, 1 if year - old.when[0] <= 1 else 0.5)


def of_two(claim: Claim, one: Entry, other: Entry) -> Iterator[Working]:
    """Sums over two figures that the claim names apart."""
    mine, theirs = _own(claim, one, other), _own(claim, other, one)
    if not mine or not theirs:
        return
    if min(theirs) < min(mine):
        one, other, mine, theirs = other, one, theirs, mine
    (start, _), (_, end) = claim.around(mine), claim.around(theirs)
    if max(mine) > min(theirs) or (claim.cue("than") and not any(start < at < end for at, _ in claim.cue("than"))):
        return
    if len(own := [f for f in claim.figures if not claim.of(f) & (one.named | other.named)]) == 2:
        is_paired = own[0].start < claim.around(theirs)[0] and claim.around(mine)[1] < own[1].start
        yield from sums.look_up(claim, [one, other]) if is_paired else ()
    if (
        mine | theirs <= claim.dates
        and not claim.cue("than", "ratio")
        and any(f.unit == "times" for f in claim.figures)
    ):
        return  # "doubled between 2022 and 2023" runs forward in time, whichever year comes first
    # In "of all sales, half were toys" the whole comes first.
    is_turned = claim.follows("whole", start) and any(f.unit == "%" for f in claim.figures) and not claim.cue("than")
    is_turned = is_turned and abs(one.quantity.value) > abs(other.quantity.value)
    yield from sums.compare(claim, other, one) if is_turned else sums.compare(claim, one, other)


def listed(claim: Claim, entries: Sequence[Entry]) -> Iterator[Working]:
    """The total or average of those that the claim lists. The entries come with the best named first."""
    group = list(entries[:1])
    for entry in entries[1:]:
        if (entry.named - named_by(group) - group[0].known) & (claim.subject | claim.dates) and all(
            e.named - entry.named for e in group
        ):
            group.append(entry)
    if len(group) < 2:
        return
    shared = frozenset.intersection(*(entry.named for entry in group))
    starts = sorted((min(entry.named - shared), i) for i, entry in enumerate(group))
    if all(_is_joined(claim, first, second) for (first, _), (second, _) in pairwise(starts)):
        yield from sums.add_up(claim, [group[i] for _, i in starts])


def share_of(claim: Claim, part: Entry, whole: Entry, fit: float = 1) -> Iterator[Working]:
    """A share of a whole that the claim does not name apart."""
    pair = sums.Operands(claim, [part, replace(whole, fit=1)])
    if pair.are_alike and pair.unit != "%" and [figure.unit for figure in pair.figures] == ["%"]:
        yield from sums.divide(pair, pair.figures[0], fit)


def _own(claim: Claim, entry: Entry, other: Entry) -> Places:
    """The words that name this one alone. In "deferred revenue against revenue", that is the second "revenue"."""
    if own := entry.named - other.named:
        return own
    run = set(other.named - entry.named)
    stems = [claim.words[i].stem for i in sorted(entry.named)]
    for i in [*sorted(entry.named), *sorted(entry.named, reverse=True)]:
        if run & {i - 1, i + 1} and claim.words[i].stem not in {claim.words[j].stem for j in run}:
            run.add(i)
    return frozenset(
        i for i in entry.named - run if stems.count(claim.words[i].stem) > 1 and other.named != entry.named
    )


def _is_joined(claim: Claim, first: int, second: int) -> bool:
    return any(claim.words[first].start < start < claim.words[second].start for start, _ in claim.cue("and"))
