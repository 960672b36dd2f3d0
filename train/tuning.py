"""LoRA on a backbone, and a Trainer run that resumes where it stopped."""

import hashlib
import json
import random
from collections.abc import Callable, Mapping, Sequence
from operator import itemgetter
from pathlib import Path
from typing import Any, TypeVar

import torch
from peft import LoraConfig, inject_adapter_in_model
from peft.tuners.lora import LoraLayer
from torch import Tensor, nn
from transformers import Trainer, TrainingArguments

from factcheck.errors import InputError
from factcheck.runtime.backbone import Backbone
from factcheck.runtime.device import device, precision

T = TypeVar("T")


def add_adapter(backbone: Backbone, *, layers: int, rank: int, start: Mapping[str, Tensor] | None = None) -> None:
    """Adapt every linear map in the top `layers`, from nothing or from a checkpoint's matrices.

    The layers below are served: any matrices that `start` has for them are folded in, and they run in the fast format.
    """
    backbone.merge(start or {}, tuned=layers)
    depth = backbone.model.config.num_hidden_layers
    top = tuple(f"encoder.layer.{layer}." for layer in range(depth - layers, depth))
    targets = [name for name, m in backbone.model.named_modules() if isinstance(m, nn.Linear) and name.startswith(top)]
    inject_adapter_in_model(LoraConfig(r=rank, lora_alpha=rank, target_modules=targets), backbone.model)
    for module in backbone.model.modules():
        if isinstance(module, LoraLayer):
            module.cast_input_dtype_enabled = False  # autocast does it, without a copy in float32
    for name, matrix in adapter_weights(backbone).items():
        matrix.data = (start or {}).get(name, matrix.data).to(matrix.device, torch.float32)


def adapter_weights(backbone: Backbone) -> dict[str, Tensor]:
    """The LoRA matrices, named as `Backbone.merge` takes them."""
    return {
        name.replace("lora_", "").removesuffix(".default.weight"): matrix
        for name, matrix in backbone.model.named_parameters()
        if "lora_" in name
    }


def prefixed(prefix: str, weights: Mapping[str, Tensor]) -> dict[str, Tensor]:
    return {f"{prefix}.{name}": tensor for name, tensor in weights.items()}


def batches(rows: Sequence[T], size: Callable[[T], int], limit: int, seed: int) -> list[list[T]]:
    """Rows of like size together, up to `limit` a batch, so that little is padding."""
    rng = random.Random(seed)
    grouped: list[list[T]] = []
    for length, row in sorted(((size(row), row) for row in rng.sample(rows, len(rows))), key=itemgetter(0)):
        if not grouped or length * (len(grouped[-1]) + 1) > limit:
            grouped.append([])
        grouped[-1].append(row)
    rng.shuffle(grouped)
    return grouped


def digest(content: object) -> str:
    return hashlib.sha256(json.dumps(content, default=str, sort_keys=True).encode()).hexdigest()[:12]


def run_folder(scratch: Path, settings: Mapping[str, Any]) -> Path:
    """A folder for these settings alone: the same command resumes, and a changed one starts afresh."""
    folder = scratch / digest(settings)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "settings.json").write_text(json.dumps(settings, default=str), encoding="utf-8")
    return folder


def fit(
    model: nn.Module, rows: Sequence[Any], folder: Path, *, trainer: Mapping[str, Any] = {}, **options: Any
) -> None:
    """Train `model`, which gives its own loss, on ready-made batches of its keyword arguments."""
    if not rows:
        raise InputError("There are no rows to train on.")
    settings: dict[str, Any] = {
        "per_device_train_batch_size": 1,
        "per_device_eval_batch_size": 1,
        "use_cpu": device().type == "cpu",
        "bf16": precision() is torch.bfloat16,
        "fp16": precision() is torch.float16,
        "warmup_steps": 0.04,
        "logging_steps": 50,
        "save_steps": 50,
        "save_total_limit": 2,
        "remove_unused_columns": False,
        "dataloader_pin_memory": False,
        "ddp_find_unused_parameters": True,
        "report_to": "none",
    }
    arguments = TrainingArguments(str(folder), **settings | options)
    run = Trainer(model, arguments, data_collator=lambda one: one[0], train_dataset=rows, **trainer)
    run.train(resume_from_checkpoint=_last_whole_save(folder))


def _last_whole_save(folder: Path) -> str | None:
    """The Trainer writes its state last, so a save that a kill cut short lacks it."""
    saves = sorted(folder.glob("checkpoint-*/trainer_state.json"), key=lambda path: path.stat().st_mtime)
    return str(saves[-1].parent) if saves else None
