"""Rich Text Format."""

import re
from collections.abc import Iterator
from itertools import groupby

from striprtf.striprtf import rtf_to_text

from factcheck.errors import InputError
from factcheck.sources.blocks import Block, Paragraph, write
from factcheck.sources.tables import Box, Grid
from factcheck.text.content import Content
from factcheck.text.raised import DOWN, UP, settle

MAX_CONTROLS = 2_000_000

_CONTROL = re.compile(r"\\(strike|striked|v|deleted|super|nosupersub|plain|cell|nestcell)(?![a-z])(\d?) ?|\\.|[{}]")
_HIDE, _SHOW, _CELL = "\x10", "\x11", "\x12"


def read_rtf(data: bytes, name: str) -> Content:
    if not data.lstrip().startswith(b"{\\rtf"):
        raise InputError(f"{name} is damaged, or is not the kind of file that its name says.")
    rtf = re.sub(r"[0-9a-fA-F\r\n]{200,}", "", data.decode("latin-1"))  # pictures
    if sum(map(rtf.count, "\\{}")) > MAX_CONTROLS or len(rtf) > 5 * MAX_CONTROLS:
        raise InputError(f"{name} has more formatting codes than the limit of {MAX_CONTROLS:,}. Split it into parts.")
    try:
        text = rtf_to_text(_marked(rtf), errors="replace")
    except (ValueError, LookupError, TypeError, OverflowError) as error:
        raise InputError(f"{name} is damaged, or is not the kind of file that its name says.") from error
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")  # an emoji comes as two halves
    return write(_blocks(re.sub(f"{_HIDE}[^{_SHOW}{_CELL}]*|{_SHOW}", "", text)), name)


def _marked(rtf: str) -> str:
    """The library drops all formatting, so what is hidden, struck out or raised is first marked in the text."""
    groups: list[frozenset[str]] = [frozenset()]

    def mark(control: re.Match[str]) -> str:
        before, word = groups[-1], control[1]
        if word in ("cell", "nestcell"):
            return "{}" + _CELL
        if control[0] == "{":
            groups.append(before)
        elif control[0] == "}" and len(groups) > 1:
            groups.pop()
        elif word:
            ended = before if word == "plain" else {"super"} if word == "nosupersub" else {word}
            groups[-1] = before - ended if word in ("plain", "nosupersub") or control[2] == "0" else before | {word}
        was, now = (_HIDE if looks - {"super"} else UP if looks else "" for looks in (before, groups[-1]))
        return control[0] + ("{}" + {_HIDE: _SHOW, UP: DOWN, "": ""}[was] + now if was != now else "")

    return _CONTROL.sub(mark, rtf)


def _blocks(text: str) -> Iterator[Block]:
    for is_table, lines in groupby(text.split("\n"), key=lambda line: _CELL in line):
        if is_table:
            yield Grid([[Box(settle(cell)) for cell in line.split(_CELL)] for line in lines], merges=False)
        else:
            yield from (Paragraph(settle(line)) for line in lines)
