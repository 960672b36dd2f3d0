"""Match a profile's patterns against text, whatever its letter case and accents."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from typing import Generic, TypeVar

T = TypeVar("T")


class _Folding(dict[int, str]):
    def __missing__(self, code: int) -> str:
        character = chr(code)
        self[code] = " " if character.isspace() else unicodedata.normalize("NFD", character.lower())[0]
        return self[code]


_FOLDING = _Folding({0xA0: "\xa0", 0x202F: "\xa0", 0x2009: "\xa0", 0x2212: "-"})


def fold(text: str) -> str:
    """Lower case without accents, a character for a character, so that offsets hold."""
    return text.translate(_FOLDING)


class Phrases(Generic[T]):
    """Patterns with their meanings. The first that fits wins, and none starts or ends inside a word."""

    def __init__(self, meanings: Mapping[str, T], *, after: str = "") -> None:
        self._meanings = list(meanings.values())
        choices = "|".join(f"({pattern})" for pattern in meanings)
        outside_word = r"(?:(?<![^\W\d_])|(?![^\W\d_]))"
        self._pattern = re.compile(f"{outside_word}(?:{choices}){outside_word}{after}")

    def at(self, text: str, start: int = 0) -> tuple[T, int] | None:
        """The meaning of the phrase that starts here, and its end."""
        match = self._pattern.match(text, start)
        return (self._meaning(match), match.end()) if match else None

    def find(self, text: str, start: int = 0, end: int | None = None) -> Iterator[tuple[T, int, int]]:
        for match in self._pattern.finditer(text, max(start, 0), len(text) if end is None else end):
            yield self._meaning(match), *match.span()

    def _meaning(self, match: re.Match[str]) -> T:
        return self._meanings[(match.lastindex or 1) - 1]
