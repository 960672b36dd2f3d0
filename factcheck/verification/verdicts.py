"""From each source's probabilities to one verdict."""

from collections.abc import Sequence

from factcheck.results import LABELS, Probabilities, SourceVerdict, Verdict, to_probabilities

NOTHING_TO_READ = (0.0, 0.0, 1.0)


def likeliest(probabilities: Probabilities) -> Verdict:
    return max(LABELS, key=probabilities.__getitem__)


def combine(sources: Sequence[SourceVerdict]) -> tuple[Verdict, Probabilities, tuple[int, ...]]:
    """The source that decides most firmly, unless another one says the opposite. Also gives which those were."""
    firmest: dict[Verdict, int] = {}
    for i in sorted(range(len(sources)), key=lambda i: -max(sources[i].probabilities[v] for v in LABELS[:2])):
        firmest.setdefault(sources[i].verdict, i)
    if Verdict.SUPPORTED in firmest and Verdict.REFUTED in firmest:
        both = firmest[Verdict.SUPPORTED], firmest[Verdict.REFUTED]
        mean = [sum(sources[i].probabilities[label] for i in both) / 2 for label in LABELS]
        return Verdict.CONFLICTING, to_probabilities(mean), both
    verdict = next(label for label in LABELS if label in firmest)
    return verdict, sources[firmest[verdict]].probabilities, (firmest[verdict],)
