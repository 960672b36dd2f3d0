"""What every reader shares: a bag goes in, and probabilities and attention come out."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor, nn

from factcheck.runtime.backbone import Backbone
from factcheck.runtime.device import device

GPU_BATCH = 64


@dataclass(frozen=True)
class Bag:
    """A claim, and one source's candidate sentences in source order."""

    claim: str
    sentences: tuple[str, ...]


class Reading(NamedTuple):
    probabilities: list[float]
    attention: list[float]


def tidy(text: str) -> str:
    """Line breaks and runs of spaces mean nothing to a reader, and a pasted "[SEP]" must not act as one."""
    return " ".join(re.sub(r"\[(SEP|CLS|PAD|UNK|MASK)\]", r"[ \1 ]", text).split())


class BagReader(nn.Module):
    """`forward` maps bags to logits [bags, classes] and attention [bags, most sentences], zero on padding."""

    head: nn.ModuleDict

    def __init__(self, backbone: Backbone) -> None:
        super().__init__()
        self.backbone = backbone
        self.temperature = 1.0

    @torch.inference_mode()
    def read(self, bags: Sequence[Bag], attention: Sequence[Sequence[float]] | None = None) -> list[Reading]:
        """Given `attention`, the verdicts come from those weights instead of the learned ones."""
        # One bag fills a CPU, and alone it cannot be moved by padding.
        size = 1 if device().type == "cpu" else GPU_BATCH
        order = sorted(range(len(bags)), key=lambda i: sum(map(len, bags[i].sentences)))
        readings = {}
        for start in range(0, len(bags), size):
            batch = order[start : start + size]
            forced = None if attention is None else as_attention([attention[i] for i in batch])
            logits, weights = self([bags[i] for i in batch], forced)
            probabilities = (logits / self.temperature).softmax(-1).tolist()
            for i, row, spread in zip(batch, probabilities, weights.tolist(), strict=True):
                readings[i] = Reading(row, spread[: len(bags[i].sentences)])
        return [readings[i] for i in range(len(bags))]


def as_attention(weights: Sequence[Sequence[float]]) -> Tensor:
    rows = [torch.tensor(row, dtype=torch.float32) for row in weights]
    return nn.utils.rnn.pad_sequence(rows, batch_first=True).to(device())


def masked_softmax(scores: Tensor, present: Tensor) -> Tensor:
    return scores.masked_fill(~present, -torch.inf).softmax(-1)
