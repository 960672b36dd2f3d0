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
def number_format() -> str:
    """The fastest that the hardware has. Emulated, any of them is slower than float32."""
    if chosen := os.environ.get("FACTCHECK_PRECISION"):
        if chosen not in ("float32", "bfloat16", "float16", "int8"):
            raise ModelError(f"FACTCHECK_PRECISION is {chosen!r}. Use float32, bfloat16, float16 or int8.")
        if chosen == "int8" and device().type != "cpu":
            raise ModelError(f"FACTCHECK_PRECISION=int8 needs a CPU, and the device is {device()}.")
        return chosen
    if device().type != "cpu":
        return "float16" if device().type == "cuda" else "float32"
    if torch.cpu._is_avx512_bf16_supported():
        return "bfloat16"
    return "int8" if torch.cpu._is_avx2_supported() else "float32"


def precision() -> torch.dtype:
    """The type of weights and activations. int8 covers only a served encoder's linear maps."""
    return torch.float32 if number_format() == "int8" else getattr(torch, number_format())
