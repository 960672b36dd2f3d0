"""English or Spanish? Text in a third language is refused, but only when its names are not what make it look foreign.

CLD2 is instant and settles nearly everything. py3langid is better on a few words, but takes most of a second to load,
so it is asked only in doubt.
"""

import re
from functools import cache
from typing import Any

import pycld2

from factcheck.errors import InputError
from factcheck.options import Language
from factcheck.text.abbreviations import words_of

_SAMPLES, _SAMPLE_CHARS = 8, 400
_SHORT = 14  # words
_NOT_LANGUAGE = re.compile(r"https?://\S+|www\.\S+|[@#]\w+|<[^<>\s]{1,20}>")
_WORD = re.compile(r"[^\W\d_]+")
_ACCENTED = re.compile(r"[a-z]*[áíóúñ]")  # English borrows words with é
# In a short claim, these show that the foreign words are a title: "Proust wrote À la recherche du temps perdu".
_OUR_FRAME = re.compile(r"the|by|and|wrote|sang|made|won|means|[a-z]{3,}ed|fue|[a-z]{3,}ó")
_NAMES = {code.split("-")[0]: name.split("_")[0].title() for name, code in pycld2.LANGUAGES}
_LATIN_ENDS = "\u0370"


def detect(text: str, default: Language = Language.EN) -> Language:
    """`default` is for text that shows no language, such as names and numbers."""
    words = _WORD.findall(_NOT_LANGUAGE.sub(" ", _sample(text)))
    guess = pycld2.detect(" ".join(words), isPlainText=True)[2][0][1].split("-")[0]
    # CLD2 takes some short Spanish for English.
    if guess == Language.ES or (guess == Language.EN and (len(words) > 60 or _vote(words) is not Language.ES)):
        return Language(guess)
    if name := _third_language(words, guess):
        raise InputError(
            f"This text seems to be in {name}, and only English and Spanish can be checked. "
            "Translate it, or set the language yourself if it is one of those."
        )
    return _vote(words) or _closer(words) or Language(default)


def _sample(text: str) -> str:
    """Pieces from all over a long text, so that a quotation or a cookie notice does not decide."""
    if len(text) <= _SAMPLES * _SAMPLE_CHARS:
        return text
    return " ".join(text[start : start + _SAMPLE_CHARS] for start in range(0, len(text), len(text) // _SAMPLES + 1))


def _vote(words: list[str]) -> Language | None:
    """By function words and accents. Names do not vote: "Los Angeles is large"."""
    english, spanish = words_of(Language.EN).common, words_of(Language.ES).common
    # Accents and the capitalised first word are weaker signs, and can cancel: "Will Smith ganó".
    accents = any(map(_ACCENTED.match, words))
    for voters, against in ((words, 0), ([word.lower() for word in words[:1] if word.isascii()], accents)):
        if lead := sum((word in english) - (word in spanish) for word in voters) - against:
            return Language.EN if lead > 0 else Language.ES
    return None


def _closer(words: list[str]) -> Language | None:
    """By spelling, for text with no function word: "Cervantes escribe novelas"."""
    if not (plain := _without_names(words)):
        return None
    chances = _chances(plain)
    worse, better = sorted(Language, key=chances.__getitem__)
    return better if chances[better] > 8 * chances[worse] else None


def _third_language(words: list[str], guess: str) -> str | None:
    if sum(len(word) for word in words if word >= _LATIN_ENDS) > sum(map(len, words)) / 2:
        return _NAMES.get(guess if guess not in list(Language) else "", "another alphabet")
    plain = _without_names(words)
    if len(plain) < 2 or (len(words) <= _SHORT and any(map(_OUR_FRAME.fullmatch, plain))):
        return None
    chances = _chances(words)
    best = max(chances, key=chances.__getitem__)
    is_clear = chances[best] >= 0.6 and _lead(chances) >= 30 and _lead(_chances(plain)) >= 20
    return _NAMES.get(best) if is_clear else None


def _lead(chances: dict[str, float]) -> float:
    """How many times likelier the best language is than English or Spanish."""
    return max(chances.values()) / max(chances[Language.EN], chances[Language.ES], 1e-9)


def _without_names(words: list[str]) -> list[str]:
    return [word for word in words if word.islower()] or [word.lower() for word in words if word.isupper()]


def _chances(words: list[str]) -> dict[str, float]:
    return dict(_py3langid().rank(" ".join(words)))


@cache
def _py3langid() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
