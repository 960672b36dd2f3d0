"""Reduce captions to their speech: SRT, WebVTT, and the timed lines that video sites and speech recognisers give.

Caption libraries give cues but no offsets, and pasted captions need offsets into the text as it was pasted.
"""

import html
import re
from collections.abc import Iterator

from factcheck.options import Genre
from factcheck.text.content import Span
from factcheck.text.excerpt import Excerpt
from factcheck.text.lines import lines, trim
from factcheck.text.transcripts import read_label

_CLOCK = r"(?:\d{1,3}:)?\d{1,2}:\d\d"
_ARROW = rf"(?:[.,]\d{{1,3}})? {{0,3}}--> {{0,3}}{_CLOCK}(?:[.,]\d{{1,3}})?"
# "00:01,000 --> 00:03,000" and its settings; the same in brackets, before its text; "0:01" alone.
_TIMING = re.compile(rf"[\s\ufeff]{{0,8}}\[?({_CLOCK})(?:{_ARROW}(?:\]|.*))")
_TIME_ALONE = re.compile(rf"[\s\ufeff]{{0,8}}({_CLOCK})\s*$")
_OPENING = re.compile(rf"[\s\ufeff]*+(?:WEBVTT\b.*?{_ARROW}|(?:\d++\s++)?\[?{_CLOCK}{_ARROW})", re.DOTALL)
_OPENING_WITH_TIMES = re.compile(rf"[\s\ufeff]*+(?:{_CLOCK} *\r?\n[^\n]*[^\W\d][^\n]*+\s*+){{2}}")
_COMMENT = re.compile(r"(?:NOTE|STYLE|REGION)(?:\s|$)")
_MARKUP = re.compile(
    r"<v(?:\.[\w.]{1,40})? (?P<voice>[^<>]{1,60})>|(?P<entity>&#?\w{1,8};)"
    r"|</?(?:[cibuv]|font|lang|ruby|rt)(?:[. ][^<>]{0,80})?>|<[\d:.]{5,13}>|\{\\[^{}]{1,40}\}|♪"
)
_NEW_VOICE = re.compile(r"(?:>>+|(?:&gt;){2,}|-(?=\s|[^\W\d]))\s*")
_LINES_ON_SCREEN = 3


def is_captions(text: str) -> bool:
    return bool(_OPENING.match(text, 0, 10_000) or _OPENING_WITH_TIMES.match(text, 0, 1_000))


def read_captions(text: str) -> Excerpt:
    """Speech as running text: a paragraph for each voice, and a mark at each cue."""
    speech = Excerpt(Genre.DEBATE)
    shown: list[str] = []
    voice = None
    for time, spans in _cues(text):
        words = [" ".join(_MARKUP.sub("", text[start:end]).split()) for start, end in spans]
        repeated = _overlap(shown, words)
        shown = words[-_LINES_ON_SCREEN:]
        for start, end in spans[repeated:]:
            new_voice = _NEW_VOICE.match(text, start, end)
            start = new_voice.end() if new_voice else start
            pieces = list(_pieces(text, start, end))
            line = "".join(piece for piece, _ in pieces)
            tags = (tag["voice"] for tag in _MARKUP.finditer(text, start, end) if tag["voice"])
            named = next(tags, None if new_voice else voice)
            speech.separate("\n\n" if new_voice or named != voice or read_label(line, 0, len(line)) else " ")
            voice = named
            speech.mark(time, voice)
            speech.add(">> " if new_voice else "")
            for piece, span in pieces:
                speech.add(piece, span)
    return speech


def _cues(text: str) -> Iterator[tuple[str, list[Span]]]:
    """Each cue's start time and lines of text."""
    has_arrows = not _OPENING_WITH_TIMES.match(text, 0, 1_000)
    timing_form = _TIMING if has_arrows else _TIME_ALONE
    rows = [(start, end, timing_form.match(text, start, end)) for start, end in lines(text)]
    time, spans = None, list[Span]()
    after_blank = in_comment = False
    for (start, end, timing), (_, _, next_timing) in zip(rows, [*rows[1:], (0, 0, None)], strict=True):
        line = text[start:end].strip()
        in_comment = bool(line) and not timing and (in_comment or (after_blank and bool(_COMMENT.match(line))))
        is_cue_name = has_arrows and next_timing and (line.isdigit() or (after_blank and len(line.split()) < 4))
        if timing:
            if time and spans:
                yield time, spans
            time, spans = timing[1], [trim(text, timing.end(), end)] if text[timing.end() : end].strip() else []
        elif not in_comment and not is_cue_name and _MARKUP.sub("", line).strip():
            spans.append(trim(text, start, end))
        after_blank = start == end or (not line and bool(spans))
    if time and spans:
        yield time, spans


def _overlap(shown: list[str], cue: list[str]) -> int:
    """How many of a cue's first lines rolled up from the cue before."""
    return next((count for count in range(len(shown), 0, -1) if shown[-count:] == cue[:count]), 0)


def _pieces(text: str, start: int, end: int) -> Iterator[tuple[str, Span]]:
    for tag in _MARKUP.finditer(text, start, end):
        yield text[start : tag.start()], (start, tag.start())
        if tag["entity"]:
            yield html.unescape(tag["entity"]), tag.span()
        start = tag.end()
    yield text[start:end], (start, end)
