"""Sentence vectors from sentence-transformers."""

import os
from collections.abc import Sequence
from threading import Lock
from typing import Any

import numpy as np
import torch
from sentence_transformers import SentenceTransformer

from factcheck.languages.models import model_names
from factcheck.options import Language
from factcheck.runtime.device import device, precision
from factcheck.runtime.hub import fetch, once, require_vocabulary

MAX_TOKENS = 256  # holds the longest sentence that the splitter gives


def _load(name: str, **options: Any) -> SentenceTransformer:
    weights = {"dtype": precision(), "use_safetensors": True}
    model = SentenceTransformer(name, device=str(device()), model_kwargs=weights, **options)
    require_vocabulary(model.tokenizer)
    return model


class Embedder:
    def __init__(self, name: str) -> None:
        self.name = name
        self.model = fetch(_load, name)
        self.model.max_seq_length = MAX_TOKENS
        self._tokenizer_in_use = Lock()

    def embed(self, texts: Sequence[str]) -> np.ndarray:
        """Unit vectors: [texts, width]."""
        size = 8 if device().type == "cpu" else 128  # small batches waste less on padding
        with self._tokenizer_in_use:
            vectors = self.model.encode(list(texts), batch_size=size, convert_to_tensor=True, show_progress_bar=False)
        return torch.nn.functional.normalize(vectors.float()).cpu().numpy()


@once
def embedder(language: Language) -> Embedder:
    names = model_names(language)
    return Embedder(os.environ.get(names.embedder_setting, names.embedder))
