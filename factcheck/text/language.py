"""English or Spanish? Text in a third language is refused only when two detectors agree on it."""

import re
from functools import cache
from typing import Any

import pycld2

from factcheck.errors import InputError
from factcheck.options import Language
from factcheck.text.words import words_of

_SAMPLES, _SAMPLE_CHARS = 8, 400
_NOT_LANGUAGE = re.compile(r"https?://\S+|www\.\S+|[@#]\w+|<[^<>\s]{1,20}>")
_WORD = re.compile(r"[^\W\d_]+")
_NAMES = {code.split("-")[0]: name.split("_")[0].title() for name, code in pycld2.LANGUAGES}
_SAME = {"iw": "he", "wuu": "zh", "yue": "zh", "nn": "no", "bs": "hr", "ms": "id", "arz": "ar", "ary": "ar"}
_CLEAR = 0.85
_CLOSER = 3
_LATIN_ENDS = "\u0370"


def detect(text: str, default: Language = Language.EN) -> Language:
    """`default` is for text that shows no language, such as names and numbers."""
    words = _WORD.findall(_NOT_LANGUAGE.sub(" ", _sample(text)))
    sample = " ".join(words)
    _, _, found = pycld2.detect(sample, isPlainText=True)
    guess = found[0][1].split("-")[0]
    # CLD2 is instant, but it takes some short Spanish for English.
    if guess == Language.ES or (guess == Language.EN and (len(words) > 60 or _vote(words) is not Language.ES)):
        return Language(guess)
    if guess in _NAMES and guess != Language.EN:
        _refuse_if_foreign(words, guess)
    return _vote(words) or _closer(words) or Language(default)


def _sample(text: str) -> str:
    """Pieces from all over a long text, so that a quotation or a cookie notice does not decide."""
    if len(text) <= _SAMPLES * _SAMPLE_CHARS:
        return text
    return " ".join(text[start : start + _SAMPLE_CHARS] for start in range(0, len(text), len(text) // _SAMPLES + 1))


def _vote(words: list[str]) -> Language | None:
    """By function words. Those with a capital do not vote if there are others: "Los Angeles is large"."""
    english, spanish = words_of(Language.EN).common, words_of(Language.ES).common
    for voters in (words, [word.lower() for word in words[:1]]):
        if lead := sum((word in english) - (word in spanish) for word in voters):
            return Language.EN if lead > 0 else Language.ES
    return None


def _closer(words: list[str]) -> Language | None:
    """By spelling, for text with no function word: "Messi ganó"."""
    if not (plain := _without_names(words)):
        return None
    scores = dict(_second_detector().rank(" ".join(plain)))
    worse, better = sorted(Language, key=scores.__getitem__)
    return better if scores[better] > _CLOSER * scores[worse] else None


def _refuse_if_foreign(words: list[str], guess: str) -> None:
    plain = _without_names(words)
    is_other_script = sum(len(word) for word in words if word >= _LATIN_ENDS) > sum(map(len, words)) / 2
    if not is_other_script:
        known = max(sum(word in words_of(language).common for word in plain) for language in Language)
        if len(plain) < 2 or known >= len(plain) / 2:
            return
        second, confidence = _second_detector().classify(" ".join(words))
        if _SAME.get(second, second) != _SAME.get(guess, guess) or confidence < _CLEAR:
            return
    raise InputError(
        f"This text seems to be in {_NAMES[guess]}, and only English and Spanish can be checked. "
        "Translate it, or set the language yourself if it is one of those."
    )


def _without_names(words: list[str]) -> list[str]:
    return [word for word in words if word.islower()] or [word.lower() for word in words if word.isupper()]


@cache
def _second_detector() -> Any:
    # Better on short text, but it takes most of a second to load, so it is asked only in doubt.
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
