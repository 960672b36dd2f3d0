"""Cut what punctuation left too long: run-on sentences, unpunctuated speech, lines with no spaces."""

import re
from collections.abc import Iterator

from factcheck.text.abbreviations import ANY_LANGUAGE
from factcheck.text.content import Span

MAX_SENTENCE_CHARS = 600
MAX_SPEECH_CHARS = 260

_PUNCTUATION = re.compile(r"[,;:.!?]\s")
_SPACE = re.compile(r"\s+")
# Places to cut, best first. The cut is at the end of the match.
_WRITTEN_CUTS = (re.compile(r"[;:.!?]\s+|\s[–—-]\s+"), re.compile(r",\s+"), _SPACE)
_NO_LINK = "".join(f"(?<! {word})" for word in sorted(ANY_LANGUAGE.before_subject))
_SPOKEN_CUTS = (
    re.compile(rf"\s(?={ANY_LANGUAGE.new_thought})", re.IGNORECASE),
    re.compile(rf"{_NO_LINK}\s(?={ANY_LANGUAGE.subject}\b)", re.IGNORECASE),
    re.compile(rf"\s(?={ANY_LANGUAGE.link}\s)", re.IGNORECASE),
    _SPACE,
)


def windows(text: str, start: int, end: int) -> Iterator[Span]:
    """Spans that cover `text[start:end]` with no gap or overlap."""
    while end - start > MAX_SPEECH_CHARS:
        reach = min(end, start + MAX_SENTENCE_CHARS)
        is_speech = not _PUNCTUATION.search(text, start, reach) and text[reach - 1] not in '.!?"”)'
        cut = _cut(text, start, end, MAX_SPEECH_CHARS, _SPOKEN_CUTS) if is_speech else None
        if cut is None:
            if reach == end:
                break
            cut = _cut(text, start, end, MAX_SENTENCE_CHARS, _WRITTEN_CUTS) or reach
        yield start, cut
        start = cut
    yield start, end


def _cut(text: str, start: int, end: int, size: int, places: tuple[re.Pattern[str], ...]) -> int | None:
    """The last of the best kind of place that leaves neither side a scrap."""
    low, high = start + size // 3, min(start + size, end - size // 6)
    for place in places:
        if cuts := [match.end() for match in place.finditer(text, low, high)]:
            return cuts[-1]
    return None
