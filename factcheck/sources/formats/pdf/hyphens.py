"""Whether a hyphen at the end of a line is part of its word."""

import re

_WORD = re.compile(r"\w+(?:-\w+)*")


def whole_words(line: str) -> list[str]:
    """Leaves out the first and last word, which may be halves."""
    return _WORD.findall(line.lower())[1:-1]


def hyphen(line: str, following: str, vocabulary: set[str]) -> str:
    """Kept in "well-known" and "COVID-19", dropped from "govern-ment". The rest of the document says which it is."""
    left, right = (_WORD.findall(line[-60:]) or [""])[-1].lower(), (_WORD.findall(following[:60]) or [""])[0].lower()
    if left + right in vocabulary:
        return ""
    is_compound = f"{left}-{right}" in vocabulary or "-" in left or (len(left) > 3 and {left, right} <= vocabulary)
    is_one_word = line[-2].isalpha() and following[0].isalpha() and line[-2].isupper() == following[0].isupper()
    return "-" if is_compound or not is_one_word else ""
