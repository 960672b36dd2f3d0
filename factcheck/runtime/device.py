"""Where the models run, and in what precision."""

import os
from functools import cache

import torch

from factcheck.errors import ModelError


@cache
def device() -> torch.device:
    if chosen := os.environ.get("FACTCHECK_DEVICE"):
        return torch.device(chosen)
    if torch.cuda.is_available():
        return torch.device("cuda")
    return torch.device("mps" if torch.backends.mps.is_available() else "cpu")


@cache
def precision() -> torch.dtype:
    """Half precision where the hardware has it. Emulated, it is slower than float32."""
    if chosen := os.environ.get("FACTCHECK_PRECISION"):
        if chosen not in ("float32", "bfloat16", "float16"):
            raise ModelError(f"FACTCHECK_PRECISION is {chosen!r}. Use float32, bfloat16 or float16.")
        return getattr(torch, chosen)
    if device().type == "cuda":
        return torch.float16
    if device().type == "cpu" and torch.cpu._is_avx512_bf16_supported():
        return torch.bfloat16
    return torch.float32
