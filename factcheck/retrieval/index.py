"""One source's sentences, ready to be searched by many claims."""

import re
import unicodedata
from collections.abc import Iterable, KeysView, Sequence
from functools import cache, cached_property
from importlib import import_module
from itertools import chain, repeat
from typing import NamedTuple

import numpy as np
from Stemmer import Stemmer

from factcheck.options import Language
from factcheck.retrieval.embedder import Embedder

K1, B = 1.5, 0.75
SYNONYMS = 6

_WORD = re.compile(r"\w+")
_ACCENTS = re.compile("[\u0300-\u036f\u00ad]")


def words(text: str) -> list[str]:
    """Lower case, without accents or ligatures, since people type a claim without them."""
    return _WORD.findall(_ACCENTS.sub("", unicodedata.normalize("NFKD", text.lower())))


@cache
def _stop_words(language: Language) -> frozenset[str]:
    listed = import_module(f"spacy.lang.{language}.stop_words").STOP_WORDS
    return frozenset(word for entry in listed for word in words(entry))


class _Terms(NamedTuple):
    ids: dict[str, int]  # by stem
    spellings: list[str]  # a word for each stem
    sequence: np.ndarray  # each content word's id
    owners: np.ndarray  # and its sentence
    damping: np.ndarray  # each sentence's length term


def stems(found: Iterable[str], language: Language) -> dict[str, str]:
    """The content words among `found`, each with its stem."""
    stop = _stop_words(language)
    content = [word for word in dict.fromkeys(found) if word not in stop]
    return dict(zip(content, Stemmer(language.value, 0).stemWords(content), strict=True))


class Index:
    """Each part is built when a retriever first asks for it."""

    def __init__(self, sentences: Sequence[str], language: Language) -> None:
        self.sentences = sentences
        self.language = language
        self._vectors: dict[tuple[Embedder, int], np.ndarray] = {}

    @cached_property
    def words(self) -> list[list[str]]:
        return [words(sentence) for sentence in self.sentences]

    @property
    def vocabulary(self) -> KeysView[str]:
        """The stems of its content words."""
        return self._terms.ids.keys()

    def bm25(self, query: str) -> np.ndarray:
        """[the query's stems that the source has, sentences]. A column's sum is that sentence's BM25 score."""
        asked = dict.fromkeys(stems(words(query), self.language).values())
        return self._bm25([self._terms.ids[stem] for stem in asked if stem in self.vocabulary])

    def holds(self, known: Iterable[str]) -> np.ndarray:
        """Whether each sentence has each of these stems of its vocabulary: [stems, sentences]."""
        return self._bm25([self._terms.ids[stem] for stem in known]) > 0

    def alike(self, query: str, embedder: Embedder) -> np.ndarray:
        """Each sentence's score for having words like the query's: "jobless" for "unemployment"."""
        asked, scores = list(stems(words(query), self.language)), np.zeros(len(self.sentences))
        if asked and self.vocabulary:
            likeness = embedder.embed_words(asked) @ embedder.embed_words(self._terms.spellings).T
            for row in likeness:
                nearest = np.argsort(-row)[:SYNONYMS]
                matched = self._bm25(nearest.tolist()) > 0
                scores += (matched * row[nearest, None]).max(0)
        return scores

    def vectors(self, embedder: Embedder, positions: Sequence[int]) -> np.ndarray:
        """They are kept for the next claim."""
        if new := [i for i in positions if (embedder, i) not in self._vectors]:
            made = embedder.embed([self.sentences[i] for i in new])
            self._vectors.update(zip([(embedder, i) for i in new], made, strict=True))
        return np.stack([self._vectors[embedder, i] for i in positions])

    def _bm25(self, known: Sequence[int]) -> np.ndarray:
        terms, count = self._terms, len(self.sentences)
        scores = np.zeros((len(known), count))
        for row, term in zip(scores, known, strict=True):
            frequency = np.bincount(terms.owners[terms.sequence == term], minlength=count)
            row += np.log((count + 1) / (np.count_nonzero(frequency) + 0.5)) * frequency / (frequency + terms.damping)
        return scores

    @cached_property
    def _terms(self) -> _Terms:
        """Most sources meet one claim, so scanning these for a claim's few stems beats building an inverted index."""
        flat = list(chain.from_iterable(self.words))
        stemmed = stems(flat, self.language)
        spellings = {stem: word for word, stem in stemmed.items()}
        ids = {stem: i for i, stem in enumerate(spellings)}
        by_word = {word: ids[stem] for word, stem in stemmed.items()}
        sequence = np.fromiter(map(by_word.get, flat, repeat(-1)), int, len(flat))
        owners = np.repeat(np.arange(len(self.words)), list(map(len, self.words)))[sequence >= 0]
        lengths = np.bincount(owners, minlength=len(self.words))
        damping = K1 * (1 - B + B * lengths / (lengths.sum() / len(lengths) if lengths.any() else 1))
        return _Terms(ids, list(spellings.values()), sequence[sequence >= 0], owners, damping)
