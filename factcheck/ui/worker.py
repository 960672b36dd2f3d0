"""Runs the models for a call: in the call's own thread, or on ZeroGPU in a process that has a GPU for a while."""

import time
from collections.abc import Callable, Generator, Iterator
from contextlib import suppress
from typing import Any, TypeVar

import gradio as gr

from factcheck.checker import FactChecker
from factcheck.errors import FactCheckError
from factcheck.runtime.device import device, on_the_cpu
from factcheck.runtime.turns import Caller, caller, stop_if_left
from factcheck.ui import ZERO_GPU
from factcheck.ui.endpoints import explain

# What a run declares on ZeroGPU. It must fit in what is left of the visitor's daily quota.
GPU_SECONDS = 20
SPARE_SECONDS = 6  # of those, for moving the models to the GPU and for the step that is under way

T = TypeVar("T")


class _Unfinished:
    """The last item of a GPU run whose time was up before its job ended."""


class Worker:
    def __init__(self, checker: FactChecker) -> None:
        self.checker = checker

        def on_gpu(job: Callable[..., Iterator[Any]], done: list[Any], args: Any, kwargs: Any) -> Iterator[Any]:
            caller.set(Caller())  # the process serves others after the visitor whose call forked it
            end = time.monotonic() + GPU_SECONDS - SPARE_SECONDS
            try:
                for item in job(checker, done, *args, **kwargs):
                    yield item
                    if time.monotonic() > end and job is not _one_step:
                        yield _Unfinished()
                        return
            except Exception as error:  # raised, it would lose its message and print it to the log
                yield error if isinstance(error, FactCheckError) else FactCheckError(explain(error))

        if ZERO_GPU:
            import spaces

            self._on_gpu = spaces.GPU(duration=GPU_SECONDS)(on_gpu)

    @property
    def claims_per_step(self) -> int:
        return 16 if device().type == "cuda" else 1

    def run(self, step: Callable[..., T], *args: Any, **kwargs: Any) -> T:
        """`step(checker, *args, **kwargs)`. On ZeroGPU it is one run, which pickles its arguments and result."""
        (result,) = self.stream(_one_step, step, args, kwargs)
        return result

    def stream(self, job: Callable[..., Iterator[T]], *args: Any, **kwargs: Any) -> Iterator[T]:
        """The items of `job(checker, done, *args, **kwargs)`, which goes on after those in `done`.

        On ZeroGPU it takes as few runs as hold it. If one is refused or cut short, the CPU does the rest.
        """
        done: list[T] = []
        if not ZERO_GPU:
            yield from job(self.checker, done, *args, **kwargs)
            return
        with suppress(gr.Error):  # ZeroGPU's own: a spent quota, no free GPU, or a run past its time
            while (yield from self._one_run(job, done, args, kwargs)):
                stop_if_left()
            return
        yield from _on_the_cpu(job(self.checker, done, *args, **kwargs))

    def _one_run(self, job: Any, done: list[T], args: Any, kwargs: Any) -> Generator[T, None, bool]:
        """Whether the job is unfinished. The run is read to its end, which lets ZeroGPU use its process again."""
        last = None
        for last in self._on_gpu(job, list(done), args, kwargs):
            if not isinstance(last, FactCheckError | _Unfinished):
                done.append(last)
                yield last
        if isinstance(last, FactCheckError):
            raise last
        return isinstance(last, _Unfinished)


def _on_the_cpu(items: Iterator[T]) -> Iterator[T]:
    while True:
        try:
            with on_the_cpu():  # for each item anew, since Gradio asks for each in another context
                item = next(items)
        except StopIteration:
            return
        yield item


def _one_step(checker: FactChecker, done: list[T], step: Callable[..., T], args: Any, kwargs: Any) -> Iterator[T]:
    if not done:
        yield step(checker, *args, **kwargs)
