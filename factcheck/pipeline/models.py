"""Which checkpoint serves each reader and ensemble. Each is loaded on first use, once for the process."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

from factcheck.errors import InputError, ModelError
from factcheck.options import Ensemble, Language, Reader
from factcheck.paths import CHECKPOINTS
from factcheck.retrieval.embedder import embedder
from factcheck.runtime.checkpoint import CONFIG, Checkpoint
from factcheck.runtime.hub import once
from factcheck.verification.cascade import LARGE, Cascade, Consulting
from factcheck.verification.loading import load_reader
from factcheck.verification.reader import BagReader, Reads
from factcheck.worthiness.ensemble import Scorer

DEFAULT_ENSEMBLE = Ensemble.FEATURES


@once
def _reader(checkpoint: Checkpoint, version: str) -> BagReader:
    return load_reader(checkpoint)


@once
def _scorer(checkpoint: Checkpoint, version: str) -> Scorer:
    return Scorer.load(checkpoint)


class Models:
    def __init__(self, own: Iterable[str | Path] = ()) -> None:
        """Each of `own` replaces the shipped checkpoint of its method and language."""
        shipped = [Checkpoint(config.parent) for config in sorted(CHECKPOINTS.glob(f"*/{CONFIG}"))]
        found = [*shipped, *map(Checkpoint.find, own)]
        self.checkpoints = {(c.config["method"], c.config["language"]): c for c in found}

    def reader(self, name: Reader, language: Language) -> tuple[Reads, str]:
        """The reader and its version. `quick` is `joint` without the large reader that its checkpoint consults."""
        checkpoint = self._checkpoint(Reader.JOINT if name is Reader.QUICK else name, language)
        reader = _reader(checkpoint, checkpoint.version)
        if name is not Reader.JOINT or "consults" not in checkpoint.config:
            return reader, checkpoint.version
        large = self._checkpoint(LARGE, language)
        cascade = Cascade(reader, partial(_reader, large, large.version), Consulting(**checkpoint.config["consults"]))
        return cascade, f"{checkpoint.version}, {large.version}"

    def scorer(self, name: Ensemble | None, language: Language) -> tuple[Scorer, str]:
        """The ensemble and its version."""
        name = name or DEFAULT_ENSEMBLE
        if (checkpoint := self.checkpoints.get((name, language))) is None:
            choices = ", ".join(other for other in Ensemble if (other, language) in self.checkpoints)
            raise InputError(f"There is no {name} ensemble for the language {language!s}. Choose from: {choices}.")
        return _scorer(checkpoint, checkpoint.version), checkpoint.version

    def preload(self, language: Language, *, everything: bool) -> None:
        embedder(language)
        for reader in Reader if everything else [Reader.JOINT]:
            if isinstance(loaded := self.reader(reader, language)[0], Cascade):
                loaded.large()
        for ensemble in Ensemble if everything else [DEFAULT_ENSEMBLE]:
            if (ensemble, language) in self.checkpoints:
                self.scorer(ensemble, language)

    def _checkpoint(self, method: str, language: Language) -> Checkpoint:
        if (checkpoint := self.checkpoints.get((method, language))) is None:
            raise ModelError(f"The {method} reader's checkpoint for {language!s} is missing. Reinstall factcheck.")
        return checkpoint
