"""A claim's context: its speaker and the text before it, written `Speaker: text`. It is never evidence."""

import re
from dataclasses import dataclass
from typing import Self

from factcheck.languages import profile
from factcheck.options import Language
from factcheck.text.content import Content, Sentence
from factcheck.text.sentences import split

MOST_CHARS = 1_000

_NAME_PART = r"(?:[A-ZÁÉÍÓÚÑ][\w.'’-]*|@\w+)"
_NAME = re.compile(rf"{_NAME_PART}(?: (?:(?:de|del|la|van|von) )*{_NAME_PART}){{0,5}}")
# A speaker who is not shaped like a name, such as "tom bell", stands in brackets. "[?]" is someone unknown.
_LABEL = re.compile(rf"^({_NAME.pattern}|\[.{{1,200}}?\]):(?: |$)", re.MULTILINE)
_UNKNOWN = "?"


@dataclass(frozen=True)
class ContextWords:
    points_away: re.Pattern[str]
    first_person: dict[str, str]


def write_context(before: tuple[Sentence, ...], speaker: str | None) -> str:
    """One line for each change of speaker. The last label is the claim's own speaker."""
    lines: list[str] = []
    current = None
    for who, text in [*((s.speaker, " ".join(s.text.split())) for s in before), (speaker, "")]:
        if not lines or who != current:
            label = who if who and _NAME.fullmatch(who) else f"[{who or _UNKNOWN}]"
            lines.append(f"{label}:" if who or lines else "")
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
        speaker = [_UNKNOWN, *_LABEL.findall(text)][-1].removeprefix("[").removesuffix("]")
        sentences = split(Content(_LABEL.sub("\n", text)), language) if text else []
        return cls(None if speaker == _UNKNOWN else speaker, tuple(s.text for s in sentences[:-3:-1]), language)

    def resolve(self, claim: str) -> str:
        """The claim with its speaker for "I", so that another person's act cannot support it. Quotes stay."""
        if not self.speaker:
            return claim
        name = self.speaker.title() if self.speaker.isupper() else self.speaker
        parts = re.split(r'("[^"]*"|“[^”]*”|«[^»]*»)', claim)
        for pattern, wording in profile(self.language, "context", ContextWords).first_person.items():
            parts[::2] = [re.sub(pattern, wording.format(name).replace("\\", r"\\"), part) for part in parts[::2]]
        return "".join(parts)

    def hint(self, claim: str) -> str:
        """More words to search by, for a claim that points outside itself."""
        if profile(self.language, "context", ContextWords).points_away.search(claim):
            return " ".join([self.speaker or "", *reversed(self.before)]).strip()
        return ""
