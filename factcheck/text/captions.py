"""Reduce captions to their speech: SRT, WebVTT, SBV, Teams, and the timed lines of video sites and speech recognisers.

Caption libraries give cues but no offsets, and pasted captions need offsets into the text as it was pasted.
"""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, pairwise

from factcheck.options import Genre
from factcheck.text.content import Span
from factcheck.text.excerpt import Excerpt
from factcheck.text.labels import find_labels
from factcheck.text.lines import is_finished, lines, trim
from factcheck.text.names import is_name, person

_CLOCK = r"(?:\d{1,3}:\d\d?:\d\d?|\d\d?:\d\d)"
_ARROW = rf"(?:(?:[.,]\d{{1,3}})? {{0,3}}--> {{0,3}}|\.\d{{3}},){_CLOCK}(?:[.,]\d{{1,3}})?"  # a comma in SBV
# "00:01,000 --> 00:03,000" and its settings; the same in brackets, before its text; "0:01" alone.
_TIMING = re.compile(rf"[\s\ufeff]{{0,8}}\[?({_CLOCK})(?:{_ARROW}(?:\]|.*))")
_TIME_ALONE = re.compile(rf"[\s\ufeff]{{0,8}}({_CLOCK})\s*$")
_OPENING = re.compile(rf"[\s\ufeff]*+(?:WEBVTT\b.*?{_CLOCK}{_ARROW}|(?:\d++\s++)?\[?{_CLOCK}{_ARROW})", re.DOTALL)
_OPENING_WITH_TIMES = re.compile(rf"[\s\ufeff]*+(?:{_CLOCK} *\r?\n[^\n]*[^\W\d][^\n]*+\s*+){{2}}")
_COMMENT = re.compile(r"(?:NOTE|STYLE|REGION)(?:\s|$)")
_CUE_NUMBER = re.compile(r"\d+|[\da-f-]{36}(?:/[\d-]+)?")
_VOICE = re.compile(r"<v(?:\.[\w.-]{1,40})?[ \t]([^<>]{1,200})>")
_MARKUP = re.compile(
    rf"(?P<entity>&#?\w{{1,8}};)|{_VOICE.pattern}"
    r"|</?(?:[cibuv]|font|lang|ruby|rt)(?:[. ][^<>]{0,80})?>|<[\d:.]{5,13}>|\{\\[^{}]{1,40}\}|♪"
)
_NEW_VOICE = re.compile(r"(?:>>+|(?:&gt;){2,}|-(?=\s|[^\W\d]))\s*")
_SECOND_VOICE = re.compile(r"<v[ \t.]|(?<=</v>)|(?<= )(?:>>|&gt;&gt;)|(?<=[.!?] )-(?= ?[A-Z¿¡])")
_LINES_ON_SCREEN = 3

_Cue = tuple[str, list[Span]]  # its start time, and its lines


@dataclass(frozen=True)
class _Line:
    time: str
    voice: str | None  # as a tag gives it; empty where a voice has ended, and None where it goes on
    is_new_voice: bool  # marked with ">>" or a dash
    pieces: list[tuple[str, Span]]

    @property
    def text(self) -> str:
        return "".join(piece for piece, _ in self.pieces)


def is_captions(text: str) -> bool:
    return bool(_OPENING.match(text, 0, 10_000) or _OPENING_WITH_TIMES.match(text, 0, 1_000))


def read_captions(text: str) -> Excerpt:
    """Speech as running text: a paragraph for each voice, and a mark at each cue."""
    spoken = list(_spoken_lines(text))
    said = [line.text for line in spoken]
    labels = {label.start: label for label in find_labels("\n".join(said))}
    starts = accumulate((len(line) + 1 for line in said), initial=0)
    speech = Excerpt(Genre.DEBATE)
    voice = labelled = None
    for line, start, before in zip(spoken, starts, ["", *said], strict=False):
        label = None if line.voice else labels.get(start)
        named = line.voice or (None if label or line.is_new_voice or line.voice == "" else voice)
        # Meetings label every cue, even in mid-sentence.
        goes_on = label and label.name and label.name == labelled and not (is_finished(before) or line.is_new_voice)
        speech.separate("\n\n" if (label and not goes_on) or line.is_new_voice or named != voice else " ")
        voice, labelled = named, label.name if label else labelled
        speech.mark(line.time, voice)
        skipped = label.end - start if label and goes_on else 0
        for piece, (left, right) in line.pieces:
            speech.add(piece[skipped:], (left + skipped, right))
            skipped = max(0, skipped - len(piece))
    return speech


