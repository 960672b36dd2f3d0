"""Training for every part of an ensemble, each stopped early on dev F1."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from safetensors.torch import load_file, save_file
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import precision_recall_curve
from torch import Tensor, nn
from transformers import EarlyStoppingCallback, set_seed

from factcheck.runtime.backbone import Backbone
from factcheck.runtime.device import device
from factcheck.worthiness.features import Encoder, clean
from train import tuning
from train.worthiness.sets import Row

PATIENCE = 2
BATCH_TOKENS = 700
SMALL_BATCH = 128
STOPPING_ROWS = 1500


def best_f1(labels: Sequence[bool] | np.ndarray, scores: np.ndarray) -> float:
    """F1 at its best threshold, so that a drifting bias is not taken for progress."""
    precision, recall, _ = precision_recall_curve(labels, scores)
    return float((2 * precision * recall / np.maximum(precision + recall, 1e-9)).max())


class Objective(nn.Module):
    def __init__(self, network: nn.Module) -> None:
        super().__init__()
        self.network = network
        self.borrowed_bias = nn.Parameter(torch.zeros(1))

    def forward(self, inputs: Any, labels: Tensor, weights: Tensor, borrowed: Tensor) -> dict[str, Tensor]:
        logits = self.network(inputs)[:, 0].float() + 10 * self.borrowed_bias * borrowed
        return {"loss": nn.functional.binary_cross_entropy_with_logits(logits, labels, weights), "logits": logits}


def _batch(inputs: Any, rows: Sequence[Row]) -> dict[str, Any]:
    columns = torch.tensor([(row.worthy, row.weight, row.borrowed) for row in rows], dtype=torch.float32).T
    return {"inputs": inputs, **dict(zip(("labels", "weights", "borrowed"), columns, strict=True))}


def _fit(network: nn.Module, train: list[Any], dev: list[Any], folder: Path, every: int, **options: Any) -> None:
    trainer = {
        "eval_dataset": dev,
        "compute_metrics": lambda found: {"f1": best_f1(found.label_ids, found.predictions)},
        "callbacks": [EarlyStoppingCallback(PATIENCE)],
    }
    steps = {"eval_strategy": "steps", "eval_steps": every, "save_steps": every, "logging_steps": every}
    best = {"metric_for_best_model": "f1", "load_best_model_at_end": True, "label_names": ["labels"]}
    tuning.fit(Objective(network), train, folder, trainer=trainer, **steps, **best, **options)


class _Tuned(nn.Module):
    def __init__(self, encoder: Encoder) -> None:
        super().__init__()
        self.backbone = encoder.backbone
        self.tokenize = encoder.tokenize
        self.output = nn.Linear(encoder.width, 1, device=device())

    def forward(self, texts: list[str]) -> Tensor:
        return self.output(self.backbone([self.tokenize(text) for text in texts]))


def fit_adapter(spec: dict[str, Any], train: list[Row], dev: list[Row], folder: Path, seed: int) -> dict[str, Tensor]:
    """Tune one encoder. The result stays in `folder`, for the other ensembles that use it."""
    done = folder / "adapter.safetensors"
    if not done.exists():
        set_seed(seed)
        backbone = Backbone(spec["backbone"])
        tuning.add_adapter(backbone, layers=spec["layers"], rank=spec["rank"])
        encoder = Encoder(backbone, mean=False)

        def text(row: Row) -> str:
            return clean(row.passage[spec.get("back", 0)])

        def prepared(rows: list[Row]) -> list[dict[str, Any]]:
            groups = tuning.batches(rows, lambda row: max(len(encoder.tokenize(text(row))), 16), BATCH_TOKENS, seed)
            return [_batch(list(map(text, group)), group) for group in groups]

        batches, stopping = prepared(train), prepared(dev[:: max(1, len(dev) // STOPPING_ROWS)])
        options = {"num_train_epochs": spec["epochs"], "learning_rate": 5e-4, "seed": seed}
        _fit(_Tuned(encoder), batches, stopping, folder, -(-len(batches) // 2), **options)
        save_file({name: matrix.detach().half() for name, matrix in tuning.adapter_weights(backbone).items()}, done)
    return load_file(done)


class _Densified(nn.Module):
    """TF-IDF batches wait as sparse tensors: dense, they would fill the memory."""

    def __init__(self, network: nn.Module) -> None:
        super().__init__()
        self.network = network

    def forward(self, features: Tensor) -> Tensor:
        return self.network(features.to_dense())


def fit_small(
    network: nn.Module,
    features: Callable[[list[Row]], Tensor],
    train: list[Row],
    dev: list[Row],
    folder: Path,
    **options: Any,
) -> None:
    """Train a member's head or the fusion network on fixed features."""

    def prepared(rows: list[Row]) -> list[dict[str, Any]]:
        groups = tuning.batches(rows, lambda row: 1, SMALL_BATCH, options["seed"])
        found = map(features, groups)
        return [_batch(x.to_sparse() if x.shape[1] > 4096 else x, rows) for x, rows in zip(found, groups, strict=True)]

    batches = prepared(train)
    plain = {"use_cpu": True, "bf16": False, "fp16": False, "warmup_steps": 0, "disable_tqdm": True}
    _fit(_Densified(network), batches, prepared(dev), folder, len(batches), **plain, **options)
    network.cpu()


def calibration(groups: list[tuple[np.ndarray, np.ndarray]]) -> dict[str, float]:
    """Platt scaling, then the threshold with the best mean F1. Each group is its labels and logits."""
    labels, logits = (np.concatenate(column) for column in zip(*groups, strict=True))
    slope, bias = 1.0, 0.0
    if min(labels.sum(), (~labels).sum()) >= 10:  # fewer would only fit noise
        weights = np.concatenate([np.full(len(y), len(labels) / len(y)) for y, _ in groups])
        fitted = LogisticRegression(C=100).fit(logits[:, None], labels, sample_weight=weights)
        slope, bias = fitted.coef_.item(), fitted.intercept_.item()

    def smooth_f1(threshold: float) -> float:
        # A soft decision keeps a few rows near the line from choosing it.
        said = [1 / (1 + np.exp(-3 * (slope * z + bias - np.log(threshold / (1 - threshold))))) for _, z in groups]
        return sum(2 * (p * y).sum() / (p.sum() + y.sum()) for p, (y, _) in zip(said, groups, strict=True))

    threshold = max((step / 100 for step in range(10, 91)), key=smooth_f1)
    return {"slope": round(slope, 4), "bias": round(bias, 4), "threshold": threshold}
