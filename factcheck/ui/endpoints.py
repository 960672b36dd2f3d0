"""Puts functions on Gradio's queue, with checked arguments and errors that are safe to show and to log."""

import inspect
import logging
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import Enum
from functools import wraps
from typing import Any

import gradio as gr
from pydantic import ValidationError, validate_call

from factcheck.errors import FactCheckError

Json = dict[str, Any]

logger = logging.getLogger("factcheck")


class Lane(Enum):
    """Calls wait only for others in their lane. A value is the lane's name and how many it runs at once."""

    SHORT = ("short", 12)  # one claim
    LONG = ("long", 6)  # many claims or sentences
    READING = ("reading", 4)  # files and sentences; no model
    NETWORK = ("network", 16)


def explain(error: Exception) -> str:
    if isinstance(error, FactCheckError):
        return str(error)
    if isinstance(error, ValidationError):
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"]))
        return str(first.get("ctx", {}).get("error") or f"{where}: {first['msg']}.")
    # An exception's message can quote a visitor's text, so the log gets only its type and place.
    logger.error("%s\n%s", type(error).__name__, "".join(traceback.format_tb(error.__traceback__)))
    return f"The server failed on this input ({type(error).__name__}). Its log says where."


@contextmanager
def _shown_errors() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        raise gr.Error(explain(error), print_exception=False) from None


def _register(function: Callable[..., Any], name: str, lane: Lane, *, public: bool) -> None:
    group, limit = lane.value
    visibility: Any = "public" if public else "private"
    gr.api(function, api_name=name, api_visibility=visibility, concurrency_id=group, concurrency_limit=limit)


def add_public(lane: Lane, function: Callable[..., Any]) -> None:
    """A documented endpoint, with the function's name, parameters and docstring."""
    checked = validate_call(function)
    names = list(inspect.signature(function).parameters)

    @wraps(function)
    def endpoint(*values: Any) -> Any:
        with _shown_errors():
            return checked(**dict(zip(names, values, strict=True)))

    _register(endpoint, function.__name__, lane, public=True)


def add_private(lane: Lane, *functions: Callable[..., Any]) -> None:
    """Calls for the page's own scripts, which send the arguments by name. A generator streams its results."""
    for function in functions:
        _register(_by_name(function), f"page_{function.__name__}", lane, public=False)


def _by_name(function: Callable[..., Any]) -> Callable[..., Any]:
    checked = validate_call(function)

    def once(arguments: dict) -> dict:
        with _shown_errors():
            return checked(**arguments)

    def streamed(arguments: dict) -> Iterator[dict]:
        with _shown_errors():
            yield from checked(**arguments)

    return streamed if inspect.isgeneratorfunction(function) else once
