"""A DeBERTa-v3 forward pass, a layer at a time, over the modules that transformers loads.

It gives the stock model's output. It exists so that a reader can reweight attention between layers, and it is faster:
relative positions are read through a strided view instead of a gather, and are projected once.
"""

from typing import Any

import torch
from torch import Tensor
from transformers.models.deberta_v2.modeling_deberta_v2 import make_log_bucket_position

from factcheck.runtime.turns import take_turn

MASKED = -1e4  # low enough for softmax, and finite in float16


@torch.no_grad()
def project_positions(encoder: Any, layer: Any) -> None:
    """Store a layer's position projections. Call it once the weights are final."""
    table, attention = encoder.get_rel_embedding(), layer.attention.self
    attention.register_buffer("position_keys", attention.key_proj(table), persistent=False)
    attention.register_buffer("position_queries", attention.query_proj(table), persistent=False)


class Pass:
    """One batch on its way up the layers. `ids` and `mask` are [batch, length]."""

    def __init__(self, model: Any, ids: Tensor, mask: Tensor) -> None:
        self.encoder = model.encoder
        self.heads = model.config.num_attention_heads
        self.depth = 0
        self.hidden = model.embeddings.LayerNorm(model.embeddings.word_embeddings(ids))
        self.bias = torch.where(mask, 0.0, MASKED).to(self.hidden.dtype)  # added to every score for that key
        self._place()

    def keep(self, mask: Tensor) -> Tensor:
        """Go on with only these tokens, closed up in their order. Gives where each one was."""
        order = (~mask).byte().argsort(dim=1, stable=True)[:, : int(mask.sum(1).max())]
        self.hidden = self.hidden.take_along_dim(order[..., None], 1)
        self.bias = self.bias.masked_fill(~mask, MASKED).take_along_dim(order, 1)
        self._place()
        return order

    def scores(self, rows: slice = slice(None)) -> Tensor:
        """The next layer's attention scores, for the tokens in `rows`: [heads, batch, rows, keys]."""
        attention = self.encoder.layer[self.depth].attention.self
        length = self.hidden.shape[1]
        start, stop, _ = rows.indices(length)
        falling, rising = self.falling[length - stop : 2 * length - start], self.rising[start : length + stop]
        if hasattr(attention, "position_keys"):
            keys, queries = attention.position_keys[falling], attention.position_queries[rising]
        else:
            table = self.encoder.get_rel_embedding()
            keys, queries = attention.key_proj(table[falling]), attention.query_proj(table[rising])
        scale = (3 * attention.attention_head_size) ** -0.5
        query = self._split(attention.query_proj(self.hidden[:, rows]) * scale)
        key = self._split(attention.key_proj(self.hidden))
        scores = query @ key.mT
        scores += self._relative(query, keys)
        scores += self._relative(key, queries * scale).mT.contiguous()  # adding a transposed view is far slower
        return scores.add_(self.bias[:, None])

    def step(self, scores: Tensor) -> None:
        """Finish the next layer. `scores` are those of all the tokens, or of the first ones alone."""
        layer = self.encoder.layer[self.depth]
        self.depth += 1
        mixed = scores.softmax(-1) @ self._split(layer.attention.self.value_proj(self.hidden))
        hidden = layer.attention.output(mixed.permute(1, 2, 0, 3).flatten(2), self.hidden[:, : scores.shape[2]])
        self.hidden = layer.output(layer.intermediate(hidden), hidden)
        take_turn()

    def run_to(self, depth: int) -> None:
        while self.depth < depth:
            self.step(self.scores())

    def finish(self) -> Tensor:
        """The final [CLS] vectors: [batch, width]."""
        self.run_to(len(self.encoder.layer) - 1)
        self.step(self.scores(slice(1)))  # nothing else of the last layer is read
        return self.hidden[:, 0]

    def _place(self) -> None:
        """The position table's row for each distance between two tokens, in both directions."""
        length, buckets = self.hidden.shape[1], self.encoder.position_buckets
        distances = torch.arange(1 - length, length + 1, device=self.hidden.device)
        bucketed = make_log_bucket_position(distances, buckets, self.encoder.max_relative_positions).long()
        self.rising = (buckets + bucketed).clamp(0, 2 * buckets - 1)
        self.falling = (buckets - bucketed).clamp(0, 2 * buckets - 1)

    def _split(self, states: Tensor) -> Tensor:
        return states.unflatten(-1, (self.heads, -1)).permute(2, 0, 1, 3).contiguous()

    def _relative(self, states: Tensor, positions: Tensor) -> Tensor:
        """Score each token against every distance, then shift row i left by i so that columns are tokens."""
        heads, batch, rows, _ = states.shape
        distances = len(positions)
        by_distance = states.flatten(1, 2) @ positions.unflatten(-1, (heads, -1)).permute(1, 2, 0)
        shifted = by_distance.view(heads, batch, -1)[..., rows - 1 : -1]
        return shifted.unflatten(-1, (rows, distances - 1))[..., : distances - rows]
