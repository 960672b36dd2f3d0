"""Rows on what a source asserts and what it only passes on, and on who said what."""

import random
import tomllib
from collections.abc import Sequence
from pathlib import Path

from factcheck.options import Language
from factcheck.text.abbreviations import words_of
from train.verifier.generated import Generator
from train.verifier.sets import NOT_SUPPORTED, Example, Labels, N, R, S, word_set

FRAMES = tomllib.loads(Path(__file__).with_name("frames.toml").read_text(encoding="utf-8"))

ENDINGS: list[tuple[str | None, Labels]] = [
    *[("denied", R), ("doubted", NOT_SUPPORTED), ("confirmed", S), (None, N)] * 2,
    ("open", N),
]


class Framer:
    def __init__(self, pairs: Sequence[tuple[str, str]], language: Language, rng: random.Random) -> None:
        """`pairs` are a claim, and a statement that would support it. The two may be the same."""
        self.pairs, self.language, self.rng = pairs, language, rng
        self.frames = FRAMES[language]

    def reported(self) -> Example:
        claim, slots = self._draw()
        kind, labels = self.rng.choices(
            [("passed_on", N), ("disowned", NOT_SUPPORTED), ("idle", N), ("asserted", S)], [50, 12, 7, 28]
        )[0]
        parts = [self._say(kind, slots)]
        if kind == "passed_on":
            ending, labels = self.rng.choice(ENDINGS)
            asks = parts[0].endswith("?")
            parts += [self._say("between", slots)] * (not asks and self.rng.random() < 0.35)
            ending = "yes" if asks and labels == S and self.rng.random() < 0.6 else ending
            parts += [self._say(ending, slots)] if ending else []
            if not asks and self.rng.random() < 0.15:
                claim, labels = self._say("about_the_report", slots), S
        return self._example(claim, ("|" if "|" in parts[0] or ":" in parts[0] else " ").join(parts), labels)

    def attributed(self) -> Example:
        _, slots = self._draw()
        (pronoun, *theirs), (_, *others) = (self.frames[kind] for kind in self.rng.sample(["women", "men"], 2))
        frame, names = self.rng.choice(self.frames["spoken"]), Generator(self.rng, self.language, self.language)
        given = self.rng.choice(others) if "{s}" in frame else self.rng.choice(others + theirs)
        a, b = f"{self.rng.choice(theirs)} {names.name()}", f"{given} {names.name()}"
        r, t = self.rng.sample(self.frames["jobs"], 2)
        source = frame.format(**slots, a=a, b=b, s=pronoun, r=r, t=t)
        if self.rng.random() < 0.45:
            return self._example(self._say("said", {**slots, "a": a}), source, S)
        return self._example(self._say("said", {**slots, "a": b}), source, NOT_SUPPORTED, word_set(b))

    def _draw(self) -> tuple[str, dict[str, str]]:
        drawn, slots = self.rng.sample(self.pairs, 3), dict[str, str]()
        for name, (_, statement) in zip("cxy", drawn, strict=True):
            text = statement.rstrip(". ")
            is_name = text.split()[0].lower() not in words_of(self.language).common
            slots |= {name.upper(): text, name: text if is_name else text[0].lower() + text[1:]}
        return drawn[0][0], slots

    def _say(self, kind: str, slots: dict[str, str]) -> str:
        return self.rng.choice(self.frames[kind]).format(**slots)

    def _example(self, claim: str, source: str, labels: Labels, failing: frozenset[str] = frozenset()) -> Example:
        texts = (source.replace("|", "\n\n"),)
        return Example(claim, (), labels, language=self.language, sources=texts, failing=failing)
