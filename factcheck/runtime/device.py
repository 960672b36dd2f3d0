"""Where the models run, and in what precision."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache

import torch

from factcheck.errors import ModelError

_CPU = torch.device("cpu")
_instead: ContextVar[torch.device | None] = ContextVar("device", default=None)


def device() -> torch.device:
    return _instead.get() or _best_device()


@contextmanager
def on_the_cpu() -> Iterator[None]:
    """This thread leaves the GPU alone, and uses copies of the models that are loaded for the CPU."""
    previous = _instead.set(_CPU)
    try:
        yield
    finally:
        _instead.reset(previous)


@cache
def _best_device() -> torch.device:
    if chosen := os.environ.get("FACTCHECK_DEVICE"):
        return torch.device(chosen)
    if torch.cuda.is_available():
        return torch.device("cuda")
    return torch.device("mps") if torch.backends.mps.is_available() else _CPU


def number_format() -> str:
    """The fastest that the hardware has. Emulated, any of them is slower than float32."""
    place = device()
    if chosen := os.environ.get("FACTCHECK_PRECISION"):
        if chosen not in ("float32", "bfloat16", "float16", "int8"):
            raise ModelError(f"FACTCHECK_PRECISION is {chosen!r}. Use float32, bfloat16, float16 or int8.")
        if chosen == "int8" and place.type != "cpu":
            raise ModelError(f"FACTCHECK_PRECISION=int8 needs a CPU, and the device is {place}.")
        return chosen
    if place.type != "cpu":
        return "float16" if place.type == "cuda" else "float32"
    if torch.cpu._is_avx512_bf16_supported():
        return "bfloat16"
    return "int8" if torch.cpu._is_avx2_supported() else "float32"


def precision() -> torch.dtype:
    """The type of weights and activations. int8 covers only a served encoder's linear maps."""
    return torch.float32 if number_format() == "int8" else getattr(torch, number_format())
