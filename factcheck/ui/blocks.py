"""Gradio's Blocks, changed so that a call knows its caller and leaves nothing behind.

This is the only file that reaches into Gradio's queue, and the reason that requirements.txt holds its minor version.
"""

import asyncio
import inspect
import time
from typing import Any

import gradio as gr
from gradio.block_function import BlockFunction
from gradio.components.base import _Keywords

from factcheck.runtime.turns import Caller, caller

COLLECT_SECONDS = 120  # how long, at least, a result waits for a caller who is not listening


class Visitor(Caller):
    def __init__(self, events: dict[str, Any], event_id: str) -> None:
        self._events, self._event_id = events, event_id
        self.phrase, self.until = "", 0.0

    def is_present(self) -> bool:
        """A closed connection ends an event's life, and a cancelled one is taken off the list."""
        event = self._events.get(self._event_id)
        return event is not None and event.alive

    def tell(self, phrase: str, seconds: float) -> None:
        self.phrase, self.until = phrase, time.monotonic() + seconds


class Blocks(gr.Blocks):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.visitors: dict[str, Visitor] = {}  # by event

    async def process_api(self, *args: Any, **call: Any) -> dict[str, Any]:
        """A call's start, or the next item of its stream."""
        event_id = call["event_id"]
        if event_id not in self.visitors:
            self.visitors[event_id] = Visitor(self._queue.event_ids_to_events, event_id)
            self._forget_later(call["session_hash"], event_id)
        caller.set(self.visitors[event_id])  # the function's thread is given a copy of this task's context
        return await super().process_api(*args, **call)

    # Gradio would keep each value in the session, fetch any that looks like a file, and log those it refuses.
    # The page's components have no Python listeners, so every value here is an endpoint's plain JSON.

    async def preprocess_data(self, block_fn: BlockFunction, inputs: list[Any], *_: Any, **__: Any) -> list[Any]:
        parameters = inspect.signature(block_fn.fn).parameters  # type: ignore[arg-type]
        omitted = list(parameters.values())[len(inputs) :]
        if len(inputs) > len(parameters):
            raise gr.Error(f"Too many values. The arguments are: {', '.join(parameters)}.", print_exception=False)
        if omitted and omitted[0].default is inspect.Parameter.empty:
            raise gr.Error(f"The argument `{omitted[0].name}` is missing.", print_exception=False)
        return [*inputs, *(parameter.default for parameter in omitted)]

    async def postprocess_data(self, block_fn: BlockFunction, predictions: Any, *_: Any, **__: Any) -> list[Any]:
        return [None if predictions is _Keywords.FINISHED_ITERATING else predictions]

    def _forget_later(self, session: str, event_id: str, running: bool = True) -> None:
        asyncio.get_running_loop().call_later(COLLECT_SECONDS, self._forget, session, event_id, running)

    def _forget(self, session: str, event_id: str, was_running: bool) -> None:
        """Drop a result that nobody came for. Gradio keeps the last 2,000."""
        if was_running:
            return self._forget_later(session, event_id, event_id in self._queue.event_ids_to_events)
        del self.visitors[event_id]
        uncollected = self._queue.pending_event_ids_session.get(session, set())
        if uncollected == {event_id}:
            self._queue.pending_messages_per_session.pop(session, None)
        uncollected.discard(event_id)
