"""What every reader shares: a bag goes in, and probabilities and attention come out."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Protocol, Self

import torch
from torch import Tensor, nn

from factcheck.runtime.backbone import Backbone
from factcheck.runtime.batches import in_batches
from factcheck.runtime.device import device

_SPECIAL = re.compile(r"\[(SEP|CLS|PAD|UNK|MASK)\]")
_PICTURES = re.compile("[\U0001f000-\U0001faff]")


@dataclass(frozen=True)
class Bag:
    """A claim, and one source's candidate sentences in source order."""

    claim: str
    sentences: tuple[str, ...]
    ties: tuple[tuple[int, int], ...] = ()  # (a sentence, one that gives it its meaning, such as its answer)
    distance: float = 0.0  # how far the source is from the claim's subject, in log-odds against any verdict
    attention: tuple[float, ...] = ()  # given weights, in place of the reader's own

    def only(self, kept: Sequence[int]) -> Self:
        place = {old: new for new, old in enumerate(kept)}
        return replace(
            self,
            sentences=tuple(self.sentences[i] for i in kept),
            ties=tuple((place[a], place[b]) for a, b in self.ties if a in place and b in place),
            attention=tuple(self.attention[i] for i in kept if self.attention),
        )


class Reading(NamedTuple):
    probabilities: list[float]
    attention: list[float]
    doubts: list[float] | None = None  # if the claim fails, each of its words' chance of being why


class Output(NamedTuple):
    logits: Tensor  # [bags, classes]
    attention: Tensor  # [bags, most sentences], zero on padding
    doubts: Tensor | None = None  # logits: [bags, most words]


class Reads(Protocol):
    def read(self, bags: Sequence[Bag]) -> list[Reading]: ...


def tidy(text: str) -> str:
    """Line breaks and emoji mean nothing to a reader, and a pasted "[SEP]" must not act as one."""
    return " ".join(_SPECIAL.sub(r"[ \1 ]", _PICTURES.sub(" ", text)).split())


class BagReader(nn.Module):
    """`forward` maps bags to an `Output`. Either every bag of a call has given weights, or none has."""

    head: nn.ModuleDict

    def __init__(self, backbone: Backbone) -> None:
        super().__init__()
        self.backbone = backbone
        self.temperature = 1.0

    def size(self, bag: Bag) -> int:
        """The tokens that reading it takes."""
        raise NotImplementedError

    def read(self, bags: Sequence[Bag]) -> list[Reading]:
        return in_batches(bags, self.size, self._read_together)

    @torch.inference_mode()
    def _read_together(self, bags: Sequence[Bag]) -> list[Reading]:
        logits, attention, doubts = self(bags)
        logits = logits / self.temperature
        logits[:, 2:] += logits.new_tensor([[bag.distance] for bag in bags])
        return [
            Reading(
                logits[i].softmax(-1).tolist(),
                attention[i, : len(bag.sentences)].tolist(),
                None if doubts is None else doubts[i, : len(bag.claim.split())].sigmoid().tolist(),
            )
            for i, bag in enumerate(bags)
        ]


def given_attention(bags: Sequence[Bag]) -> Tensor | None:
    if not bags[0].attention:
        return None
    rows = [torch.tensor(bag.attention, dtype=torch.float32) for bag in bags]
    return nn.utils.rnn.pad_sequence(rows, batch_first=True).to(device())


def masked_softmax(scores: Tensor, present: Tensor) -> Tensor:
    return scores.masked_fill(~present, -torch.inf).softmax(-1)
