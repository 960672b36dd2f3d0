"""The choices and limits that every interface shares."""

from enum import StrEnum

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
