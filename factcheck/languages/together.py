"""All profiles as one, for text whose language is not yet known, or whose names may come from any."""

from dataclasses import fields
from functools import cache
from typing import Any, TypeVar

from factcheck.languages import profile
from factcheck.options import Language

T = TypeVar("T")


def together(topic: str, shape: type[T]) -> T:
    """Sets are united and lists chained. A `str` is part of a regular expression, and becomes a choice among them."""
    return _merge(topic, shape)  # type: ignore[arg-type]


@cache
def _merge(topic: str, shape: Any) -> Any:
    profiles = [profile(language, topic, shape) for language in Language]
    return shape(*(_unite([getattr(one, field.name) for one in profiles]) for field in fields(shape)))


def _unite(values: list[Any]) -> Any:
    if isinstance(values[0], str):
        return f"(?:{'|'.join(values)})"
    return type(values[0])(item for value in values for item in value)
