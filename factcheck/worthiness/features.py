"""What the members read: a transformer's vector or TF-IDF weights. The lexicon has its own file."""

import html
import re
from collections import defaultdict
from collections.abc import Sequence
from typing import Any, Protocol

import numpy as np
import torch
from sklearn.feature_extraction.text import TfidfVectorizer
from torch import Tensor

from factcheck.runtime.backbone import Backbone
from factcheck.runtime.batches import in_batches
from factcheck.runtime.device import device

MAX_TOKENS = 128
PAD_STEP = 4
CPU_TOKENS = 768

_LINK = re.compile(r"https?://\S+|pic\.twitter\.com/\S+")


class Features(Protocol):
    width: int

    def __call__(self, texts: Sequence[str]) -> Tensor:
        """[texts, width], float32, on the CPU."""


def clean(text: str) -> str:
    """A link says nothing of a claim, and a model that leaned on links would fail on speech."""
    return " ".join(_LINK.sub(" ", html.unescape(text)).replace("’", "'").split())


class Encoder:
    def __init__(self, backbone: Backbone, *, mean: bool) -> None:
        self.backbone = backbone
        self.mean = mean
        self.width = backbone.width

    def tokenize(self, text: str) -> list[int]:
        ids = self.backbone.tokenizer.encode(text).ids
        return ids if len(ids) <= MAX_TOKENS else ids[: MAX_TOKENS - 1] + ids[-1:]

    @torch.no_grad()
    def __call__(self, texts: Sequence[str]) -> Tensor:
        # A text is padded by its own length alone, so its neighbours cannot move its score.
        step = PAD_STEP if device().type == "cpu" else 32
        groups: dict[int, dict[str, list[int]]] = defaultdict(dict)
        for text in dict.fromkeys(texts):
            ids = self.tokenize(text)
            groups[-(-len(ids) // step) * step][text] = ids
        vectors: dict[str, Tensor] = {}
        for length, group in groups.items():
            vectors.update(zip(group, self._encode(list(group.values()), length), strict=True))
        return torch.stack([vectors[text] for text in texts])

    def _encode(self, rows: list[list[int]], length: int) -> list[Tensor]:
        def run(batch: list[list[int]]) -> list[Tensor]:
            return list(self.backbone(batch, mean=self.mean, length=length).cpu())

        return in_batches(rows, lambda _: length, run, on_cpu=CPU_TOKENS)


def vectorizer(**options: Any) -> TfidfVectorizer:
    return TfidfVectorizer(
        ngram_range=(1, 2), sublinear_tf=True, token_pattern=r"\w+|[%$€?]", dtype=np.float32, **options
    )


class Tfidf:
    def __init__(self, idf: dict[str, float]) -> None:
        self.names = list(idf)
        self.width = len(idf)
        self.vectorizer = vectorizer(vocabulary=self.names)
        self.vectorizer.idf_ = np.array(list(idf.values()), np.float32)

    def __call__(self, texts: Sequence[str]) -> Tensor:
        return torch.from_numpy(self.vectorizer.transform(texts).toarray())
