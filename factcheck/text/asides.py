"""What a transcriber notes amid the speech: "(APPLAUSE)", "[crosstalk 00:12:03]", a heckle."""

import re

from factcheck.text.abbreviations import Words
from factcheck.text.lines import is_finished, runs_on
from factcheck.text.names import WORDS

_ASIDE = (
    rf"[(\[](?:(?i:(?:[^\W\d_]{{1,12}} ){{0,2}}{WORDS.sounds})[^()\[\]\n]{{0,30}}"
    rf"|(?=[A-Z])(?i:{WORDS.sounds})[^()\[\]]{{0,200}}|(?<=\[)(?i:{WORDS.noises})|{WORDS.directions}"
    r"|(?<=\[)\d{1,2}:\d\d(?::\d\d)?(?:[.,]\d{1,3})?|\d\d:\d\d:\d\d)[)\]]"
)
ASIDE = re.compile(_ASIDE)
# With the white space after them, and the full stop that some records give an aside between sentences.
_ASIDES = re.compile(rf"{_ASIDE}(?:\.?\s*+{_ASIDE})*+(?P<stop>\.(?!\.))?\s*+")
_NEAR = 40


def blank_asides(text: str, words: Words) -> str:
    """The text with white space for its asides, at the same offsets, such that a sentence runs on across one."""
    parts, done = [], 0
    for aside in _ASIDES.finditer(text):
        lead = text[done : aside.start()]
        before, after = lead.rstrip(), text[aside.end() : aside.end() + _NEAR]
        gap = lead[len(before) :] + aside[0]
        blank = " " * len(gap)
        if before and not is_finished(before):
            first = after.partition(" ")[0]
            starts_afresh = "\n" in gap or (first.istitle() and len(first) > 1 and first.lower() in words.common)
            if aside["stop"]:
                stop = len(gap) - len(aside[0]) + aside.start("stop") - aside.start()
                blank = f"{blank[:stop]}.{gap[stop + 1 :]}"
            elif starts_afresh and not (runs_on(before[-_NEAR:], after) or after[:1].isdigit()):
                blank = "\n" * len(gap)
        elif "\n" in gap and not after[:1].islower():
            blank = "\n" * len(gap)
        parts += [before, blank]
        done = aside.end()
    return "".join([*parts, text[done:]])