def _spoken_lines(text: str) -> Iterator[_Line]:
    cues = list(_cues(text))
    has_names = _open_with_names(text, cues)
    shown: list[tuple[str | None, str]] = []
    voice: str | None = None
    for time, rows in cues:
        if has_names:
            voice, rows = (text[slice(*rows[0])], rows[1:]) if len(rows) > 1 else ("", rows)
        spans = [span for row in rows for span in _by_voice(text, *row)]
        parts = [text[start:end] for start, end in spans]
        tags = [tag and html.unescape(tag[1]).strip() for tag in map(_VOICE.search, parts)]
        words = [(tag or voice, " ".join(_MARKUP.sub("", one).split())) for tag, one in zip(tags, parts, strict=True)]
        repeated = 0 if has_names else _overlap(shown, words)
        shown = words[-_LINES_ON_SCREEN:]
        for i, (start, end) in enumerate(spans):
            is_outside = has_names and i and text.count("\n", spans[i - 1][1], start) > 1  # what follows the last cue
            voice = "" if is_outside else tags[i] or voice
            if i >= repeated and words[i][1]:
                sign = _NEW_VOICE.match(text, start, end)
                pieces = [(">> ", sign.span())] if sign and not voice else []
                pieces += _pieces(text, sign.end() if sign else start, end)
                yield _Line(_padded(time), voice and person(voice), bool(sign), pieces)
                voice = None
            if parts[i].endswith("</v>"):
                voice = ""


def _cues(text: str) -> Iterator[_Cue]:
    has_arrows = not _OPENING_WITH_TIMES.match(text, 0, 1_000)
    has_cue_names = "WEBVTT" in text[:100]
    timing_form = _TIMING if has_arrows else _TIME_ALONE
    rows = [(start, end, timing_form.match(text, start, end)) for start, end in lines(text)]
    timings = [timing for _, _, timing in rows] + [None, None]
    time, spans = None, list[Span]()
    after_blank = in_comment = False
    for i, (start, end, timing) in enumerate(rows):
        line = text[start:end].strip()
        in_comment = bool(line) and not timing and (in_comment or (after_blank and bool(_COMMENT.match(line))))
        is_apart = after_blank and spans and timings[i + 2] and rows[i + 1][0] == rows[i + 1][1]  # double-spaced
        is_number = (timings[i + 1] or is_apart) and _CUE_NUMBER.fullmatch(line)
        is_named = timings[i + 1] and after_blank and (has_cue_names or len(line.split()) < 4)
        if timing:
            if time and spans:
                yield time, spans
            time, spans = timing[1], [trim(text, timing.end(), end)] if text[timing.end() : end].strip() else []
        elif line and not in_comment and not (has_arrows and (is_number or is_named)):
            spans.append(trim(text, start, end))
        after_blank = start == end or (not line and bool(spans))
    if time and spans:
        yield time, spans


def _open_with_names(text: str, cues: list[_Cue]) -> bool:
    """Whether each cue's first line is its speaker, as in a transcript from Teams, which does not pad its times."""
    firsts = [text[slice(*rows[0])] for _, rows in cues if len(rows) > 1]
    names = [first for first in firsts if len(first) < 100 and is_name(first) and not first.isupper()]
    is_teams = any(time != _padded(time) for time, _ in cues)
    recur = len(names) > len(firsts) / 2 and len(set(firsts)) <= 0.6 * len(firsts)
    return len(firsts) >= 0.8 * len(cues) and (recur or (is_teams and bool(names)))


def _padded(time: str) -> str:
    first, *rest = time.split(":")
    return ":".join([first, *(part.zfill(2) for part in rest)])


def _by_voice(text: str, start: int, end: int) -> Iterator[Span]:
    cuts = [start, *(match.start() for match in _SECOND_VOICE.finditer(text, start, end)), end]
    return (trim(text, left, right) for left, right in pairwise(cuts) if text[left:right].strip())


def _overlap(shown: list[tuple[str | None, str]], cue: list[tuple[str | None, str]]) -> int:
    """How many of a cue's first lines rolled up from the cue before."""
    return next((count for count in range(len(shown), 0, -1) if shown[-count:] == cue[:count]), 0)


def _pieces(text: str, start: int, end: int) -> Iterator[tuple[str, Span]]:
    for tag in _MARKUP.finditer(text, start, end):
        yield text[start : tag.start()], (start, tag.start())
        if tag["entity"]:
            yield html.unescape(tag["entity"]), tag.span()
        start = tag.end()
    yield text[start:end], (start, end)
