"""Figures with 95% bootstrap intervals."""

from collections.abc import Callable
from typing import Any

import numpy as np

RESAMPLES = 1000


def interval(measure: Callable[..., Any], *columns: Any) -> dict[str, Any]:
    """`measure` of the columns, whose rows are resampled together."""
    arrays = [np.asarray(column) for column in columns]
    count = len(arrays[0])
    if not count:
        return {"value": None, "interval": None, "rows": 0}
    draws = np.random.default_rng(0).integers(count, size=(RESAMPLES, count))
    values = [measure(*(array[draw] for array in arrays)) for draw in draws]
    bounds = np.percentile(values, [2.5, 97.5]).round(3).tolist()
    return {"value": round(float(measure(*arrays)), 3), "interval": bounds, "rows": count}


def precision(true: np.ndarray, said: np.ndarray) -> float:
    return (true & said).sum() / max(said.sum(), 1)


def recall(true: np.ndarray, said: np.ndarray) -> float:
    return precision(said, true)


def f1(true: np.ndarray, said: np.ndarray) -> float:
    return 2 * (true & said).sum() / max(true.sum() + said.sum(), 1)


def accuracy(true: np.ndarray, said: np.ndarray) -> float:
    return (true == said).mean()


def balanced_accuracy(true: np.ndarray, said: np.ndarray) -> float:
    return (recall(true, said) + recall(~true, ~said)) / 2


def macro_f1(true: np.ndarray, said: np.ndarray) -> float:
    return float(np.mean([f1(true == label, said == label) for label in np.unique(true)]))


def calibration_error(right: np.ndarray, confidence: np.ndarray) -> float:
    """ECE over ten bins of equal width."""
    bins = np.minimum((confidence * 10).astype(int), 9)
    return np.abs(np.bincount(bins, right - confidence)).sum() / len(right)
