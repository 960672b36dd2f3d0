"""When a text says that it was written."""

import datetime
import re
from functools import cache
from itertools import islice

from factcheck.text.layout_words import any_of, layout_words

_TOP_CHARS, _TOP_LINES = 2_000, 8
_LONGEST_DATELINE = 120
_BEFORE_STORY = re.compile(r"\s[–—-]{1,2}\s|—|\.-\s")  # "LEEDS, 3 May 2021 (Post) - The council…"
_WORD = re.compile(r"[^\W\d_]+")


@cache
def _forms() -> list[re.Pattern[str]]:
    words = layout_words()
    gap = rf"(?:[\s,./-]|{any_of(words.date_fillers)}){{1,6}}"
    month = rf"(?P<month>{any_of(frozenset().union(*words.months))})"
    day, year = r"(?P<day>\d{1,2})", r"(?P<year>[12]\d{3})"
    forms = [
        rf"{year}[-/](?P<month>\d\d)[-/]{day}",
        f"{day}{gap}{month}{gap}{year}",
        f"{month}{gap}{day}{gap}{year}",
        # In figures alone, only a day over 12 shows which is the month.
        rf"(?P<day>1[3-9]|[23]\d)[./-](?P<month>\d\d?)[./-]{year}",
        rf"(?P<month>\d\d?)/(?P<day>1[3-9]|[23]\d)/{year}",
    ]
    return [re.compile(rf"\b{form}(?!\d)") for form in forms]


def find_date(text: str) -> str | None:
    """A whole date that is written in a short text, as YYYY-MM-DD."""
    return next((_iso(match) for form in _forms() if (match := form.search(text))), None)


def dateline(text: str) -> str | None:
    """The date of a line near the top that says when, and little else. A date inside a sentence is an event's."""
    known, particles = layout_words().dateline, layout_words().particles
    for line in islice(filter(str.strip, text[:_TOP_CHARS].splitlines()), _TOP_LINES):
        match = next((match for form in _forms() if (match := form.search(line, 0, _LONGEST_DATELINE))), None)
        if not match or line.startswith(("|", "- ")) or "\t" in line.strip():
            continue
        before, after = line[: match.start()].rstrip(), _BEFORE_STORY.split(line[match.end() :])[0]
        words = _WORD.findall(before)
        if layout_words().dated.search(before) and not _WORD.search(after) and len(words) < 20 and line[-1] != ".":
            return _iso(match)
        is_introduced = not words or before[-1] in ",|·•(–—-" or _introduces(words, known)
        is_bare = all(word[0].isupper() or word in known or word in particles for word in words + _WORD.findall(after))
        if (
            is_introduced
            and not re.search(r"\d{4}", before)
            and is_bare
            and len(after) < _LONGEST_DATELINE // 2
            and not after.startswith(":")
        ):
            return _iso(match)
    return None


def _introduces(words: list[str], known: frozenset[str]) -> bool:
    """As "Updated" and "By Ana Ruiz on" do, and "Flood on" does not."""
    return words[-1].lower() in known and (len(words[-1]) > 2 or words[0].lower() in known)


def _iso(match: re.Match[str]) -> str | None:
    month = match["month"].lower()
    named = (number for number, names in enumerate(layout_words().months, 1) if month in names)
    try:
        return datetime.date(int(match["year"]), next(named, 0) or int(month), int(match["day"])).isoformat()
    except ValueError:
        return None
