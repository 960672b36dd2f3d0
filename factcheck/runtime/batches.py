"""Runs a model over many inputs, in batches that are bounded by their tokens."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from factcheck.runtime.device import device

T = TypeVar("T")
U = TypeVar("U")

GPU_TOKENS = 16_384


def in_batches(
    items: Sequence[T], tokens: Callable[[T], int], run: Callable[[list[T]], Sequence[U]], *, on_cpu: int = 0
) -> list[U]:
    """`run`'s result for each item, in order. Items of like length go together, so that little is padding.

    `on_cpu` is a batch's tokens on a CPU. By default each item runs alone there, where padding cannot move it.
    """
    limit = on_cpu if device().type == "cpu" else GPU_TOKENS
    batches: list[list[int]] = []
    for length, i in sorted((tokens(item), i) for i, item in enumerate(items)):
        if not batches or length * (len(batches[-1]) + 1) > limit:
            batches.append([])
        batches[-1].append(i)
    results: dict[int, U] = {}
    for batch in batches:
        results.update(zip(batch, run([items[i] for i in batch]), strict=True))
    return [results[i] for i in range(len(items))]
