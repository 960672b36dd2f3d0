"""What a table's headers mean, in each language's words."""

import re
from dataclasses import dataclass
from functools import lru_cache

from factcheck.languages import profile
from factcheck.options import Language
from factcheck.text.records import column_name


@dataclass(frozen=True)
class _Words:
    names: frozenset[str]
    source: re.Pattern[str]
    drafts: tuple[str, ...]
    columns: dict[str, tuple[str, ...]]


def _words(language: Language) -> _Words:
    return profile(language, "batch", _Words)


def _headers(language: Language, review: bool) -> dict[str, tuple[str, ...]]:
    """A draft goes by more names than a claim, and is its own context."""
    words = _words(language)
    return words.columns | ({"claim": words.columns["claim"] + words.drafts, "context": ()} if review else {})


def claim_columns(review: bool) -> list[str]:
    return [name for language in Language for name in _headers(language, review)["claim"]]


@lru_cache(maxsize=16)
def roles(headers: tuple[str, ...], review: bool) -> tuple[str | None, ...]:
    """Each column's job, if it has one. Headers are read in English, and in the language of the claim's header."""
    names = [column_name(header) for header in headers]
    own = next((code for code in Language if set(_headers(code, review)["claim"]) & set(names)), Language.EN)
    spoken = (Language.EN, own)
    found = {name: "source" for name in names if any(_words(code).source.fullmatch(name) for code in spoken)}
    for role in _words(own).columns:
        known = [name for code in spoken for name in _headers(code, review)[role] if name in names]
        found |= dict.fromkeys(known[:1], role)
    return tuple(map(found.get, names))


def language_named(text: str) -> Language:
    """By its code or its name, with or without a region: "en-US", "English (UK)", "español"."""
    first = re.split(r"[-_(,]", text)[0].strip().lower()
    return next((code for code in Language if first == code or first in _words(code).names), None) or Language(text)
