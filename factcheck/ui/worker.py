"""Runs the models one short step at a time, so that visitors take turns."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from factcheck.checker import FactChecker
from factcheck.errors import FactCheckError
from factcheck.runtime.device import device
from factcheck.ui import ZERO_GPU

# What a step declares on ZeroGPU. It must fit in what is left of the visitor's daily quota.
GPU_SECONDS = 15

T = TypeVar("T")


class Worker:
    def __init__(self, checker: FactChecker) -> None:
        self.checker = checker
        self._turns = ThreadPoolExecutor(1, thread_name_prefix="models")  # first come, first served

        def attempt(step: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
            try:
                return step(checker, *args, **kwargs)
            except FactCheckError as error:
                return error  # raised in ZeroGPU's process, it would lose its message

        self._attempt = attempt
        if ZERO_GPU:
            import spaces

            self._attempt = spaces.GPU(duration=GPU_SECONDS)(attempt)

        # On a CPU a step takes about a second. A GPU needs more at once to be busy, and ZeroGPU is slow to enter.
        self.sentences_per_step, self.claims_per_step = (1024, 16) if device().type == "cuda" or ZERO_GPU else (96, 1)

    def run(self, step: Callable[..., T], *args: Any, **kwargs: Any) -> T:
        """`step(checker, *args, **kwargs)`. ZeroGPU pickles the step, its arguments and its result."""
        if ZERO_GPU:
            result = self._attempt(step, *args, **kwargs)  # it has its own line, and needs this thread's request
        else:
            result = self._turns.submit(self._attempt, step, *args, **kwargs).result()
        if isinstance(result, FactCheckError):
            raise result
        return result
