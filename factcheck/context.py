"""A claim's context: its speaker and the text before it, written `Speaker: text`. It is never evidence."""

import re
from dataclasses import dataclass
from typing import Self

from factcheck.options import Language
from factcheck.text.sentences import split
from factcheck.text.source import Sentence, Source

MOST_CHARS = 1_000

_NAME_PART = r"(?:[A-ZÁÉÍÓÚÑ][\w.'’-]*|@\w+)"
_LABEL = re.compile(rf"^({_NAME_PART}(?: (?:(?:de|del|la|van|von) )*{_NAME_PART}){{0,5}}):(?: |$)", re.MULTILINE)
_POINTS_AWAY = re.compile(
    r"\b(?:i|me|my|we|our|you|your|he|him|his|she|her|it|its|they|them|their|this|that|these|those)\b", re.IGNORECASE
)
_FIRST_PERSON = {
    Language.EN: {r"\bI['’]m\b|\bI am\b": "{} is", r"\bI['’]ve\b|\bI have\b": "{} has", r"\bI['’]ll\b": "{} will",
                  r"\bI['’]d\b": "{} would", r"(?<!War )\bI\b(?![-.])|\bme\b": "{}", r"\b[Mm]y\b": "{}'s"},
    Language.ES: {r"\b[Yy]o\b": "{}"},
}  # fmt: skip


def write_context(before: tuple[Sentence, ...], speaker: str | None) -> str:
    """One line for each change of speaker. The last label is the claim's own speaker."""
    lines: list[str] = []
    current = None
    for who, text in [*((s.speaker, " ".join(s.text.split())) for s in before), (speaker, "")]:
        if not lines or who != current:
            lines.append(f"{who}:" if who else "")
        lines[-1] = f"{lines[-1]} {text}".strip()
        current = who
    return "\n".join(lines).strip()


@dataclass(frozen=True)
class Context:
    speaker: str | None
    before: tuple[str, ...]  # up to two sentences, nearest first
    language: Language

    @classmethod
    def parse(cls, text: str | None, language: Language) -> Self:
        text = (text or "")[-MOST_CHARS:]
        labels = _LABEL.findall(text)
        sentences = split(Source(_LABEL.sub("\n", text)), language) if text else []
        return cls(labels[-1] if labels else None, tuple(s.text for s in sentences[:-3:-1]), language)

    def resolve(self, claim: str) -> str:
        """The claim with its speaker for "I", so that another person's act cannot support it. Quotes stay."""
        if not self.speaker:
            return claim
        name = self.speaker.title() if self.speaker.isupper() else self.speaker
        parts = re.split(r'("[^"]*"|“[^”]*”|«[^»]*»)', claim)
        for pattern, wording in _FIRST_PERSON[self.language].items():
            parts[::2] = [re.sub(pattern, wording.format(name), part) for part in parts[::2]]
        return "".join(parts)

    def hint(self, claim: str) -> str:
        """More words to search by, for a claim that points outside itself. Spanish often has no pronoun to show it."""
        if self.language is Language.ES or _POINTS_AWAY.search(claim):
            return " ".join([self.speaker or "", *reversed(self.before)]).strip()
        return ""
