"""Each language's profile: a folder of TOML files, one for each topic, holding its words, patterns and model names.

The code that uses a topic declares its shape as a dataclass, and `profile` checks the file against it.
"""

import tomllib
from functools import cache
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import BeforeValidator, TypeAdapter

from factcheck.options import Language

T = TypeVar("T")

WordSet = Annotated[frozenset[str], BeforeValidator(str.split)]  # written as one string of words


def folder(language: Language) -> Path:
    return Path(__file__).with_name(language.value)


def profile(language: Language, topic: str, shape: type[T]) -> T:
    """`<language>/<topic>.toml` as a `shape`. A field of type `re.Pattern` is compiled."""
    return _load(language, topic, shape)  # type: ignore[arg-type]


@cache
def _load(language: Language, topic: str, shape: Any) -> Any:
    return TypeAdapter(shape).validate_python(tomllib.loads((folder(language) / f"{topic}.toml").read_text("utf-8")))
