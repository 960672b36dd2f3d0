"""The words by which a claim and a source name a figure."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from Stemmer import Stemmer

from factcheck.figures.notation import YEAR
from factcheck.figures.patterns import Phrases, fold
from factcheck.languages import WordSet, profile
from factcheck.options import Language
from factcheck.text.layout_words import layout_words

# "FY19" and "2018-19" are years; a number keeps its separators.
_TOKEN = re.compile(
    r"fy ?\d\d\b|(?:19|20)\d\d[-–/]\d\d(?![\d/-])"
    r"|\d+(?:[.,]\d+)*(?:[^\W\d_]{1,2}\b)?|[^\W\d_]+(?:\d(?!\d))?"
)
_DAY = re.compile(r"([12]\d?|3[01]?|[4-9])\D{0,2}")


@dataclass(frozen=True)
class FigureWords:
    fillers: WordSet
    light: WordSet
    aside: str
    rows: str
    aliases: dict[str, str]
    parts: dict[str, tuple[str, int]]
    cues: dict[str, str]


class Word(NamedTuple):
    stem: str
    kind: Literal["content", "light", "year", "part", "day"]  # a part of a year is a month, a quarter or a half
    start: int
    end: int
    rank: int = 0  # of a year, a part or a day, among its kind

    @property
    def is_date(self) -> bool:
        return self.kind in ("year", "part", "day")


@dataclass(frozen=True, eq=False)
class Label:
    """A header, a caption or a cell that is no figure."""

    text: str
    stems: frozenset[str]  # without its dates
    needed: frozenset[str]  # those that a claim must have to mean this label
    dates: tuple[Word, ...]
    numbers: tuple[str, ...]  # in order, as in a score


def dates_in(words: Sequence[Word]) -> list[dict[str, int]]:
    """Each date that the words give, as the index of its year, part and day. "July and August 2015" share a year."""
    found: list[dict[str, int]] = []
    for i, word in enumerate(words):
        if word.is_date:
            if not found or word.kind in found[-1] or i - 1 not in found[-1].values() or "year" in found[-1]:
                found.append({})
            found[-1][word.kind] = i
    for at, date in enumerate(found):
        if year := next((other for other in found[at:] + found[at::-1] if "year" in other), None):
            date["year"] = year["year"]
    return found


class Vocabulary:
    def __init__(self, language: Language) -> None:
        words = profile(language, "figures", FigureWords)
        self._language, self._fillers, self.rows = language, words.fillers, words.rows
        self._light = {self._stem(word) for word in words.light}
        months = {"|".join(sorted(names)): (f"M{n}", n) for n, names in enumerate(layout_words().months, 1)}
        parts = {pattern: Word(name, "part", 0, 0, rank) for pattern, (name, rank) in (words.parts | months).items()}
        self._phrases = Phrases(parts | {pattern: self._word(word) for pattern, word in words.aliases.items()})
        self._aside = re.compile(rf"\([^()]*\)|\[[^][]*\]|{words.aside}")
        self.cues = {name: Phrases({pattern: name}) for name, pattern in words.cues.items()}

    def read(self, text: str) -> list[Word]:
        """In order, without the fillers."""
        folded, end = fold(text), 0
        found: list[Word] = []
        for token in _TOKEN.finditer(folded):
            if token.start() >= end:
                word, end = self._phrases.at(folded, token.start()) or (self._word(token[0]), token.end())
                if word.kind != "content" or token[0] not in self._fillers:
                    found.append(word._replace(start=token.start(), end=end))
        for i, word in enumerate(found):
            day = _DAY.fullmatch(word.stem)
            months = (w for w in found[max(0, i - 1) : i + 2] if w.kind == "part" and w.stem[0] == "M")
            if day and any(0 <= word.start - w.end <= 2 or 0 <= w.start - word.end <= 4 for w in months):
                found[i] = word._replace(stem=f"D{day[1]}", kind="day", rank=int(day[1]))
        return found

    def label(self, text: str) -> Label:
        words = self.read(text)
        asides = [match.span() for match in self._aside.finditer(fold(text))]
        content = [word for word in words if word.kind == "content"]
        needed = frozenset(w.stem for w in content if not any(start <= w.start < end for start, end in asides))
        dates = tuple(word for word in words if word.is_date)
        numbers = tuple(word.stem for word in content if word.stem in needed and word.stem.isdigit())
        return Label(text, frozenset(word.stem for word in words if not word.is_date), needed, dates, numbers)

    def has(self, cue: str, text: str) -> bool:
        return any(self.cues[cue].find(fold(text)))

    @lru_cache(50_000)  # noqa: B019 (there is one vocabulary for each language)
    def _word(self, token: str) -> Word:
        if token[0].isdigit() or token[-2:].isdigit():
            if YEAR.fullmatch(token[:4]) and token[4:5] in ("", "-", "–", "/"):
                return Word(token.replace("–", "-").replace("/", "-"), "year", 0, 0, int(token[:4]))
            if token.startswith("fy"):
                return Word(f"20{token[-2:]}", "year", 0, 0, 2000 + int(token[-2:]))
            return Word(token.replace(",", "").lstrip("0") or "0", "content", 0, 0)
        stem = token if token in self._fillers else self._stem(token)
        return Word(stem, "light" if stem in self._light else "content", 0, 0)

    def _stem(self, word: str) -> str:
        return str(Stemmer(self._language.value, 0).stemWord(word))  # a stemmer must not be shared between threads


@cache
def vocabulary(language: Language) -> Vocabulary:
    return Vocabulary(language)
