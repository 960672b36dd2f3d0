"""From each source's probabilities to one verdict."""

from collections.abc import Sequence

from factcheck.results import LABELS, Probabilities, SourceVerdict, Verdict, to_probabilities

NOTHING_TO_READ = (0.0, 0.0, 1.0)


def likeliest(probabilities: Probabilities) -> Verdict:
    return max(LABELS, key=probabilities.__getitem__)


def combine(sources: Sequence[SourceVerdict]) -> tuple[Verdict, Probabilities]:
    """The source that decides most firmly, unless another one says the opposite."""
    ranked = sorted(sources, key=lambda s: -max(s.probabilities[Verdict.SUPPORTED], s.probabilities[Verdict.REFUTED]))
    firmest: dict[Verdict, Probabilities] = {}
    for source in ranked:
        firmest.setdefault(source.verdict, source.probabilities)
    if Verdict.SUPPORTED in firmest and Verdict.REFUTED in firmest:
        mean = [(firmest[Verdict.SUPPORTED][label] + firmest[Verdict.REFUTED][label]) / 2 for label in LABELS]
        return Verdict.CONFLICTING, to_probabilities(mean)
    verdict = next(label for label in LABELS if label in firmest)
    return verdict, firmest[verdict]
