"""The words that show a document's layout. A file is read before its language is known, so all languages count."""

import re
from dataclasses import dataclass
from functools import cache
from typing import Any

from factcheck.languages import WordSet, profile
from factcheck.options import Language


@dataclass(frozen=True)
class LayoutWords:
    months: tuple[WordSet, ...]
    date_fillers: WordSet
    dateline: WordSet
    particles: WordSet
    byline: re.Pattern[str]
    labels: re.Pattern[str]
    caption: re.Pattern[str]
    announces: re.Pattern[str]
    units: re.Pattern[str]
    total: re.Pattern[str]
    scales: WordSet
    missing: WordSet
    elsewhere: re.Pattern[str]
    dated: re.Pattern[str]
    page_number: re.Pattern[str]
    figure: re.Pattern[str]
    wall: re.Pattern[str]


@cache
def layout_words() -> LayoutWords:
    profiles = [vars(profile(language, "layout", LayoutWords)) for language in Language]
    return LayoutWords(**{name: _merged([words[name] for words in profiles]) for name in profiles[0]})


def any_of(words: frozenset[str]) -> str:
    """A pattern for one of the words, in any letter case."""
    return f"(?i:{'|'.join(map(re.escape, sorted(words, key=lambda word: (-len(word), word))))})"


def _merged(values: list[Any]) -> Any:
    if isinstance(values[0], re.Pattern):
        return re.compile("|".join(value.pattern.removeprefix("(?i)") for value in values), re.IGNORECASE)
    if isinstance(values[0], tuple):
        return tuple(_merged(list(each)) for each in zip(*values, strict=True))
    return frozenset().union(*values)
