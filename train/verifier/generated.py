"""Generated rows for the reasoning that NLI backbones get wrong. Their labels follow from how they are made."""

import random
import re
from dataclasses import dataclass
from typing import Any

from factcheck.options import Language
from train.verifier.numbers import PHRASES, Numbers, significant
from train.verifier.sets import Example, Labels, N, R, S

Row = tuple[str, list[str], Labels]  # claim, sentences, labels

_SYLLABLES = "al bra cor dan el fen gar hol is jor kal lun mar nor os pel quin ros sel tor ur val wen zan ta ri mo"


def sentence(text: str) -> str:
    text = re.sub(r"\b(de|a) el\b", lambda found: {"de": "del", "a": "al"}[found[1]], " ".join(text.split()))
    text = re.sub(r"\b(millón|millones) (?=\w{4})(?!\w*(?:cien|enta|int|dieci|quin))", r"\1 de ", text)
    return f"{text[0].upper()}{text[1:].rstrip('.')}."


@dataclass(frozen=True)
class Subject:
    entry: dict[str, Any]
    name: str
    short: bool = False

    def called(self, language: Language) -> str:
        return self.entry[language][self.short].format(n=self.name)


class Generator:
    """Claims in one language against sources in the same or the other."""

    def __init__(self, rng: random.Random, claims: Language, sources: Language) -> None:
        self.rng = rng
        self.claim = Numbers(rng, claims)
        self.source = Numbers(rng, sources)

    def example(self, kind: str | None = None) -> Example:
        """A row of the kind that a method of this name makes, or of any."""
        kinds = {
            self.quantity: 26,
            self.time: 14,
            self.correction: 12,
            self.two_subjects: 10,
            self.silent: 6,
            self.two_parts: 10,
            self.rumour: 6,
            self.roles: 7,
            self.two_hops: 4,
        }
        make = getattr(self, kind) if kind else self.rng.choices(list(kinds), list(kinds.values()))[0]
        claim, sentences, labels = make()
        return Example(sentence(claim), tuple(map(sentence, sentences)), labels, language=self.claim.language)

    def name(self) -> str:
        return "".join(self.rng.choices(_SYLLABLES.split(), k=self.rng.choice([2, 2, 3]))).title()

    def subject(self) -> Subject:
        return Subject(self.rng.choice(PHRASES["subject"]), self.name(), self.rng.random() < 0.5)

    def facts(self, subject: Subject, count: int, kind: str = "quantity") -> list[str]:
        return self.rng.sample([fact for fact in subject.entry["facts"] if fact in PHRASES[kind]], count)

    def state(self, side: Numbers, subject: Subject, fact: str, value: str, pronoun: bool = False) -> str:
        frames = {**PHRASES["quantity"], **PHRASES["time"]}[fact][side.language]
        leading = [frame for frame in frames if frame.startswith("{e}")]
        if pronoun and leading:
            return self.rng.choice(leading).format(e=PHRASES[side.language]["pronoun"], q=value, y=value)
        return self.rng.choice(frames).format(e=subject.called(side.language), q=value, y=value)

    def pair(self, subject: Subject, fact: str, true: bool, pronoun: bool = False) -> tuple[str, str]:
        """A claim about one fact, and the source's sentence that settles it."""
        if fact in PHRASES["time"]:
            year = self.rng.choice([self.rng.randint(1401, 2024), self.rng.randint(1801, 2024)])
            said = self.source.date(year, self.rng.randrange(12), self.rng.randint(1, 28))
            claimed = self.claim.describe_year(year, true)
        else:
            scale = PHRASES["quantity"][fact]["scale"]
            value = self.source.draw(scale)
            said, claimed = self.source.write(value, scale), self.claim.describe(value, scale, true)
        return self.state(self.claim, subject, fact, claimed), self.state(self.source, subject, fact, said, pronoun)

    def _single(self, kind: str) -> Row:
        subject, true = self.subject(), self.rng.random() < 0.5
        (fact,) = self.facts(subject, 1, kind)
        claim, said = self.pair(subject, fact, true)
        sentences = [self.source.say("asides", c=said) if self.rng.random() < 0.25 else said]
        if self.rng.random() < 0.2:
            other = self.rng.choice([other for other in subject.entry["facts"] if other != fact])
            sentences.insert(self.rng.randrange(2), self.pair(subject, other, True)[1])
        return claim, sentences, S if true else R

    def quantity(self) -> Row:
        return self._single("quantity")

    def time(self) -> Row:
        return self._single("time")

    def spelled(self) -> Row:
        """A round figure in words on one side, and in digits on the other."""
        subject, true = self.subject(), self.rng.random() < 0.6
        (fact,) = self.facts(subject, 1)
        scale = PHRASES["quantity"][fact]["scale"]
        draw = self.rng.randrange(1100, 9900, 100) if scale in ("count", "large") else self.source.draw(scale)
        value = significant(draw, 2) // 1
        values = (value if true else significant(self.source.other(value, scale), 2), value)
        in_words = self.rng.choice([self.claim, self.source, self.source])
        claim, said = (
            self.state(side, subject, fact, side.write(number, scale, words=side is in_words))
            for side, number in zip((self.claim, self.source), values, strict=True)
        )
        return claim, [said], S if true else R

    def rounded(self) -> Row:
        """A figure that is "about" the source's, from just above or just below, or one that is far off."""
        subject, true = self.subject(), self.rng.random() < 0.65
        (fact,) = self.facts(subject, 1)
        scale = PHRASES["quantity"][fact]["scale"]
        round_figure = significant(self.source.draw(scale), 2) // 1
        decimals = scale in ("measure", "percent", "share")
        exact = round(significant(round_figure * self.rng.uniform(0.97, 1.03), 3), int(decimals))
        figure = round_figure if true else significant(self.source.other(round_figure, scale), 2)
        claim = self.state(self.claim, subject, fact, self.claim.say("about", q=self.claim.write(figure, scale)))
        return claim, [self.state(self.source, subject, fact, self.source.write(exact, scale))], S if true else R

    def _two_values(self, subject: Subject) -> tuple[str, str, float, float]:
        (fact,) = self.facts(subject, 1)
        scale = PHRASES["quantity"][fact]["scale"]
        value = self.source.draw(scale)
        return fact, scale, value, self.source.other(value, scale)

    def correction(self) -> Row:
        subject = self.subject()
        fact, scale, old, new = self._two_values(subject)
        first = self.source.say("first", c=self.state(self.source, subject, fact, self.source.write(old, scale)))
        figure = self.source.write(new, scale)
        later, right = self.source.say("corrected", q=figure, c=self.state(self.source, subject, fact, figure)), new
        if self.rng.random() < 0.2:
            later, right = self.source.say("upheld"), old
        claimed = self.rng.choice([old, new])
        claim = self.state(self.claim, subject, fact, self.claim.write(claimed, scale))
        return claim, [first, later], S if claimed == right else R

    def two_subjects(self) -> Row:
        """The claimed figure may be in the source, but about something else."""
        entry = self.subject().entry
        subjects = [Subject(entry, self.name()) for _ in range(2)]
        fact, scale, *values = self._two_values(subjects[0])
        lead = self.rng.choice([other for other in entry["facts"] if other != fact])
        first = [
            self.pair(subjects[0], lead, True)[1],
            self.state(self.source, subjects[0], fact, self.source.write(values[0], scale), pronoun=True),
        ]
        second = [self.state(self.source, subjects[1], fact, self.source.write(values[1], scale))]
        about, figure = self.rng.choice([0, 0, 1]), self.rng.randrange(2)
        claim = self.state(self.claim, subjects[about], fact, self.claim.write(values[figure], scale))
        return claim, first + second if self.rng.random() < 0.6 else second + first, S if about == figure else R

    def silent(self) -> Row:
        """The source gives another fact about the subject, or the same fact about another subject."""
        subject = Subject(self.subject().entry, self.name())
        asked, given = self.facts(subject, 1) + self.facts(subject, 1, "time")
        if self.rng.random() < 0.5:
            asked, given = given, asked
        claim, said = self.pair(subject, asked, True)
        if self.rng.random() < 0.5:
            return claim, [said.replace(subject.name, self.name())], N
        return claim, [self.pair(subject, given, True)[1]], N

    def two_parts(self) -> Row:
        subject, labels = self.subject(), self.rng.choice([S, R, N])
        dated, (counted, spare) = self.facts(subject, 1, "time")[0], self.facts(subject, 2)
        wrong = self.rng.randrange(2) if labels == R else None
        first, second = self.pair(subject, dated, wrong != 0), self.pair(subject, counted, wrong != 1, pronoun=True)
        sentences = [first[1], self.pair(subject, spare, True, pronoun=True)[1] if labels == N else second[1]]
        rest = second[0].removeprefix(subject.called(self.claim.language))
        return f"{first[0]} {PHRASES[self.claim.language]['and']} {rest}", sentences, labels

    def rumour(self) -> Row:
        subject = self.subject()
        fact, scale, value, _ = self._two_values(subject)
        claim, said = (self.state(side, subject, fact, side.write(value, scale)) for side in (self.claim, self.source))
        return claim, *self.reported(said)

    def reported(self, statement: str) -> tuple[list[str], Labels]:
        """A source that passes a statement on, then denies it, confirms it or leaves it open."""
        ending, labels = self.rng.choice([("denied", R), ("denied", R), ("confirmed", S), ("open", N)])
        return [self.source.say("rumour", c=statement), self.source.say(ending)], labels

    def roles(self) -> Row:
        act, a, b = self.rng.choice(PHRASES["act"]), self.name(), self.name()
        claim = self.rng.choice(act[self.claim.language][::2]).format(a=a, b=b)
        active, infinitive, passive = act[self.source.language]
        kind, labels = self.rng.choice(
            [("same", S), ("same", S), ("swap", R), ("swap", R), ("plans", N), ("failed", R)]
        )
        if kind in ("plans", "failed"):
            return claim, [self.source.say(kind, a=a, c=infinitive.format(b=b))], labels
        a, b = (a, b) if kind == "same" else (b, a)
        return claim, [self.rng.choice([active, passive]).format(a=a, b=b)], labels

    def two_hops(self) -> Row:
        work, given, family, place = (self.name() for _ in range(4))
        link, trait, labels = self.rng.randrange(4), self.rng.randrange(4), self.rng.choice([S, S, R, N])
        asked, told = PHRASES[self.claim.language], PHRASES[self.source.language]
        claim = asked["trait"][trait].format(p=asked["link"][link][1].format(w=work), b=place)
        who, where = self.name() if labels == N else family, self.name() if labels == R else place
        first = told["link"][link][0].format(w=work, p=f"{given} {family}")
        return claim, [first, told["trait"][trait].format(p=who, b=where)], labels
