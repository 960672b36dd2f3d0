"""Readers from their checkpoints."""

from collections.abc import Mapping
from typing import Any

from factcheck.options import Reader
from factcheck.runtime.backbone import Backbone
from factcheck.runtime.checkpoint import Checkpoint
from factcheck.runtime.device import device
from factcheck.verification.joint import JointReader
from factcheck.verification.paper import PaperReader
from factcheck.verification.reader import BagReader


def build_reader(config: Mapping[str, Any]) -> BagReader:
    """A reader with its backbone as published."""
    backbone = Backbone(config["backbone"])
    if config["method"] == Reader.PAPER:
        return PaperReader(backbone, config["classes"]).to(device())
    return JointReader(backbone, doubts=config.get("doubts", False)).to(device())


def load_reader(checkpoint: Checkpoint) -> BagReader:
    reader = build_reader(checkpoint.config)
    reader.backbone.merge(checkpoint.weights("adapter"))
    reader.head.load_state_dict(checkpoint.weights("head"))
    reader.temperature = checkpoint.config["temperature"]
    return reader.eval()
