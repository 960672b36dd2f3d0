"""What a speaker's label says: whether it is a name, whose, and which labels are one person's."""

import re
from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise
from unicodedata import normalize

from factcheck.languages import WordSet
from factcheck.languages.together import together


@dataclass(frozen=True)
class TranscriptWords:
    particles: WordSet
    articles: WordSet
    honorifics: WordSet
    offices: WordSet
    numbered: WordSet
    headings: WordSet
    clause: WordSet
    personal: str
    stopped_label: str
    question_or_answer: str
    sounds: str
    noises: str
    directions: str
    speaker_columns: tuple[str, ...]
    speech_columns: tuple[str, ...]
    start_columns: tuple[str, ...]


WORDS = together("transcripts", TranscriptWords)

_ROLES = WORDS.articles | WORDS.honorifics | WORDS.offices
_BRACKETS = re.compile(r" ?[(\[]([^()\[\]]*)[)\]]")
_NAME = re.compile(r"[^\W\d_][\w.,'’&/“”\" -]*")
_WORD = re.compile(r"\w[\w'’-]*")
_MOST_NAMESAKES = 20


def is_name(label: str) -> bool:
    """Whether it is written as names and offices are, whatever stands in brackets."""
    name = normalize("NFC", without_brackets(label))
    if not _NAME.fullmatch(name):
        return False
    words = name.replace("_", " ").split()
    if words[-1].isdigit():  # "Speaker 2", but not "August 1914" or "Season 3"
        return len(words) > 1 and words[-2].lower() in WORDS.numbered
    is_capitalised = all(not word[0].islower() or word in WORDS.particles for word in words)
    has_title = "," in name or words[0].lower() in _ROLES
    most = 30 if has_title else 10 if name.isupper() else 7
    return is_capitalised and name[0].isupper() and not words[-1][0].islower() and len(words) <= most


def is_heading(label: str) -> bool:
    """Such as "Note", "Editor's Note", "Materials and Methods", "Step 2"."""
    words = [word for word in _words(without_brackets(label)) if not word.isdigit()]
    return any(word in WORDS.headings for word in words) and set(words) <= WORDS.headings | WORDS.particles


def may_be_heading(label: str) -> bool:
    """Such as "Key Findings", but also "Data Protection Commissioner" and "Robin Day"."""
    words = _words(person(label))
    return bool(words) and (words[0] in WORDS.headings or words[-1] in WORDS.headings)


def is_clause(label: str) -> bool:
    """Such as "Let me be clear" or "Remember". A capital after the first word shows a name: "Kim So Yeon"."""
    words = _WORD.findall(without_brackets(label).replace("’", "'"))
    said = words if len(words) == 1 or not is_name(label) else []
    return any(word.lower() in WORDS.clause for i, word in enumerate(said) if i == 0 or word.islower() or word == "I")


def without_brackets(label: str) -> str:
    return _BRACKETS.sub("", label).strip(" ,")


def person(label: str) -> str:
    """The label without party, seat or title. An office keeps its holder: "The Minister for Health (Ana Ruiz)"."""
    name = without_brackets(label)
    if _is_office(name):
        holder = _BRACKETS.search(label)
        return f"{name} ({holder[1]})" if holder and is_name(holder[1]) else name
    head, _, title = name.partition(", ")
    is_surname_first = title.istitle() and " " not in title and title.lower() not in _ROLES  # "Ruiz Vega, Ana"
    return head if " " in head and is_name(head) and _own_words(head) and not is_surname_first else name or label


def one_name_each(names: list[str]) -> dict[str, str]:
    """For the speakers of each turn in order, the name by which each was introduced: "TOM BELL" for "BELL".

    A name that could be either of two people stays as it is, as does one that the other answers.
    """
    answered = set(pairwise(names))
    known: dict[str, str] = {}
    by_word: defaultdict[str, list[str]] = defaultdict(list)
    for name in dict.fromkeys(names):
        words = _own_words(name) or _words(name)
        namesakes = by_word[words[-1]] if words else []
        earlier = [one for one in namesakes if _is_short_for(name, one)] if len(namesakes) < _MOST_NAMESAKES else []
        known[name] = earlier[0] if len(earlier) == 1 and (name, earlier[0]) not in answered else name
        if known[name] == name:
            for word in set(_words(name)):
                by_word[word].append(name)
    return known


def _is_short_for(short: str, long: str) -> bool:
    if short.lower() in (long.lower(), without_brackets(long).lower()):
        return True
    if _is_office(long):
        holder = _BRACKETS.search(long)
        return bool(holder) and _is_short_for(short, holder[1] if holder else "")
    few, many = _own_words(short), _own_words(long)
    if not few or _is_office(short) or not (is_name(short) and is_name(long)) or not set(few) <= set(many):
        return False
    # "Sen." is "Senator", but "Mrs. Bell" is not "Mr. Tom Bell", nor is "Tom Bell" "Tom Bell Jr.".
    ours, theirs = ({word[:3] for word in _words(one) if word in _ROLES} for one in (short, long))
    initials = [{word for word in _words(one) if len(word) == 1} for one in (short, long)]
    is_surname = few[-1] == many[-1] or (len(few) == 1 and len(many) > 2 and few[0] == many[-2] and len(many[-1]) > 3)
    has_initials = initials[0] <= initials[1] | {word[0] for word in many} or (few == many and not initials[1])
    return is_surname and has_initials and (not ours or not theirs or bool(ours & theirs))


def _is_office(name: str) -> bool:
    words = _words(without_brackets(name))
    return bool(words) and words[0] in WORDS.articles and any(word in WORDS.offices for word in words)


def _own_words(name: str) -> list[str]:
    """Without titles and initials."""
    return [word for word in _words(name) if word not in _ROLES and (len(word) > 1 or word.isdigit())]


def _words(name: str) -> list[str]:
    return _WORD.findall(normalize("NFC", name).lower().replace("’", "'"))
