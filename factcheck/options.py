"""The choices, defaults and limits that every interface shares."""

from dataclasses import dataclass, field, fields
from enum import StrEnum
from typing import Any, Self

from factcheck.errors import InputError

MAX_CLAIM_CHARS = 2_000
MAX_SOURCE_CHARS = 2_000_000
MAX_SOURCES = 100
MAX_FILE_BYTES = 25_000_000
MAX_SCAN_SENTENCES = 20_000
MAX_K = 20


class Choice(StrEnum):
    """An option that forgives letter case, and lists its values when given another."""

    @classmethod
    def _missing_(cls, value: object) -> "Choice":
        for member in cls:
            if member.value == str(value).strip().lower():
                return member
        raise InputError(f"Unknown {cls.__name__.lower()} {value!r}. Choose from: {', '.join(cls)}.")


class Language(Choice):
    EN = "en"
    ES = "es"


class Genre(Choice):
    DOCUMENT = "document"
    TWEETS = "tweets"
    DEBATE = "debate"


class Retriever(Choice):
    HYBRID = "hybrid"
    LEVENSHTEIN = "levenshtein"
    SBERT = "sbert"


class Reader(Choice):
    JOINT = "joint"
    QUICK = "quick"
    PAPER = "paper"


class Ensemble(Choice):
    FEATURES = "features"
    CONTEXT = "context"
    TRANSFORMERS = "transformers"


def _about(kind: type, summary: str) -> dict[str, Any]:
    return {"kind": kind, "summary": summary}


@dataclass(frozen=True, kw_only=True)
class Options:
    """What every check takes. The command line's flags and the endpoints' arguments are made from these fields."""

    language: Language | None = field(default=None, metadata=_about(Language, "detected if not given"))
    genre: Genre | None = field(default=None, metadata=_about(Genre, "detected if not given"))
    retriever: Retriever = field(
        default=Retriever.HYBRID, metadata=_about(Retriever, "how sentences are chosen for reading")
    )
    reader: Reader = field(default=Reader.JOINT, metadata=_about(Reader, "the model that gives the verdict"))
    k: int | None = field(default=None, metadata=_about(int, "sentences to read, in place of a token budget"))
    ensemble: Ensemble | None = field(default=None, metadata=_about(Ensemble, "the check-worthiness model"))
    stance: bool = field(default=False, metadata=_about(bool, "also judge each sentence of evidence alone"))
    library: bool = field(default=True, metadata=_about(bool, "search the library that the checker was loaded with"))

    @classmethod
    def parse(cls, **given: Any) -> Self:
        """From values as users write them. None leaves the default."""
        kinds: dict[str, Any] = {option.name: option.metadata["kind"] for option in fields(cls)}
        kinds |= {"k": as_k, "library": _as_switch}
        if unknown := sorted(given.keys() - kinds.keys()):
            raise InputError(f"Unknown option {unknown[0]!r}. Choose from: {', '.join(kinds)}.")
        return cls(**{name: kinds[name](value) for name, value in given.items() if value not in (None, "")})


def as_k(value: Any) -> int:
    if isinstance(value, bool) or value not in range(1, MAX_K + 1):
        raise InputError(f"k is {value!r}. Give a whole number from 1 to {MAX_K}, or none to fill the token budget.")
    return int(value)


def _as_switch(value: object) -> bool:
    if not isinstance(value, bool):
        raise InputError("Here `library` is true or false. A library's folder goes to FactChecker.load, or --library.")
    return value


def as_threshold(value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= 1:
        raise InputError(f"The threshold is {value!r}. Give a number from 0 to 1.")
    return float(value)
