"""Threads take turns at the models, first come, first served, and work for a caller who has left is dropped."""

import logging
import math
import os
import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from factcheck.errors import FactCheckError

SLICE_SECONDS = 0.25  # a short pass ends within its turn, so it queues once and not at every layer


class Left(FactCheckError):
    """Nobody waits for this work any more."""


class Caller:
    """Whom this thread works for. This one is the program itself; a server has one for each call."""

    def is_present(self) -> bool:
        return True

    def tell(self, phrase: str, seconds: float) -> None:
        """Say why the work waits. `phrase` holds {seconds}, and stays whole so that a page can translate it."""
        logging.getLogger("factcheck").warning(phrase.format(seconds=math.ceil(seconds)))


caller: ContextVar[Caller] = ContextVar("caller", default=Caller())  # noqa: B039  # it has no state


def stop_if_left() -> None:
    if not caller.get().is_present():
        raise Left("Stopped.")


def pause(seconds: float, phrase: str) -> None:
    """Sleep, and say why. It ends early if the caller leaves."""
    caller.get().tell(phrase, seconds)
    end = time.monotonic() + seconds
    while (left := end - time.monotonic()) > 0:
        time.sleep(min(left, SLICE_SECONDS))
        stop_if_left()


class _Line:
    """A lock that is given in the order asked. The first thread in the line has it."""

    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self._changed = threading.Condition()
        self._threads: deque[int] = deque()
        self.holder: int | None = None
        self.since = 0.0

    def join(self) -> None:
        me = threading.get_ident()
        with self._changed:
            self._threads.append(me)
            self._changed.wait_for(lambda: self._threads[0] == me)
            self.holder, self.since = me, time.monotonic()

    def leave(self) -> None:
        me = threading.get_ident()
        with self._changed:
            if self.holder == me:
                self.holder = None
            self._threads.remove(me)
            self._changed.notify_all()


_line = _Line()
if hasattr(os, "register_at_fork"):  # ZeroGPU forks, and the child has none of the threads that were in the line
    os.register_at_fork(after_in_child=_line.reset)


@contextmanager
def turn() -> Iterator[None]:
    """Have the models to oneself. Hold no other lock while waiting here."""
    if _line.holder == threading.get_ident():
        yield
        return
    stop_if_left()
    try:
        _line.join()
        stop_if_left()
        yield
    finally:
        _line.leave()


def take_turn() -> None:
    """Inside a long turn, let those who wait go first. It costs nothing to call often."""
    if _line.holder == threading.get_ident() and time.monotonic() - _line.since > SLICE_SECONDS:
        _line.leave()
        _line.join()
    stop_if_left()
