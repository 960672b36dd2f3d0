"""One source's sentences, ready to be searched by many claims."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache, cached_property
from importlib import import_module
from itertools import chain, repeat

import numpy as np
from Stemmer import Stemmer

from factcheck.options import Language
from factcheck.retrieval.embedder import Embedder

K1, B = 1.5, 0.75

_WORD = re.compile(r"\w+")
_ACCENTS = re.compile("[\u0300-\u036f\u00ad]")


def words(text: str) -> list[str]:
    """Lower case, without accents or ligatures, since people type a claim without them."""
    return _WORD.findall(_ACCENTS.sub("", unicodedata.normalize("NFKD", text.lower())))


@cache
def _stop_words(language: Language) -> frozenset[str]:
    listed = import_module(f"spacy.lang.{language}.stop_words").STOP_WORDS
    return frozenset(word for entry in listed for word in words(entry))


class Index:
    """Each part is built when a retriever first asks for it."""

    def __init__(self, sentences: Sequence[str], language: Language) -> None:
        self.sentences = sentences
        self.language = language
        self._vectors: dict[Embedder, np.ndarray] = {}

    @cached_property
    def words(self) -> list[list[str]]:
        return [words(sentence) for sentence in self.sentences]

    def bm25(self, query: str) -> np.ndarray:
        """[the query's stems that the source has, sentences]. A column's sum is that sentence's BM25 score."""
        vocabulary, terms, owners, damping = self._terms
        count = len(self.sentences)
        known = [vocabulary[stem] for stem in dict.fromkeys(self._stems(words(query)).values()) if stem in vocabulary]
        scores = np.zeros((len(known), count))
        for row, term in zip(scores, known, strict=True):
            frequency = np.bincount(owners[terms == term], minlength=count)
            row += np.log((count + 1) / (np.count_nonzero(frequency) + 0.5)) * frequency / (frequency + damping)
        return scores

    def vectors(self, embedder: Embedder) -> np.ndarray:
        if embedder not in self._vectors:
            self._vectors[embedder] = embedder.embed(self.sentences)
        return self._vectors[embedder]

    def _stems(self, found: Sequence[str]) -> dict[str, str]:
        stop = _stop_words(self.language)
        content = [word for word in dict.fromkeys(found) if word not in stop]
        return dict(zip(content, Stemmer(self.language.value, 0).stemWords(content), strict=True))

    @cached_property
    def _terms(self) -> tuple[dict[str, int], np.ndarray, np.ndarray, np.ndarray]:
        """Stem ids; each content word's id and sentence; and each sentence's length term.

        Most sources meet one claim, so scanning these for a claim's few stems beats building an inverted index.
        """
        flat = list(chain.from_iterable(self.words))
        stems = self._stems(flat)
        vocabulary = {stem: i for i, stem in enumerate(dict.fromkeys(stems.values()))}
        ids = {word: vocabulary[stem] for word, stem in stems.items()}
        terms = np.fromiter(map(ids.get, flat, repeat(-1)), int, len(flat))
        owners = np.repeat(np.arange(len(self.words)), list(map(len, self.words)))[terms >= 0]
        lengths = np.bincount(owners, minlength=len(self.words))
        return vocabulary, terms[terms >= 0], owners, K1 * (1 - B + B * lengths / (lengths.mean() or 1))
