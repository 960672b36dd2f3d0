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
    last_named: str
    next_named: str
    relative: dict[str, tuple[str, int]]


@dataclass(frozen=True)
class RelativeDate:
    unit: str
    ahead: int
    start: int
    end: int
    month: int = 0  # if it is named, as in "last March"

    def resolved(self, today: datetime.date, language: Language) -> str | None:
        """Written no more precisely than it was said. None if it falls outside the calendar."""
        ahead = self.ahead
        if self.month:
            ahead *= (ahead * (self.month - today.month) - 1) % 12 + 1
        try:
            if self.unit in _DAYS:
                date = today + datetime.timedelta(ahead * _DAYS[self.unit])
            else:
                year, month = divmod(today.year * 12 + today.month - 1 + ahead * _MONTHS[self.unit], 12)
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
    for (unit, ahead, month), start, end in phrases.find(folded):
        yield RelativeDate(unit, ahead, start, end, month)
    for length in notation.read(text):
        if length.unit in _DAYS | _MONTHS and length.bound == "exact" and length.value == int(length.value):
            first, last = before.search(folded, 0, length.start), after.match(folded, length.end)
            if first and last:
                yield RelativeDate(length.unit, -int(length.value), first.start(), last.end())


@cache
def _patterns(language: Language) -> tuple[Phrases[tuple[str, int, int]], re.Pattern[str], re.Pattern[str]]:
    words = profile(language, "dates", DateWords)
    before, after = words.ago.split("#")
    meanings = {pattern: (unit, ahead, 0) for pattern, (unit, ahead) in words.relative.items()}
    for number, name in enumerate(words.months, 1):
        for form, ahead in ((words.last_named, -1), (words.next_named, 1)):
            meanings[form.replace("#", fold(name))] = "month", ahead, number
    return Phrases(meanings), re.compile(f"{before}$"), re.compile(after)
