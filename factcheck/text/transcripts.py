"""Decide whether a text is a debate or an interview, and cut it into turns."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise

from factcheck.text.content import Content, Mark, Span
from factcheck.text.labels import Label
from factcheck.text.names import WORDS, is_heading, one_name_each

_PERSONAL = re.compile(rf"[?¿]|\b{WORDS.personal}\b")
_SPOKEN = re.compile(r"[^\d\s$€£].*[.!?…–—\])\"”-][\s\xad]*", re.DOTALL)
_TITLE = re.compile(r"[\s\ufeff]*+(?:# .*+\s*+)?")
_LONG_TURN = 2_000


def is_transcript(text: str, labels: list[Label]) -> bool:
    """Strict on purpose: in an article or a list, taking a label for a speaker would hide it from the reader."""
    first = next((label.start for label in labels if label.name or label.time), 0)
    labels = [label for label in labels if label.is_sure]
    voices = [label for label in labels if label.name != "" and not _is_heading(label)]
    if not voices or len(voices) < 0.7 * len(labels) or voices[0].start > max(600, len(text) // 3):
        return False
    ends = [label.start for label in voices[1:]] + [len(text)]
    bodies = [text[label.end : end] for label, end in zip(voices, ends, strict=True)]
    opens_with_label = bool(_TITLE.fullmatch(text, 0, first)) and not _is_heading(labels[0])
    if sum(bool(label.time) for label in voices) > len(voices) / 2:
        has_speech = sum(bool(body.strip()) for body in bodies) > len(bodies) / 2  # a timetable has none
        return has_speech and (len(voices) > 1 or opens_with_label) and _clock_runs(voices)
    if max(map(len, bodies)) > max(_LONG_TURN, len(text) / 3):  # an article, with a few labels at its edges
        return False
    # A headline such as "Profile: a life on stage" has no full stop.
    openings = [body.strip().partition("\n\n")[0] for body in bodies]
    is_spoken = sum(bool(_SPOKEN.fullmatch(opening)) for opening in openings) > len(bodies) / 2
    is_personal = sum(bool(_PERSONAL.search(opening)) for opening in openings) >= len(bodies) / 4
    changes = [name for name, _ in groupby(label.name for label in voices)]
    if sum(":" in text[label.start : label.end] for label in voices) < len(voices) / 2:  # headings recur too
        are_people = sum(not (name or "").istitle() or " " in (name or "") for name in changes) > len(changes) / 2
        regulars = sum(count >= 4 for count in Counter(changes).values())
        take_turns = regulars > 1 or (opens_with_label and len(changes) > len(set(changes)))
        return are_people and take_turns and is_spoken and is_personal
    if len(changes) >= 1.5 * len(set(changes)):  # people take turns
        return is_spoken or (is_personal and (opens_with_label or len(changes) >= 10))
    is_shouted = all(label.name and label.name.isupper() for label in voices)
    if len(voices) == 1:
        return opens_with_label and is_spoken and is_shouted and is_personal
    is_all_turns = opens_with_label or (is_shouted and voices[0].start < len(text) / 3)
    return is_all_turns and is_spoken and (is_shouted or is_personal)


def turns(source: Content, labels: list[Label]) -> Iterator[tuple[Span, Mark]]:
    """The text between the labels, each stretch with its speaker and time."""
    labels = _with_marked_voices(source, [label for label in labels if not _is_heading(label)])
    speakers = one_name_each([label.name for label in labels if label.name])
    turn = Mark(0)
    for label in labels:
        yield (turn.start, label.start), turn
        turn = Mark(label.end, label.time, turn.speaker if label.name is None else speakers.get(label.name))
    yield (turn.start, len(source.text)), turn


def _with_marked_voices(source: Content, labels: list[Label]) -> list[Label]:
    """Where a file's format names the speaker, as a column or a caption's tag does, the text has no say."""
    marks = [Mark(0), *source.marks]
    starts = [mark.start for mark in marks]
    voices = [Label(b.start, b.start, b.speaker or "") for a, b in pairwise(marks) if a.speaker != b.speaker]
    written = [label for label in labels if not marks[bisect_right(starts, label.start) - 1].speaker]
    return sorted([*voices, *written], key=lambda label: label.start)


def _is_heading(label: Label) -> bool:
    return is_heading(label.name or "")


def _clock_runs(labels: list[Label]) -> bool:
    """Times in a recording go up. Track lengths and race results need not."""
    times = [(label.time.count(":"), label.time.zfill(12)) for label in labels if label.time]
    return sum(a <= b for a, b in pairwise(times)) >= 0.9 * (len(times) - 1)
