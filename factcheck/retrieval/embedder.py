"""Sentence vectors from sentence-transformers."""

import copy
import os
from collections.abc import Sequence
from itertools import accumulate, chain
from threading import Lock
from typing import Any

import numpy as np
import torch
from sentence_transformers import SentenceTransformer
from torch.nn.functional import embedding_bag, normalize

from factcheck.languages.models import model_names
from factcheck.options import Language
from factcheck.runtime.batches import in_batches
from factcheck.runtime.device import device, precision
from factcheck.runtime.hub import fetch, once, require_vocabulary

MAX_TOKENS = 256  # holds the longest sentence that the splitter gives
CPU_TOKENS = 300  # small batches waste less on padding


def _load(name: str, **options: Any) -> SentenceTransformer:
    weights = {"dtype": precision(), "use_safetensors": True}
    model = SentenceTransformer(name, device=str(device()), model_kwargs=weights, **options)
    require_vocabulary(model.tokenizer)
    return model


class Embedder:
    def __init__(self, name: str) -> None:
        self.model = fetch(_load, name)
        self.model.max_seq_length = MAX_TOKENS
        self._tokenizer_in_use = Lock()
        self._pieces = copy.deepcopy(self.model.tokenizer.backend_tokenizer)
        self._pieces.no_padding()
        encoder: Any = self.model.transformers_model
        self._table: torch.Tensor = encoder.get_input_embeddings().weight
        self._centre = self._table.detach().mean(0).float()

    def embed(self, texts: Sequence[str]) -> np.ndarray:
        """Unit vectors: [texts, width]."""
        return np.stack(in_batches(texts, lambda text: len(text) // 4 + 2, self._embed_together, on_cpu=CPU_TOKENS))

    def _embed_together(self, texts: list[str]) -> list[np.ndarray]:
        with self._tokenizer_in_use:
            vectors = self.model.encode(texts, batch_size=len(texts), convert_to_tensor=True, show_progress_bar=False)
        return list(normalize(vectors.float()).cpu().numpy())

    @torch.no_grad()
    def embed_words(self, words: Sequence[str]) -> np.ndarray:
        """Unit vectors from the model's table of tokens alone. No layer runs, so a book's vocabulary is cheap."""
        pieces = [encoding.ids for encoding in self._pieces.encode_batch_fast(words, add_special_tokens=False)]
        ids = torch.tensor(list(chain.from_iterable(pieces)), dtype=torch.long, device=device())
        starts = torch.tensor([0, *accumulate(map(len, pieces[:-1]))], device=device())
        return normalize(embedding_bag(ids, self._table, starts).float() - self._centre).cpu().numpy()


@once
def embedder(language: Language) -> Embedder:
    names = model_names(language)
    return Embedder(os.environ.get(names.embedder_setting, names.embedder))
