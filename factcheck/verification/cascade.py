"""The default reader: a small one weighs the sentences, and where it is unsure, a large one reads them too.

Both verdicts come from the one set of weights, so the attention that is shown is the attention of both.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from factcheck.verification.reader import Bag, Reading, Reads

LARGE = "large"  # the method that its checkpoint names
LEAST = 0.04  # the share of the top weight that a sentence needs to reach the large reader
SHORT = 500  # characters. A shorter bag costs little, and is given whole.


@dataclass(frozen=True)
class Consulting:
    below: float  # the small reader is unsure when no verdict has this probability
    share: float  # the large reader's part in the mean of the two log-probabilities
    temperature: float


@dataclass(frozen=True)
class Cascade:
    small: Reads
    large: Callable[[], Reads]  # loaded when it is first needed
    rule: Consulting

    def read(self, bags: Sequence[Bag]) -> list[Reading]:
        readings = self.small.read(bags)
        if unsure := [i for i, reading in enumerate(readings) if max(reading.probabilities) < self.rule.below]:
            second = self.large().read([narrowed(bags[i], readings[i].attention) for i in unsure])
            for i, other in zip(unsure, second, strict=True):
                mean = blend(np.array(readings[i].probabilities), np.array(other.probabilities), self.rule)
                readings[i] = readings[i]._replace(probabilities=mean.tolist())
        return readings


def narrowed(bag: Bag, attention: Sequence[float], least: float = LEAST) -> Bag:
    """The sentences that have weight, with their weights."""
    is_short = sum(map(len, bag.sentences)) <= SHORT
    kept = [i for i, weight in enumerate(attention) if is_short or weight >= least * max(attention)]
    return replace(bag, attention=tuple(attention)).only(kept)


def blend(small: np.ndarray, large: np.ndarray, rule: Consulting) -> np.ndarray:
    odds = (small ** (1 - rule.share) * large**rule.share) ** (1 / rule.temperature)
    return odds / odds.sum(-1, keepdims=True)
