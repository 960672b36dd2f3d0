"""Tell the line breaks that end something (paragraphs, headings, list items) from hard wraps."""

import re
from collections.abc import Iterator

from factcheck.text.abbreviations import ANY_LANGUAGE, Words
from factcheck.text.content import Span

_LINE = re.compile(r"([^\n\r\v\f\x85\u2028\u2029]*)(?:\r\n|.|\Z)", re.DOTALL)
_ITEM = re.compile(r"[•◦▪●‣·\uf0b7|]|[-*+–—>]\s|#{1,6}\s|\(?(?:\d{1,2}(?:\.\d{1,2}){0,3}|[a-z]|[ivx]{2,4})[.)]\s")
_FIELD = re.compile(r"[^\W\d][\w ]{0,24}:\s")
_FULL_STOP = re.compile(r"[.!?…][\"'”’»)]?(?:\s|$)")
_NUMBER_THEN_STOP = re.compile(r"\d+\.")
_WRAP_WIDTHS = range(25, 140)


def lines(text: str, start: int = 0, end: int | None = None) -> Iterator[Span]:
    """Every line, blank ones too, without its line end."""
    return (match.span(1) for match in _LINE.finditer(text, start, len(text) if end is None else end))


def trim(text: str, start: int, end: int) -> Span:
    """The span without the white space at its ends."""
    rest = text[start:end].lstrip()
    return end - len(rest), end - len(rest) + len(rest.rstrip())


def paragraphs(text: str, start: int = 0, end: int | None = None) -> Iterator[list[Span]]:
    """The runs of lines between blank lines."""
    run: list[Span] = []
    for left, right in lines(text, start, end):
        if text[left:right].strip():
            run.append((left, right))
        elif run:
            yield run
            run = []
    if run:
        yield run


def blocks(text: str, start: int, end: int, words: Words) -> Iterator[Span]:
    """Spans that no sentence crosses."""
    for spans in paragraphs(text, start, end):
        first = 0
        if len(spans) > 1:
            rows = [text[left:right].strip() for left, right in spans]
            last_stop = next((i for i in reversed(range(len(rows))) if _FULL_STOP.search(rows[i])), -1)
            for i in range(1, len(rows)):
                width = max(map(len, rows[max(0, i - 3) : i + 2]))
                if not _is_wrap(rows[i - 1], rows[i], width, i <= last_stop, words):
                    yield spans[first][0], spans[i - 1][1]
                    first = i
        yield spans[first][0], spans[-1][1]


def runs_on(line: str, following: str) -> bool:
    """Whether the words alone show that a sentence goes on in the next line."""
    return (is_open(line) or following[:1].islower()) and not _ITEM.match(following)


def is_cut_prose(line: str, following: str, width: int) -> bool:
    """Whether a line of prose fills the page's width and stops in mid-sentence. A table's row is not prose."""
    is_prose = line[-1].isalpha() and sum(word.islower() for word in line.split()) >= 6
    return is_prose and len(line) >= 0.7 * width and not _ITEM.match(following)


def is_finished(line: str) -> bool:
    """Whether it ends as a sentence does, or breaks off with a dash."""
    return line.rstrip(" \t\xa0\xad*_")[-1:] in ".!?…:–—-)]\"'”’»"


def is_open(line: str) -> bool:
    """Whether it cannot end where it does."""
    return line[-1] in ",-‐" or line.rsplit(None, 1)[-1] in ANY_LANGUAGE.connectives


def _is_wrap(line: str, following: str, width: int, stop_ahead: bool, words: Words) -> bool:
    """Whether `line` may run on. `width` is the longest line nearby; `stop_ahead`, whether a full stop follows."""
    if _ITEM.match(following):
        return is_open(line) and line[-1] != "," and bool(_NUMBER_THEN_STOP.match(following))  # "rose to\n42. Then"
    if line.startswith("# ") or line.startswith("##") or line[-1] == "|":
        return False
    if is_open(line) or line[-1] == ".":  # a full stop is judged later, with the word before it
        return True
    next_word = following.split(None, 1)[0]
    is_full = width in _WRAP_WIDTHS and len(line) + len(next_word) >= 0.75 * width
    if following[0].islower():
        return stop_ahead or is_full
    starts_afresh = next_word.lower() in words.common and next_word != "I" and next_word.istitle()
    return stop_ahead and is_full and not (starts_afresh or _is_heading(line) or _FIELD.match(following))


def _is_heading(line: str) -> bool:
    long_words = [word for word in line.split() if len(word) > 3]
    return line[-1] == ":" or (not _FULL_STOP.search(line) and not any(word[0].islower() for word in long_words))
