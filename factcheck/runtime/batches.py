"""Runs a model over many inputs, in batches that are bounded by their tokens. Each batch is one turn."""

from collections.abc import Callable, Sequence
from typing import TypeVar

import torch

from factcheck.errors import ModelError
from factcheck.runtime.device import device
from factcheck.runtime.turns import turn

T = TypeVar("T")
U = TypeVar("U")

GPU_TOKENS = {"cuda": 16_384, "mps": 2_048}  # MPS computes in float32, and shares a laptop's memory


def in_batches(
    items: Sequence[T], tokens: Callable[[T], int], run: Callable[[list[T]], Sequence[U]], *, on_cpu: int = 0
) -> list[U]:
    """`run`'s result for each item, in order. Items of like length go together, so that little is padding.

    `on_cpu` is a batch's tokens on a CPU. By default each item runs alone there, where padding cannot move it.
    """
    limit = GPU_TOKENS.get(device().type, on_cpu)
    lengths = [tokens(item) for item in items]
    order = sorted(range(len(items)), key=lengths.__getitem__)
    results: dict[int, U] = {}
    while (start := len(results)) < len(items):
        stop = start + 1
        while stop < len(items) and lengths[order[stop]] * (stop + 1 - start) <= limit:
            stop += 1
        batch = order[start:stop]
        try:
            with turn():
                results.update(zip(batch, run([items[i] for i in batch]), strict=True))
        except RuntimeError as error:
            if not _is_out_of_memory(error):
                raise
            if len(batch) == 1:
                raise ModelError("The GPU has too little free memory. Free some, or run on the CPU.") from error
            limit = lengths[batch[-1]] * len(batch) // 2
    return [results[i] for i in range(len(items))]


def _is_out_of_memory(error: RuntimeError) -> bool:
    return isinstance(error, torch.OutOfMemoryError) or "out of memory" in str(error)  # MPS has no type for it
