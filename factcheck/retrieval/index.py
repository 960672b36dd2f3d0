"""One source's sentences, ready to be searched by many claims."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache, cached_property
from importlib import import_module

import bm25s
import numpy as np
from Stemmer import Stemmer

from factcheck.options import Language
from factcheck.retrieval.embedder import Embedder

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
        """A score for each sentence; zero when it shares no content word with the query."""
        model, vocabulary = self._bm25
        ids = [vocabulary[stem] for stem in dict.fromkeys(self._stems(words(query)).values()) if stem in vocabulary]
        return model.get_scores(ids) if ids else np.zeros(len(self.sentences), np.float32)

    def vectors(self, embedder: Embedder) -> np.ndarray:
        if embedder not in self._vectors:
            self._vectors[embedder] = embedder.embed(self.sentences)
        return self._vectors[embedder]

    def _stems(self, found: Sequence[str]) -> dict[str, str]:
        stop = _stop_words(self.language)
        content = [word for word in dict.fromkeys(found) if word not in stop]
        return dict(zip(content, Stemmer(self.language.value, 0).stemWords(content), strict=True))

    @cached_property
    def _bm25(self) -> tuple[bm25s.BM25, dict[str, int]]:
        stems = self._stems([word for sentence in self.words for word in sentence])
        vocabulary = {stem: i for i, stem in enumerate(dict.fromkeys(stems.values()))}
        ids = {word: vocabulary[stem] for word, stem in stems.items()}
        model = bm25s.BM25()
        if vocabulary:
            corpus = [[ids[word] for word in sentence if word in ids] for sentence in self.words]
            model.index((corpus, dict(vocabulary)), show_progress=False)
        return model, vocabulary
