"""Figures with 95% bootstrap intervals."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from scipy.stats import bootstrap
from sklearn import metrics

RESAMPLES = 500

accuracy = metrics.accuracy_score
balanced_accuracy = metrics.balanced_accuracy_score
precision = partial(metrics.precision_score, zero_division=0)
recall = partial(metrics.recall_score, zero_division=0)
f1 = partial(metrics.f1_score, zero_division=0)


def interval(measure: Callable[..., Any], *columns: Any) -> dict[str, Any]:
    """`measure` of the columns, whose rows are resampled together."""
    arrays = [np.asarray(column) for column in columns]
    if not (count := len(arrays[0])):
        return {"value": None, "interval": None, "rows": 0}
    value = round(float(measure(*arrays)), 3)
    if count == 1:
        return {"value": value, "interval": [value, value], "rows": 1}
    resampled = bootstrap(
        [np.arange(count)],
        lambda rows: measure(*(array[rows] for array in arrays)),
        n_resamples=RESAMPLES,
        vectorized=False,
        method="percentile",
        random_state=0,
    )
    return {"value": value, "interval": np.round(resampled.confidence_interval, 3).tolist(), "rows": count}


def macro_f1(true: np.ndarray, said: np.ndarray) -> float:
    return f1(true, said, labels=np.unique(true), average="macro")


def calibration_error(right: np.ndarray, confidence: np.ndarray) -> float:
    """ECE over ten bins of equal width."""
    bins = np.minimum((confidence * 10).astype(int), 9)
    return np.abs(np.bincount(bins, right - confidence)).sum() / len(right)
