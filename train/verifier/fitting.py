"""Training a reader on bags that have only a document label."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from sklearn.linear_model import Ridge
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits
from transformers import set_seed

from factcheck.errors import ModelError
from factcheck.results import LABELS
from factcheck.runtime.checkpoint import Checkpoint
from factcheck.verification.loading import build_reader
from factcheck.verification.paper import PaperReader
from factcheck.verification.reader import BagReader
from train import tuning
from train.verifier.rows import Row

BATCH_TOKENS = 400
START_PAIRS = 400
ACCUMULATE = 3  # so that one step sees both long and short bags


@dataclass(frozen=True, kw_only=True)
class Schedule:
    epochs: float = 1.0
    rate: float = 5e-4
    seed: int = 0
    marks: float = 0.0  # the weight of the loss on evidence marks
    top: int | None = None  # train only this many of the adapted layers
    shrink: float = 1.0  # what the starting adapters are multiplied by, to bring the reader back toward its backbone


def label_loss(logits: Tensor, rows: Sequence[Row]) -> Tensor:
    """Each row's cross-entropy, where any of its labels is right."""
    right = torch.tensor([[label in row.labels for label in LABELS[: logits.shape[1]]] for row in rows])
    return -logits.log_softmax(-1).masked_fill(~right.to(logits.device), -torch.inf).logsumexp(-1)


class Objective(nn.Module):
    def __init__(self, reader: BagReader, marks: float) -> None:
        super().__init__()
        self.reader = reader
        self.marks = marks

    def forward(self, batch: list[Row]) -> dict[str, Tensor]:
        logits, attention, doubts = self.reader([row.bag for row in batch])
        loss = label_loss(logits, batch).sum()
        for i, row in enumerate(batch):
            if self.marks and row.marked:
                loss = loss - self.marks * attention[i, list(row.marked)].sum().clamp_min(1e-6).log()
            if doubts is not None and row.failing:
                failing = doubts.new_tensor(row.failing)
                loss = loss + binary_cross_entropy_with_logits(doubts[i, : len(failing)], failing)
        # Between a sum and a mean: long bags come few to a batch, and a mean would let them rule.
        return {"loss": loss / math.sqrt(10 * len(batch))}


@torch.no_grad()
def _start_from_nli(reader: PaperReader, rows: list[Row]) -> None:
    """Where the backbone has an NLI head, fit W to it, so that a short run is enough.

    Each y starts as how far that class leads "neutral". An idle sentence then adds nothing to the sum, and the third
    class is a constant that the evidence has to beat.
    """
    try:
        nli = reader.backbone.nli_head().cpu()
    except ModelError:
        return
    pairs = [reader.tokenize(s, row.bag.claim).ids for row in rows[:START_PAIRS] for s in row.bag.sentences[:2]]
    groups = tuning.batches(pairs[:START_PAIRS], len, BATCH_TOKENS, seed=0)
    h = torch.cat([reader.backbone(group).cpu() for group in groups])
    logits = nli(h)
    fitted = Ridge(alpha=30).fit(h.numpy(), (logits[:, :2] - logits[:, 2:]).numpy())
    weight, bias = (reader.head.get_parameter(f"W.{part}") for part in ("weight", "bias"))
    weight.zero_()
    weight[:2] = torch.as_tensor(fitted.coef_)
    bias[:2] = torch.as_tensor(fitted.intercept_) + (0 if len(bias) == 3 else 4)  # with two classes, one must stay open
    bias[2:] = 1.0


def fit_reader(
    config: Mapping[str, Any],
    rows: list[Row],
    schedule: Schedule,
    folder: Path,
    start: Checkpoint | None = None,
) -> dict[str, Tensor]:
    """Train in `folder`, and give the weights for a checkpoint."""
    set_seed(schedule.seed)
    reader = build_reader(config)
    # A matrix of each pair takes the shrinking, so that their product does.
    begun = start.weights("adapter") if start else {}
    begun = {name: matrix * (schedule.shrink if name.endswith(".B") else 1) for name, matrix in begun.items()}
    tuning.add_adapter(reader.backbone, layers=schedule.top or config["layers"], rank=config["rank"], start=begun)
    if start:
        reader.head.load_state_dict(start.weights("head"), strict=False)  # it may lack the head for failing words
    elif isinstance(reader, PaperReader):
        _start_from_nli(reader, rows)
    reader.head.requires_grad_(True)

    # Bags of one sentence need no attention, and nor do those whose weights are given, so each kind goes together.
    kinds = defaultdict(list)
    for row in rows:
        kinds[len(row.bag.sentences) > 1, bool(row.bag.attention)].append(row)
    batches = [
        batch
        for kind in kinds.values()
        for batch in tuning.batches(kind, lambda row: reader.size(row.bag), BATCH_TOKENS, schedule.seed)
    ]

    tuning.fit(
        Objective(reader, schedule.marks),
        [{"batch": batch} for batch in batches],
        folder,
        num_train_epochs=schedule.epochs,
        learning_rate=schedule.rate,
        seed=schedule.seed,
        gradient_accumulation_steps=ACCUMULATE,
    )
    adapter = begun | tuning.adapter_weights(reader.backbone)
    return tuning.prefixed("adapter", adapter) | tuning.prefixed("head", reader.head.state_dict())
