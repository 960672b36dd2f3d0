"""Which sources bear on a claim. A search brings many that only share its words, and those must not decide."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from factcheck.languages import profile
from factcheck.languages.models import serving
from factcheck.retrieval.index import Index, stems, words
from factcheck.retrieval.query import Query
from factcheck.retrieval.retrievers import shortlisted

MOST_WEIGHED = 12  # sources
GLANCE = 3  # the sentences by which a source is first weighed
MOST_READ, MOST_DOUBTFUL = 8, 2
FAR_BEHIND = 1.5  # in log-odds, from the best source or from even odds
UNRELATED = -4.0


@dataclass(frozen=True)
class Weights:
    """A logistic regression on `features`, from `python -m train.verifier.bearing`. The last weight is the constant."""

    same_language: tuple[float, ...]
    across_languages: tuple[float, ...]  # on the cosine alone


def features(query: Query, index: Index, positions: list[int]) -> list[float]:
    """The best cosine, and the largest share of the claim's words that one sentence has."""
    cosine = float(query.cosines(index, positions).max())
    if query.language != index.language:
        return [cosine]
    asked = set(stems(words(query.claim), index.language).values())
    return [cosine, index.holds(asked & index.vocabulary).sum(0).max() / (len(asked) + 1)]


def bearing(query: Query, index: Index, positions: list[int]) -> float:
    """The log-odds that a source is about the claim, going by these sentences. No other source moves it."""
    weights = profile(serving(query.language, index.language), "bearing", Weights)
    row = weights.same_language if query.language == index.language else weights.across_languages
    return float(np.dot([*features(query, index, positions), 1], row))


def worth_reading(query: Query, indexes: Sequence[Index]) -> list[int]:
    """The sources to read, the nearest to the claim first."""
    numbers = [number for number, index in enumerate(indexes) if index.sentences]
    if len(numbers) < 2:
        return numbers
    shares = _shared_words(query, indexes)
    numbers.sort(key=lambda number: -shares[number])
    numbers[MOST_WEIGHED:] = [number for number in numbers[MOST_WEIGHED:] if indexes[number].language != query.language]
    scores = {n: bearing(query, indexes[n], shortlisted(query, indexes[n], GLANCE)) for n in numbers}
    ranked = sorted(scores, key=lambda number: -scores[number])
    least = max(min(scores[ranked[0]], 0) - FAR_BEHIND, UNRELATED)
    return [n for i, n in enumerate(ranked[:MOST_READ]) if scores[n] >= (least if i < MOST_DOUBTFUL else 0)]


def _shared_words(query: Query, indexes: Sequence[Index]) -> list[float]:
    """The claim's words in each source, and again in its best sentence. A word that few sources have counts most."""
    asked = list(dict.fromkeys(stems(words(query.claim), query.language).values()))
    held = [[stem for stem in asked if stem in index.vocabulary] for index in indexes]
    spread = Counter(stem for found in held for stem in found)
    shares = []
    for index, found in zip(indexes, held, strict=True):
        rarity = np.log([(len(indexes) + 1) / spread[stem] for stem in found])
        shares.append(rarity.sum() + 2 * (rarity @ index.holds(found)).max(initial=0))
    return shares
