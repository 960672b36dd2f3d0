"""From probabilities to a verdict, and from each source's verdict to one."""

from collections.abc import Sequence
from typing import NamedTuple

from factcheck.results import LABELS, Probabilities, Verdict, to_probabilities

NOTHING_TO_READ = (0.0, 0.0, 1.0)
SIDES = (Verdict.SUPPORTED, Verdict.REFUTED)
LEAD = 0.1  # a side that leads the next verdict by less is a near tie
FIRM = 0.7


class Decision(NamedTuple):
    verdict: Verdict
    probabilities: Probabilities
    deciding: tuple[int, ...]


def verdict_of(probabilities: Probabilities) -> Verdict:
    second, best = sorted(LABELS, key=probabilities.__getitem__)[1:]
    return best if probabilities[best] - probabilities[second] >= LEAD else Verdict.NOT_ENOUGH_EVIDENCE


def leaning(verdict: Verdict, probabilities: Probabilities) -> Verdict | None:
    """The side that nearly won."""
    side = max(SIDES, key=probabilities.__getitem__)
    is_near = probabilities[side] > probabilities[Verdict.NOT_ENOUGH_EVIDENCE] - LEAD
    return side if is_near and verdict is Verdict.NOT_ENOUGH_EVIDENCE else None


def combine(read: dict[int, Probabilities], ranked: Sequence[int]) -> Decision:
    """The firmest source decides. Two that disagree conflict if both are firm, and settle nothing if neither is.

    `ranked` has the sources that were read, the nearest to the claim's subject first.
    """
    firmest: dict[Verdict, int] = {}
    for source in sorted(ranked, key=lambda source: -max(read[source][side] for side in SIDES)):
        firmest.setdefault(verdict_of(read[source]), source)
    sides = [side for side in firmest if side in SIDES]
    firm = [side for side in sides if read[firmest[side]][side] >= FIRM]
    if not sides:
        nearest = read[ranked[0]] if ranked else to_probabilities(NOTHING_TO_READ)
        return Decision(Verdict.NOT_ENOUGH_EVIDENCE, nearest, tuple(ranked[:1]))
    if len(sides) == 1 or len(firm) == 1:
        return Decision(sides[0], read[firmest[sides[0]]], (firmest[sides[0]],))
    both = tuple(firmest[side] for side in sides)
    mean = to_probabilities([sum(read[source][label] for source in both) / 2 for label in LABELS])
    return Decision(Verdict.CONFLICTING if firm else Verdict.NOT_ENOUGH_EVIDENCE, mean, both)
