"""The ensembles of Martinez-Rico, Araujo and Martinez-Romo (2023): frozen members and a fusion network.

All three are this one class. A checkpoint's config lists its members and what each one reads.
"""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple, Self

import torch
from torch import Tensor, nn

from factcheck.errors import ModelError
from factcheck.options import Ensemble, Genre
from factcheck.results import Worthiness
from factcheck.runtime.backbone import Backbone
from factcheck.runtime.checkpoint import WEIGHTS, Checkpoint
from factcheck.worthiness.features import Encoder, Features, Tfidf, clean
from factcheck.worthiness.lexicon import Lexicon

TERMS = "terms.json"
DICTIONARY = "lexicon.dic"
MOST_REASONS = 8


class Passage(NamedTuple):
    """A sentence and the two before it, which are empty where there are none."""

    text: str
    previous: str = ""
    before_previous: str = ""


class Member(nn.Module):
    """A classifier on fixed features. Without a hidden layer, the features are its hidden vector."""

    def __init__(self, inputs: int, spec: Mapping[str, Any]) -> None:
        super().__init__()
        self.width = spec.get("hidden", inputs)
        activation = nn.Sigmoid() if spec.get("activation") == "sigmoid" else nn.ReLU()
        self.hidden = nn.Sequential(nn.Linear(inputs, self.width), activation) if "hidden" in spec else nn.Identity()
        self.output = nn.Linear(self.width, 1)

    def forward(self, features: Tensor) -> Tensor:
        return self.output(self.hidden(features))


def fusion_network(inputs: int, sizes: Sequence[int]) -> nn.Sequential:
    layers: list[nn.Module] = []
    for size in sizes:
        layers += [nn.Linear(inputs, size), nn.ReLU()]
        inputs = size
    return nn.Sequential(*layers, nn.Linear(inputs, 1))


@contextmanager
def _readable(checkpoint: Checkpoint, file: str) -> Iterator[None]:
    try:
        yield
    except (ValueError, TypeError, KeyError, AttributeError, RuntimeError) as error:
        raise ModelError(
            f"{checkpoint.folder / file} is damaged, or does not go with the files beside it. Copy them all again."
        ) from error


class Scorer(nn.Module):
    def __init__(self, config: Mapping[str, Any], features: Mapping[str, Features]) -> None:
        super().__init__()
        self.config = config
        self.features = features
        members = {name: Member(features[spec["reads"]].width, spec) for name, spec in config["members"].items()}
        self.members = nn.ModuleDict(members)
        self.fusion = fusion_network(sum(member.width for member in members.values()), config["fusion"])

    @classmethod
    def load(cls, checkpoint: Checkpoint) -> Self:
        config = checkpoint.config
        features: dict[str, Features] = {}
        for name, spec in config["encoders"].items():
            backbone = Backbone(spec["backbone"])
            backbone.merge(checkpoint.weights(f"adapter.{name}"))
            features[name] = Encoder(backbone, mean=spec["mean"])
        if "tfidf" in config["members"]:
            with _readable(checkpoint, TERMS):
                features["tfidf"] = Tfidf(json.loads(checkpoint.text(TERMS)))
        if "lexicon" in config["members"]:
            with _readable(checkpoint, DICTIONARY):
                features["lexicon"] = Lexicon(checkpoint.text(DICTIONARY))
        with _readable(checkpoint, WEIGHTS):
            scorer = cls(config, features)
            scorer.load_state_dict(checkpoint.weights("head"))
        return scorer.eval()

    def inputs(self, passages: Sequence[Passage]) -> dict[str, Tensor]:
        """Each member's features. Members that share an encoder share its work."""
        inputs: dict[str, Tensor] = {}
        for kind, features in self.features.items():
            readers = {
                name: spec.get("back", 0) for name, spec in self.config["members"].items() if spec["reads"] == kind
            }
            together = features([clean(passage[back]) for back in readers.values() for passage in passages])
            inputs.update(zip(readers, together.split(len(passages)), strict=True))
        return inputs

    def joined(self, inputs: Mapping[str, Tensor]) -> Tensor:
        """The members' hidden vectors, side by side."""
        return torch.cat([member.get_submodule("hidden")(inputs[name]) for name, member in self.members.items()], 1)

    @torch.inference_mode()
    def score(self, passages: Sequence[Passage], genre: Genre) -> list[Worthiness]:
        inputs = self.inputs(passages)
        scale = self.config["calibration"]["tweets" if genre is Genre.TWEETS else "other"]
        scores = (scale["slope"] * self.fusion(self.joined(inputs))[:, 0] + scale["bias"]).sigmoid().tolist()
        own = {name: member(inputs[name])[:, 0].sigmoid().tolist() for name, member in self.members.items()}
        return [
            Worthiness(
                score=score,
                worthy=score >= scale["threshold"],
                threshold=scale["threshold"],
                ensemble=Ensemble(self.config["method"]),
                components={name: values[i] for name, values in own.items()},
            )
            for i, score in enumerate(scores)
        ]

    @torch.inference_mode()
    def explain(self, text: str) -> dict[str, list[tuple[str, float]]]:
        """How far each word or category moves its member's score, found by taking it away. Largest first."""
        reasons = {}
        for name, features in self.features.items():
            if isinstance(features, Tfidf | Lexicon):
                row = features([clean(text)])
                present = row[0].nonzero()[:, 0]
                without = row.repeat(len(present), 1).scatter(1, present[:, None], 0.0)
                effects = (self.members[name](row).sigmoid() - self.members[name](without).sigmoid())[:, 0]
                named = zip((features.names[i] for i in present), effects.tolist(), strict=True)
                reasons[name] = sorted(named, key=lambda reason: -abs(reason[1]))[:MOST_REASONS]
        return reasons
