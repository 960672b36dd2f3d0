"""A sentence without what does not change its claim, so that repeats can be found."""

import re
from dataclasses import dataclass

from factcheck.languages import WordSet, profile
from factcheck.options import Language

_WORD = re.compile(r"(?<!\w)[-−](?=\d)|\d+(?:[.,]\d+)*|[^\W\d_]+|[%$€£?<>+]")
_STUTTER = re.compile(r"(?<!\S)((?:\D\S* ){1,4}?)\1+")
_STEM = 5  # letters


@dataclass(frozen=True)
class RepeatWords:
    fillers: re.Pattern[str]
    movable: re.Pattern[str]
    spellings: dict[str, str]
    negations: WordSet
    figures: WordSet
    personal: WordSet
    pointing: re.Pattern[str]
    light: WordSet


@dataclass(frozen=True)
class Wording:
    words: tuple[str, ...]  # in order, with any phrase of time moved to the end
    exact: tuple[str, ...]  # its figures, negations and question mark, which every repeat must share
    stems: frozenset[str]
    personal: bool  # it has "I", "we" or "you", so it depends on who says it
    pointing: bool  # it has "he" or "it", so it depends on what came before


def wording(text: str, language: Language) -> Wording:
    known = profile(language, "repeats", RepeatWords)
    text = known.fillers.sub("", " ".join(text.lower().replace("’", "'").split()))
    for pattern, spelling in known.spellings.items():
        text = re.sub(pattern, spelling, text)
    times = [match[0] for match in known.movable.finditer(text)]
    if len(times) == 1:  # with two, their places say what happened when
        text = f"{known.movable.sub('', text)} {times[0]}"
    words = _STUTTER.sub(r"\1", " ".join(_WORD.findall(text)) + " ").split()
    return Wording(
        words=tuple(words),
        exact=tuple(sorted(w for w in words if not w.isalpha() or w in known.negations or w in known.figures)),
        stems=frozenset(word[:_STEM] for word in words if word not in known.light),
        personal=not known.personal.isdisjoint(words),
        pointing=bool(known.pointing.search(" ".join(words))),
    )
