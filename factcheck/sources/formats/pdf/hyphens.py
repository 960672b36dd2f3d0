"""Whether a hyphen at the end of a line is part of its word."""

import re
from itertools import pairwise

_WORD = re.compile(r"\w+(?:-\w+)*")


class Hyphens:
    """Kept in "well-known" and "COVID-19", dropped from "govern-ment". The rest of the document says which it is."""

    def __init__(self, lines: list[str]) -> None:
        # A line's first and last word may be halves.
        self._words = {word for line in lines for word in _WORD.findall(line.lower())[1:-1]}
        cuts = ["".join(_halves(*pair)) for pair in pairwise(lines) if pair[0][-1] == "-" and pair[1][0].islower()]
        self._breaks_words = len(cuts) < 3 or any(word in self._words for word in cuts)

    def between(self, line: str, following: str) -> str:
        left, right = _halves(line, following)
        if left + right in self._words:
            return ""
        are_words = len(left) > 3 and {left, right} <= self._words
        is_compound = f"{left}-{right}" in self._words or "-" in left or are_words or not self._breaks_words
        is_one_word = line[-2].isalpha() and following[0].isalpha() and line[-2].isupper() == following[0].isupper()
        return "-" if is_compound or not is_one_word else ""


def _halves(line: str, following: str) -> tuple[str, str]:
    return (_WORD.findall(line[-60:]) or [""])[-1].lower(), (_WORD.findall(following[:60]) or [""])[0].lower()
