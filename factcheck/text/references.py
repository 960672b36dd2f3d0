"""Put names in place of "she", "it" and "the company", from the sentences before. In doubt, the word stays."""

import re
from dataclasses import dataclass, field

from factcheck.languages import WordSet, profile
from factcheck.options import Language

MEMORY = 6  # sentences

_CAPITALISED = r"[A-ZÀ-ÖØ-Þ](?:\.|[\w&-]*(?:['’][A-Z]\w+)?)"
_NAME = re.compile(rf"\b{_CAPITALISED}(?: (?:(?:de la|del|de|van|von|of|&) )?{_CAPITALISED}){{0,5}}")
_QUOTED = re.compile(r'"[^"]*"|“[^”]*”|«[^»]*»')


@dataclass(frozen=True)
class Pronoun:
    pattern: re.Pattern[str]  # its group `word` is replaced
    stands_for: str  # female, male, person, thing, things, or subject for any of them
    wording: str = "{name}"


@dataclass(frozen=True)
class ReferenceWords:
    pronouns: list[Pronoun]
    opening: re.Pattern[str]
    subject: re.Pattern[str]
    rival: re.Pattern[str]
    plural: re.Pattern[str]
    unnamed: re.Pattern[str]
    before_thing: re.Pattern[str]
    description: re.Pattern[str]
    trades: re.Pattern[str]
    definition: str
    not_names: WordSet
    roles: WordSet
    female: WordSet
    male: WordSet
    things: WordSet
    organisations: WordSet


@dataclass
class _Name:
    text: str
    kind: str | None  # female, male, person or thing, once that is known


@dataclass
class _Said:
    text: str
    subject: str | None
    names: list[_Name] = field(default_factory=list)


class References:
    """Give it a text's sentences in order."""

    def __init__(self, language: Language) -> None:
        self._words = profile(language, "references", ReferenceWords)
        self._said: list[_Said] = []
        self._names: dict[str, _Name] = {}  # a person is also listed by surname

    def resolve(self, sentence: str) -> str:
        opening = self._words.opening.match(sentence)
        intro, rest = (opening[0], sentence[opening.end() :]) if opening else ("", sentence)
        nearer = [name for match in _NAME.finditer(intro) if (name := self._name(match, None)) and name.kind != "thing"]
        if not (nearer or self._words.rival.search(intro)):  # "After Ana Ruiz left, she" needs no other sentence
            rest = self._with_antecedent(rest)
        rest = self._with_name(rest)
        subject = self._words.subject.match(rest)
        said = _Said(rest, subject["subject"] if subject else None)
        unquoted = _unquoted(rest)
        said.names = [name for match in _NAME.finditer(unquoted) if (name := self._name(match, said.subject))]
        said.names += nearer
        self._said = [said, *self._said[: MEMORY - 1]]
        return intro + rest

    def _with_antecedent(self, text: str) -> str:
        """Only the first pronoun is filled in. Those after it then have a name to point to."""
        for pronoun in self._words.pronouns:
            if (match := pronoun.pattern.search(_unquoted(text))) and (name := self._antecedent(pronoun.stands_for)):
                wording = pronoun.wording.format(name=name, word=match["word"].lower())
                return text[: match.start("word")] + wording + text[match.end("word") :]
        return text

    def _antecedent(self, kind: str) -> str | None:
        if kind in ("female", "male", "person"):
            return self._person(kind)
        last = self._said[0] if self._said else _Said("", None)
        if not last.subject:  # a heading that is a name
            return last.text if kind != "things" and _Name(last.text, "thing") in last.names else None
        is_person = any(name.kind in ("female", "male", "person") and name.text in last.subject for name in last.names)
        if kind == "subject" and is_person:
            return last.subject
        is_plural = bool(self._words.plural.search(last.subject))
        fits = is_plural if kind == "things" else not is_plural and not is_person
        return last.subject if fits and not self._words.rival.search(last.text, len(last.subject)) else None

    def _person(self, kind: str) -> str | None:
        for said in self._said:
            people = [name for name in said.names if name.kind in (kind, "person", None)]
            unnamed = self._words.unnamed.search(said.text)
            if people:
                first = people[0]
                is_sure = first.kind == kind and not (unnamed and unnamed.start() < said.text.find(first.text))
                if not is_sure and (unnamed or any(other is not first for other in people)):
                    return None
                first.kind = kind
                return first.text
            if unnamed:
                return None
        return None

    def _with_name(self, text: str) -> str:
        """The name that "the mill" or "the company" stands for: one that holds the noun, or was said to be one."""
        for match in self._words.description.finditer(_unquoted(text)):
            noun = match["noun"]
            if noun not in self._words.things | self._words.organisations:
                continue
            if _NAME.search(text, 1, match.start()):
                break  # it may point to a name in its own sentence
            for said in self._said:
                if name := next((name for name in said.names if self._is_called(name, noun, said)), None):
                    name.kind = "thing"
                    return text[: match.start()] + name.text + text[match.end() :]
        return text

    def _is_called(self, name: _Name, noun: str, said: _Said) -> bool:
        if name.kind not in ("thing", None):
            return False
        parts = name.text.lower().split()
        if (noun in parts and len(parts) > 1) or re.search(
            self._words.definition.format(name=re.escape(name.text), noun=noun), said.text
        ):
            return True
        trades = name.text == said.subject and self._words.trades.search(said.text, len(name.text))
        is_organisation = parts[-1] in self._words.organisations or trades
        return noun in self._words.organisations and bool(is_organisation)

    def _name(self, match: re.Match[str], subject: str | None) -> _Name | None:
        words, parts = self._words, match[0].split()
        while parts and parts[0].lower() in words.not_names:
            parts.pop(0)
        if not parts:
            return None
        text, lower = " ".join(parts), [part.lower().rstrip(".") for part in parts]
        if known := self._names.get(text):
            return known
        before = match.string[: match.end() - len(text)]
        title = "".join(before.lower().split()[-1:]).rstrip(".")
        is_placed = bool(words.before_thing.search(before)) or text.isupper()
        is_thing = not (words.things | words.organisations).isdisjoint(lower) or (is_placed and len(parts) == 1)
        kind = "thing" if is_thing else _gender([title, *lower[:2]], words)
        kind = kind or ("person" if lower[0] in words.roles or title in words.roles else None)
        if not kind and not before and text != subject and (len(parts) == 1 or text == match.string):
            return None  # any word has a capital at the start, or in a heading
        name = _Name(text, kind or ("thing" if is_placed else None))
        self._names[text] = name
        if name.kind != "thing":
            self._names[parts[-1]] = name
        return name


def _gender(parts: list[str], words: ReferenceWords) -> str | None:
    genders = ("female" if part in words.female else "male" if part in words.male else None for part in parts)
    return next(filter(None, genders), None)


def _unquoted(text: str) -> str:
    """Of the same length, as the words in a quotation must stay as they are."""
    return _QUOTED.sub(lambda quote: '"' * len(quote[0]), text)
