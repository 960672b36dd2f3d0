"""A checkpoint is a folder: `config.json`, and adapters and heads in `weights.safetensors`."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from huggingface_hub import snapshot_download
from safetensors import SafetensorError
from safetensors.torch import load_file, save_file
from torch import Tensor

from factcheck.errors import ModelError
from factcheck.runtime.hub import fetch

FORMAT = 2  # adds a reader's head for the words that fail, and the reader that it consults; 1 loads as it is
CONFIG = "config.json"
WEIGHTS = "weights.safetensors"


@dataclass(frozen=True)
class Checkpoint:
    folder: Path

    @classmethod
    def find(cls, name: str | Path) -> Self:
        """A folder, or failing that a repository on the Hub."""
        if Path(name).exists() or isinstance(name, Path):
            return cls(Path(name).resolve())
        return cls(Path(fetch(snapshot_download, name, allow_patterns=["*.json", "*.dic", WEIGHTS])))

    @classmethod
    def write(cls, folder: Path, config: Mapping[str, Any], weights: Mapping[str, Tensor]) -> Self:
        folder.mkdir(parents=True, exist_ok=True)
        save_file({key: value.detach().cpu().half().contiguous() for key, value in weights.items()}, folder / WEIGHTS)
        (folder / CONFIG).write_text(json.dumps({**config, "format": FORMAT}, indent=2) + "\n", encoding="utf-8")
        return cls(folder.resolve())

    @cached_property
    def config(self) -> dict[str, Any]:
        try:
            config = json.loads(self.text(CONFIG))
        except ValueError as error:
            raise ModelError(f"{self.folder} is not a checkpoint: {error}") from error
        if not isinstance(config, dict) or not {"format", "method", "language"} <= config.keys():
            raise ModelError(f"{self.folder} is not a factcheck checkpoint: {CONFIG} lacks format, method or language.")
        if config["format"] not in range(1, FORMAT + 1):
            raise ModelError(
                f"{self.folder} has format {config['format']!r}, and the newest known is {FORMAT}. Upgrade factcheck."
            )
        return config

    @cached_property
    def version(self) -> str:
        """The method, the language, and a digest that changes with any weight or setting."""
        digest = hashlib.sha256(json.dumps(self.config).encode() + (self.folder / WEIGHTS).read_bytes())
        return f"{self.config['method']}-{self.config['language']}@{digest.hexdigest()[:8]}"

    def text(self, name: str) -> str:
        try:
            return (self.folder / name).read_text(encoding="utf-8")
        except OSError as error:
            raise ModelError(f"{self.folder} is not a whole checkpoint: {error}") from error

    def weights(self, prefix: str) -> dict[str, Tensor]:
        """The tensors under `prefix.`, without it."""
        try:
            tensors = load_file(self.folder / WEIGHTS)
        except (OSError, SafetensorError) as error:
            raise ModelError(f"Could not read the weights in {self.folder}: {error}") from error
        start = f"{prefix}."
        return {key.removeprefix(start): value.float() for key, value in tensors.items() if key.startswith(start)}
