"""Build a source from pieces of another text, and find the way back to it."""

from bisect import bisect_left, bisect_right
from dataclasses import replace

from factcheck.options import Genre
from factcheck.text.content import Content, Mark, Sentence, Span


class Excerpt:
    def __init__(self, genre: Genre | None = None) -> None:
        self._genre = genre
        self._parts: list[str] = []
        self._length = 0
        self._marks: list[Mark] = []
        self._starts: list[int] = []
        self._ends: list[int] = []
        self._origins: list[Span] = []

    def add(self, piece: str, origin: Span | None = None) -> None:
        if piece and origin:
            self._starts.append(self._length)
            self._ends.append(self._length + len(piece))
            self._origins.append(origin)
        self._parts.append(piece)
        self._length += len(piece)

    def separate(self, gap: str) -> None:
        """Add `gap`, except at the very start."""
        if self._length:
            self.add(gap)

    def mark(self, location: str | None, speaker: str | None = None) -> None:
        self._marks.append(Mark(self._length, location, speaker))

    def content(self) -> Content:
        return Content("".join(self._parts), marks=tuple(self._marks), genre=self._genre)

    def trace(self, sentence: Sentence) -> Sentence:
        """The same sentence, with the offsets that it has in the text that the pieces came from."""
        first = bisect_right(self._starts, sentence.start) - 1
        last = bisect_left(self._starts, sentence.end) - 1
        start, end = self._origins[first][0], self._origins[last][1]
        # Counted inward from each piece's outer edge, which is exact even where "&amp;" became "&".
        return replace(
            sentence, start=start + sentence.start - self._starts[first], end=end - (self._ends[last] - sentence.end)
        )
