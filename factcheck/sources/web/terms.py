"""The names and key terms of a claim, which are all that a search is told of it."""

import re
from dataclasses import dataclass
from itertools import dropwhile

from factcheck.languages import WordSet, profile
from factcheck.options import Language
from factcheck.text.abbreviations import words_of

WORD = re.compile(r"[^\W_]+")  # no quotes, colons or dashes reach the search, where they are operators

_CAPITALISED = r"[A-ZÀ-ÖØ-Þ][^\W_]*"
_NUMBER = r"[ -]\d{1,2}(?![\w%]|[.,]\d)"  # "Apollo 11", "COVID-19"


@dataclass(frozen=True)
class WikiWords:
    name_joiners: tuple[str, ...]
    calendar: WordSet
    appendix: re.Pattern[str]


def wiki_words(language: Language) -> WikiWords:
    return profile(language, "wikipedia", WikiWords)


def key_terms(claim: str, language: Language) -> tuple[list[str], list[str]]:
    """The claim's names in order, as written, and its other content words, longest first.

    Figures are left out: they are what a false claim most often changes.
    """
    common = words_of(language).common | wiki_words(language).calendar
    joiners = "|".join(joiner for each in Language for joiner in wiki_words(each).name_joiners)  # names travel
    a_name = re.compile(rf"\b{_CAPITALISED}(?:(?:[ -]| (?:{joiners}) ){_CAPITALISED}){{0,5}}(?:{_NUMBER})?")
    claim = re.sub(r"https?://\S+|(?<=\b[A-Z])\.|['’]s\b", "", claim.lower() if claim.isupper() else claim)
    names = []
    for name in a_name.findall(claim):
        words = list(dropwhile(lambda word: word.lower() in common and not word[1:].isupper(), WORD.findall(name)))
        if words and not words[0].isdigit():
            names.append(" ".join(words))
    others = WORD.findall(a_name.sub(" ", claim).lower())
    terms = [word for word in others if len(word) > 2 and word[0].isalpha() and word not in common]
    return list(dict.fromkeys(names)), sorted(dict.fromkeys(terms), key=len, reverse=True)
