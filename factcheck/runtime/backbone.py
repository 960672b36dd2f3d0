"""Pretrained encoders, shared between the checkpoints that adapt them."""

import copy
from collections.abc import Mapping, Sequence
from typing import Any

import torch
from torch import Tensor, nn
from transformers import AutoConfig, AutoModel, AutoModelForSequenceClassification, AutoTokenizer

from factcheck.errors import ModelError
from factcheck.runtime import deberta, int8
from factcheck.runtime.device import device, number_format, precision
from factcheck.runtime.hub import fetch, once, require_vocabulary


@once
def _pretrained(name: str) -> Any:
    # Weights that are on their way to 8 bits stay as they were stored, which is often half the size of float32.
    dtype = "auto" if number_format() == "int8" else precision()
    config = fetch(AutoConfig.from_pretrained, name, trust_remote_code=False)
    config.hidden_dropout_prob = config.attention_probs_dropout_prob = 0.0  # costly on a CPU, and LoRA needs none
    classifies = any("SequenceClassification" in architecture for architecture in config.architectures or ())
    loader = AutoModelForSequenceClassification if classifies else AutoModel
    model = fetch(
        loader.from_pretrained, name, config=config, dtype=dtype, use_safetensors=True, trust_remote_code=False
    )
    return model.eval().requires_grad_(False).to(device())


def _load_tokenizer(name: str, **options: Any) -> Any:
    tokenizer = AutoTokenizer.from_pretrained(name, trust_remote_code=False, **options)
    require_vocabulary(tokenizer)
    return tokenizer.backend_tokenizer


@once
def _tokenizer(name: str) -> Any:
    tokenizer = fetch(_load_tokenizer, name)
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return tokenizer


def pad(rows: Sequence[Sequence[int]], value: int, length: int = 0) -> Tensor:
    length = max(length, *map(len, rows))
    return torch.tensor([[*row, *[value] * (length - len(row))] for row in rows], device=device())


def _cast(module: nn.Module) -> None:
    """Give a module its own weights in the working precision, and leave the shared ones as they are."""
    for name, weight in module.named_parameters(recurse=False):
        setattr(module, name, nn.Parameter(weight.to(precision()), requires_grad=False))


class Backbone(nn.Module):
    """A copy of a pretrained encoder that shares every weight until it is adapted. Call `merge` before using it."""

    def __init__(self, name: str) -> None:
        super().__init__()
        pretrained = _pretrained(name)
        self.name = name
        self.model = copy.deepcopy(pretrained.base_model, {id(p): p for p in pretrained.parameters()})
        self.tokenizer = _tokenizer(name)
        words = self.model.get_input_embeddings()
        words.register_forward_hook(lambda _, __, vectors: vectors.to(precision()))  # its table is too large to cast
        for module in set(self.model.modules()) - {words, *self.model.encoder.layer.modules()}:
            _cast(module)
        config = pretrained.config
        self.width: int = config.hidden_size
        self.is_deberta = config.model_type == "deberta-v2" and config.share_att_key and self.model.encoder.conv is None

    def nli_head(self) -> nn.Sequential:
        """A trainable copy of the backbone's own classifier, reordered to supported, refuted, not enough evidence."""
        pretrained = _pretrained(self.name)
        rows = {label.lower(): row for row, label in pretrained.config.id2label.items()}
        if not self.is_deberta or rows.keys() != {"entailment", "contradiction", "neutral"}:
            raise ModelError(f"The joint reader needs a three-way DeBERTa-v3 NLI model, and {self.name!r} is not one.")
        order = [rows["entailment"], rows["contradiction"], rows["neutral"]]
        output = nn.Linear(self.width, len(order))
        output.load_state_dict({key: value[order] for key, value in pretrained.classifier.state_dict().items()})
        return nn.Sequential(copy.deepcopy(pretrained.pooler.dense).float(), nn.GELU(), output)

    def merge(self, adapter: Mapping[str, Tensor], *, tuned: int = 0) -> None:
        """Fold LoRA matrices, named `<module>.A` and `<module>.B`, into the weights, and make the layers fast.

        The top `tuned` layers are left for training.
        """
        layers = self.model.encoder.layer
        for number, layer in enumerate(layers):
            layer.apply(_cast)
            if number >= len(layers) - tuned:
                continue
            for name, linear in layer.named_modules(prefix=f"encoder.layer.{number}"):
                if f"{name}.A" in adapter:
                    down, up = (adapter[f"{name}.{part}"].to(device(), torch.float32) for part in "AB")
                    merged = torch.addmm(linear.weight.float(), up, down)
                    linear.weight = nn.Parameter(merged.to(precision()), requires_grad=False)
            if self.is_deberta:
                deberta.project_positions(self.model.encoder, layer)
            if number_format() == "int8":
                int8.convert(layer)

    def forward(
        self, rows: Sequence[Sequence[int]], types: Sequence[Sequence[int]] = (), *, mean: bool = False, length: int = 0
    ) -> Tensor:
        """One float32 vector a row of token ids: [CLS], or the mean over its tokens."""
        ids = pad(rows, self.model.config.pad_token_id, length)
        mask = pad([[1] * len(row) for row in rows], 0, length).bool()
        if self.is_deberta and not mean:
            return deberta.Pass(self.model, ids, mask).finish().float()
        typed = {"token_type_ids": pad(types, 0)} if types and self.model.config.type_vocab_size > 1 else {}
        states = self.model(input_ids=ids, attention_mask=mask, **typed).last_hidden_state.float()
        return (states * mask[..., None]).sum(1) / mask.sum(1, keepdim=True) if mean else states[:, 0]
