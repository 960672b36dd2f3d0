"""What a retriever is asked."""

from dataclasses import dataclass, field

import numpy as np

from factcheck.languages.models import serving
from factcheck.options import Language
from factcheck.retrieval.embedder import Embedder, embedder
from factcheck.retrieval.index import Index


@dataclass(frozen=True)
class Query:
    claim: str
    language: Language
    context: str = ""
    parts: tuple[str, ...] = ()  # its sentences or clauses, if it has several
    _vectors: dict[Embedder, np.ndarray] = field(default_factory=dict, compare=False)

    def embedder(self, index: Index) -> Embedder:
        return embedder(serving(self.language, index.language))

    def cosines(self, index: Index, positions: list[int]) -> np.ndarray:
        """[the claim and then each part, positions]."""
        model = self.embedder(index)
        if model not in self._vectors:
            in_context = [f"{self.context} {self.claim}"] * bool(self.context)
            vectors = model.embed([*in_context, self.claim, *self.parts])
            whole = len(in_context) + 1
            self._vectors[model] = np.vstack([vectors[:whole].mean(0), vectors[whole:]])
        return self._vectors[model] @ index.vectors(model, positions).T
