"""Which of the supported languages a text is in. A third language is refused, unless only names and titles are foreign.

Lingua's full models take about 20 MB each, so other languages are first looked for with its small ones.
"""

import math
import re
import unicodedata
from collections import Counter
from functools import cache
from importlib import import_module
from itertools import chain, groupby

import lingua

from factcheck.errors import InputError
from factcheck.options import Language
from factcheck.text.abbreviations import ANY_LANGUAGE, words_of
from factcheck.text.names import WORDS

_SAMPLES, _SAMPLE_CHARS = 8, 400
_NOT_LANGUAGE = re.compile(r"https?://\S+|www\.\S+|[@#]\w+|<[^<>\s]{1,20}>")
_WORD = re.compile(r"[^\W\d_]+")
_LATIN_ENDS = "\u0370"
_OURS = {language: lingua.Language.from_iso_code_639_1(lingua.IsoCode639_1.from_str(language)) for language in Language}
_SUPPORTED = " and ".join(language.name.title() for language in _OURS.values())
# Those that a few words of ours are most easily mistaken for.
_NEIGHBOURS = tuple(map(lingua.Language.from_str, ["French", "Portuguese", "Italian", "Catalan", "German", "Dutch"]))
_SHORT = 14  # words

# What each sign counts for, in log odds, beside the spelling of the words that are not names.
_FUNCTION_WORD, _FIRST_WORD, _NAMES, _DEFAULT = 2.0, 1.0, 0.3, 0.5
# How many times likelier than ours a third language must be, by the full models and by the small, less modest ones.
_DOUBT, _SURE_WITHOUT_NAMES, _SURE = 1.2, 2.5, 4
_ROUGH_DOUBT, _ROUGH_SURE = 10, 1_000

_Chances = dict[lingua.Language, float]


def _unaccented(word: str) -> str:
    return unicodedata.normalize("NFD", word).encode("ascii", "ignore").decode()


_BORROWED = str.maketrans({letter: _unaccented(letter) for letter in ANY_LANGUAGE.borrowed})


def detect(text: str, default: Language = Language.EN) -> Language:
    """`default`, such as the sources' language, settles a text that shows little: names, numbers, shared words."""
    pieces = [_WORD.findall(unicodedata.normalize("NFC", _NOT_LANGUAGE.sub(" ", piece))) for piece in _sample(text)]
    words = list(chain(*pieces))
    plain = _without_names(words)
    other, votes = Counter(map(_third_language, pieces)).most_common(1)[0]
    if other and votes > len(pieces) / 2 and not (plain := _before_title(words)):
        raise InputError(
            f"This text seems to be in {other.name.title()}, and only {_SUPPORTED} can be checked. "
            "Translate it, or set the language yourself if it is one of those."
        )
    # Lingua rules a language out for an accent that it lacks, though names and loan words have them.
    spelling = _chances(_detector(), [word.translate(_BORROWED) for word in plain])
    with_names = _chances(_detector(), list(map(_unaccented, words)))

    def score(language: Language) -> float:
        common = words_of(language).common
        return (
            math.log(spelling[_OURS[language]] + 1e-3)
            + _NAMES * math.log(with_names[_OURS[language]] + 1e-3)
            + _FUNCTION_WORD * sum(word in common for word in plain)
            + _FIRST_WORD * sum(word.lower() in common for word in words[:1])
            + _DEFAULT * (language == default)
        )

    return max(Language, key=score)


def _sample(text: str) -> list[str]:
    """Pieces from all over a long text, so that a quotation or a cookie notice does not decide."""
    step = max(_SAMPLE_CHARS, len(text) // _SAMPLES + 1)
    return [text[start : start + _SAMPLE_CHARS] for start in range(0, max(1, len(text) - _SAMPLE_CHARS // 2), step)]


def _without_names(words: list[str]) -> list[str]:
    return [word for word in words if word.islower()] or [word.lower() for word in words if word.isupper()]


def _third_language(words: list[str]) -> lingua.Language | None:
    """Names alone can look foreign, so the other words must agree: by being its function words, or by spelling."""
    if sum(len(word) for word in words if word >= _LATIN_ENDS) > sum(map(len, words)) / 2:
        return _clearly_foreign(_chances(_rough_detector(), [word for word in words if word >= _LATIN_ENDS]), 1)
    plain = _without_names(words)
    if sum(word not in WORDS.particles for word in plain) < 2:
        return None
    rough = _chances(_rough_detector(), words)
    if not (likeliest := _clearly_foreign(rough, _ROUGH_DOUBT)):
        return None
    ours = max(sum(word in words_of(language).common for word in plain) for language in Language)
    for other in sorted(rough, key=rough.__getitem__, reverse=True)[:2]:
        theirs = sum(len(word) > 1 and word in _function_words(other) for word in plain)
        if theirs > ours and rough[other] > _ROUGH_DOUBT * _best_of_ours(rough):
            return other
    is_sure = not ours and len(plain) > 2 and rough[likeliest] > 0.9 and _clearly_foreign(rough, _ROUGH_SURE)
    if is_sure and _clearly_foreign(_chances(_rough_detector(), plain), _ROUGH_SURE):
        return likeliest
    detector = _detector(*_NEIGHBOURS)
    found = _clearly_foreign(_chances(detector, words), _SURE)
    return found if found and _clearly_foreign(_chances(detector, plain), _SURE_WITHOUT_NAMES) else None


@cache
def _function_words(language: lingua.Language) -> set[str]:
    try:
        return import_module(f"spacy.lang.{language.iso_code_639_1.name.lower()}.stop_words").STOP_WORDS
    except ImportError:
        return set()


def _best_of_ours(chances: _Chances) -> float:
    return max(chances[language] for language in _OURS.values())


def _before_title(words: list[str]) -> list[str]:
    """The claim's own words, if they could be ours and a title follows: "Proust read À la recherche du temps perdu"."""
    runs = [list(run) for is_plain, run in groupby(words, str.islower) if is_plain]
    if len(words) > _SHORT or len(runs) < 2 or len(runs[0]) > 3:
        return []
    chances = _chances(_detector(*_NEIGHBOURS), runs[0])
    return runs[0] if any(chances.values()) and not _clearly_foreign(chances, _DOUBT) else []


def _clearly_foreign(chances: _Chances, lead: float) -> lingua.Language | None:
    """The likeliest language, if it is `lead` times as likely as any of ours."""
    best = max(chances, key=chances.__getitem__)
    return best if chances[best] > lead * _best_of_ours(chances) else None


def _chances(detector: lingua.LanguageDetector, words: list[str]) -> _Chances:
    return {one.language: one.value for one in detector.compute_language_confidence_values(" ".join(words))}


@cache
def _detector(*others: lingua.Language) -> lingua.LanguageDetector:
    return lingua.LanguageDetectorBuilder.from_languages(*_OURS.values(), *others).build()


@cache
def _rough_detector() -> lingua.LanguageDetector:
    return lingua.LanguageDetectorBuilder.from_all_spoken_languages().with_low_accuracy_mode().build()
