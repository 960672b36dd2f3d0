"""Category counts from a word list in LIWC's `.dic` format, and counts of surface forms."""

import re
from collections.abc import Sequence

import torch
from torch import Tensor

from factcheck.errors import InputError

_WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)?")
_SURFACE = {
    name: re.compile(pattern)
    for name, pattern in {
        "words": r"\w+",
        "long words": r"[^\W\d]{7,}",
        "figures": r"\d+(?:[.,]\d+)*",
        "large figures": r"\b\d{1,3}(?:[.,]\d{3})+\b",
        "years": r"\b(?:19|20)\d\d\b",
        "percent signs": r"%",
        "currency signs": r"[$€£]",
        "names": r"(?<=[^.!?] )[A-ZÁÉÍÓÚÑ][a-záéíóúñ]+",
        "words in capitals": r"\b[A-ZÁÉÍÓÚÑ]{2,}\b",
        "question marks": r"\?",
        "exclamation marks": r"!",
        "quotation marks": r'["“”«»]',
        "commas": r",",
        "colons": r"[:;]",
        "breaks": r"--|—| - |\.\.\.|…",
        "mentions": r"@\w",
        "hashtags": r"#\w",
        "emoji": "[\u2600-\u27bf\U0001f300-\U0001faff]",
    }.items()
}


class Lexicon:
    """A `.dic` has `id name` lines between two `%` lines, then `word id id ...` lines. A `*` ends a stem."""

    def __init__(self, dic: str) -> None:
        parts = re.split(r"^%\s*$", dic, flags=re.MULTILINE)
        categories = dict(re.findall(r"^\s*(\d+)[ \t]+(\S.*?)\s*$", parts[1], re.MULTILINE)) if len(parts) == 3 else {}
        column = {number: i for i, number in enumerate(categories)}
        self.entries: dict[str, list[int]] = {}
        for line in parts[-1].splitlines():
            if found := re.match(r"\s*(\S.*?)[\s,]+(\d.*)", line):
                self.entries[found[1].lower()] = [column[n] for n in re.split(r"[\s,]+", found[2]) if n in column]
        if not any(self.entries.values()):
            raise InputError("This is not a .dic file. It needs categories between two lines of %, and then words.")
        self.names = [*categories.values(), *_SURFACE]
        self.width = len(self.names)
        self.longest_phrase = max(entry.count(" ") for entry in self.entries) + 1
        self.longest_entry = max(map(len, self.entries))

    def __call__(self, texts: Sequence[str]) -> Tensor:
        return torch.tensor([self.count(text) for text in texts], dtype=torch.float32).log1p()

    def count(self, text: str) -> list[int]:
        counts = [0] * (self.width - len(_SURFACE))
        words = _WORD.findall(text.lower().replace("’", "'"))
        for size in range(1, self.longest_phrase + 1):
            for start in range(len(words) - size + 1):
                for column in self._categories(" ".join(words[start : start + size])):
                    counts[column] += 1
        return counts + [len(pattern.findall(text)) for pattern in _SURFACE.values()]

    def _categories(self, phrase: str) -> list[int]:
        """Those of the exact entry, or else of the longest stem that reaches into the last word."""
        if phrase in self.entries:
            return self.entries[phrase]
        for end in range(min(len(phrase), self.longest_entry), phrase.rfind(" ") + 1, -1):
            if (stem := phrase[:end] + "*") in self.entries:
                return self.entries[stem]
        return []
