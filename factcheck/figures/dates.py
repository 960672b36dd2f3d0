"""Dates such as "last year", resolved from the date of the text that holds them."""

import datetime
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from factcheck.figures.notation import Notation
from factcheck.figures.patterns import Phrases, fold
from factcheck.languages import profile
from factcheck.options import Language

_DAYS = {"day": 1, "week": 7}
_MONTHS = {"month": 1, "year": 12, "decade": 120}


@dataclass(frozen=True)
class DateWords:
    months: tuple[str, ...]
    month: str
    day: str
    ago: str
    relative: dict[str, tuple[str, int]]


@dataclass(frozen=True)
class RelativeDate:
    unit: str
    ahead: int
    start: int
    end: int

    def resolved(self, today: datetime.date, language: Language) -> str | None:
        """Written no more precisely than it was said. None if it falls outside the calendar."""
        try:
            if self.unit in _DAYS:
                date = today + datetime.timedelta(self.ahead * _DAYS[self.unit])
            else:
                year, month = divmod(today.year * 12 + today.month - 1 + self.ahead * _MONTHS[self.unit], 12)
                date = datetime.date(year, month + 1, 1)
        except (ValueError, OverflowError):
            return None
        return write_date(date, language, self.unit)


def write_date(date: datetime.date, language: Language, unit: str = "day") -> str:
    words = profile(language, "dates", DateWords)
    form = {"day": words.day, "week": words.month, "month": words.month}.get(unit, "{year}")
    return form.format(day=date.day, month=words.months[date.month - 1], year=date.year)


def relative_dates(text: str, notation: Notation) -> Iterator[RelativeDate]:
    phrases, before, after = _patterns(notation.language)
    folded = fold(text)
    for (unit, ahead), start, end in phrases.find(folded):
        yield RelativeDate(unit, ahead, start, end)
    for length in notation.read(text):
        if length.unit in _DAYS | _MONTHS and length.bound == "exact" and length.value == int(length.value):
            first, last = before.search(folded, 0, length.start), after.match(folded, length.end)
            if first and last:
                yield RelativeDate(length.unit, -int(length.value), first.start(), last.end())


@cache
def _patterns(language: Language) -> tuple[Phrases[tuple[str, int]], re.Pattern[str], re.Pattern[str]]:
    words = profile(language, "dates", DateWords)
    before, after = words.ago.split("#")
    return Phrases(words.relative), re.compile(f"{before}$"), re.compile(after)
