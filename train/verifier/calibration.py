"""A reader's temperature, and when and how far it consults the large one, fitted on held-out rows."""

from collections.abc import Sequence
from itertools import product

import numpy as np
from scipy.special import softmax

from factcheck.results import LABELS
from factcheck.verification.cascade import Consulting, blend
from train.verifier.rows import Row

TEMPERATURES = [step / 20 for step in range(10, 81)]
UNSURE = (0.7, 0.8, 0.9, 0.95)
WORTH_THE_TIME = 0.005  # the fall in loss for which the large reader is consulted more often

Groups = Sequence[tuple[Sequence[Row], np.ndarray]]  # each set's rows, and their logits or probabilities


def probabilities(rows: Sequence[Row], logits: np.ndarray, temperature: float) -> np.ndarray:
    """As `BagReader.read` gives them."""
    return softmax(logits / temperature + [[0, 0, row.bag.distance] for row in rows], axis=1)


def loss(groups: Groups) -> float:
    """Cross-entropy, with every group counting the same."""
    right = ((shares * [[label in row.labels for label in LABELS] for row in rows]).sum(1) for rows, shares in groups)
    return float(np.mean([-np.log(shares.clip(1e-6)).mean() for shares in right]))


def best_temperature(groups: Groups) -> float:
    return min(TEMPERATURES, key=lambda value: loss([(rows, probabilities(rows, z, value)) for rows, z in groups]))


def consulted(small: np.ndarray, large: np.ndarray, rule: Consulting) -> np.ndarray:
    return np.where(small.max(1, keepdims=True) < rule.below, blend(small, large, rule), small)


def best_rule(small: Groups, large: Sequence[np.ndarray]) -> Consulting:
    """Of the rules that are nearly as good as the best, the one that consults least."""
    rules = [Consulting(*values) for values in product(UNSURE, (0.3, 0.4, 0.5, 0.6, 0.7), TEMPERATURES[:30:2])]
    losses = {
        rule: loss([(rows, consulted(a, b, rule)) for (rows, a), b in zip(small, large, strict=True)]) for rule in rules
    }
    enough = min(losses.values()) + WORTH_THE_TIME
    return min((rule for rule in rules if losses[rule] <= enough), key=lambda rule: (rule.below, losses[rule]))
