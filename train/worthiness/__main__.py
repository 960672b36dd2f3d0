"""Train a check-worthiness ensemble. Run the same command again to resume it."""

import argparse
import json
from collections.abc import Sequence
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
import torch
from safetensors.torch import load_file, save_file
from torch import Tensor
from tqdm import tqdm
from transformers import set_seed

from factcheck import languages
from factcheck.options import Ensemble, Genre, Language
from factcheck.runtime.backbone import Backbone
from factcheck.runtime.checkpoint import Checkpoint
from factcheck.worthiness.ensemble import DICTIONARY, TERMS, Scorer
from factcheck.worthiness.features import Encoder, Features, Tfidf, clean, vectorizer
from factcheck.worthiness.lexicon import Lexicon
from train import command, tuning
from train.worthiness import fitting, sets
from train.worthiness.configs import configure
from train.worthiness.sets import Row, Splits

MOST_TERMS = 12_000
HEAD_ROWS = 2000  # enough for a linear head, and encoding them is the cost
CHUNK = 4000


def arguments(argv: list[str] | None) -> argparse.Namespace:
    parser = command.parser(__doc__)
    parser.add_argument("--output", type=Path, required=True, help="the checkpoint folder to write")
    parser.add_argument("--own", type=Path, help="your JSON Lines of claim and worthy")
    parser.add_argument("--ensemble", type=Ensemble, choices=Ensemble, default=Ensemble.FEATURES, help="its members")
    parser.add_argument("--language", type=Language, choices=Language, default=Language.EN, help="which it will serve")
    parser.add_argument("--paper", action="store_true", help="use the paper's backbones, sizes and epochs")
    parser.add_argument("--backbones", nargs="+", help="Hub names or folders: one, or three for transformers")
    parser.add_argument("--dic", type=Path, help="a word list in LIWC's format, in UTF-8, for the lexicon member")
    parser.add_argument("--epochs", type=float, help="the most for a tuned encoder")
    parser.add_argument("--layers", type=int, help="how many of a tuned encoder's top layers get adapters")
    parser.add_argument("--fusion", type=int, nargs="+", help="the sizes of the fusion's one or two ReLU layers")
    options = parser.parse_args(argv)
    if not options.data and not options.own:
        parser.error("give --data, --own or both")
    return options


class Remembered:
    """A frozen encoder's vectors, kept on disk in chunks so that a stop loses little."""

    def __init__(self, encoder: Encoder, texts: list[str], folder: Path) -> None:
        self.width = encoder.width
        self.vectors: dict[str, Tensor] = {}
        for start in tqdm(range(0, len(texts), CHUNK), desc=f"Encoding with {encoder.backbone.name}"):
            chunk = texts[start : start + CHUNK]
            path = folder / f"{tuning.digest(chunk)}.safetensors"
            if not path.exists():
                save_file({"vectors": encoder(chunk)}, path)
            self.vectors.update(zip(chunk, load_file(path)["vectors"], strict=True))

    def __call__(self, texts: Sequence[str]) -> Tensor:
        return torch.stack([self.vectors[text] for text in texts])


def head_rows(splits: Splits) -> list[Row]:
    return command.sample(splits.native, HEAD_ROWS, 0)


def encoders(
    config: dict[str, Any], splits: Splits, options: argparse.Namespace
) -> tuple[dict[str, Features], dict[str, Tensor]]:
    """Each encoder's vectors for every row, and the adapters of those that are tuned."""
    dev = list(chain(*splits.dev.values()))
    rows = head_rows(splits) + splits.blend + dev
    features: dict[str, Features] = {}
    weights: dict[str, Tensor] = {}
    for name, spec in config["encoders"].items():
        texts = [(row.passage[spec.get("back", 0)], row.worthy, row.weight) for row in splits.train]
        folder = tuning.run_folder(options.scratch, {**spec, "rows": tuning.digest(texts), "seed": options.seed})
        adapter = fitting.fit_adapter(spec, splits.train, dev, folder, options.seed) if "rank" in spec else {}
        backbone = Backbone(spec["backbone"])
        backbone.merge(adapter)
        backs = [member.get("back", 0) for member in config["members"].values() if member["reads"] == name]
        needed = list(dict.fromkeys(clean(row.passage[back]) for back in backs for row in rows))
        features[name] = Remembered(Encoder(backbone, mean=spec["mean"]), needed, folder)
        weights |= tuning.prefixed(f"adapter.{name}", adapter)
    return features, weights


def word_features(train: list[Row], dic: Path) -> tuple[dict[str, Features], dict[str, str]]:
    """TF-IDF and the lexicon, and the files that restore them."""
    texts = [clean(row.passage.text) for row in train]
    fitted = vectorizer(max_features=MOST_TERMS, min_df=2 if len(texts) > 1000 else 1).fit(texts)
    idf = dict(zip(fitted.get_feature_names_out(), fitted.idf_.astype(float).round(3).tolist(), strict=True))
    files = {TERMS: json.dumps(idf, ensure_ascii=False), DICTIONARY: dic.read_text(encoding="utf-8-sig")}
    return {"tfidf": Tfidf(idf), "lexicon": Lexicon(files[DICTIONARY])}, files


def fit_networks(scorer: Scorer, splits: Splits, folder: Path, seed: int) -> None:
    """The members apart, and then the fusion on their frozen hidden vectors."""
    dev = list(chain(*splits.dev.values()))

    def member_inputs(spec: dict[str, Any], rows: list[Row]) -> Tensor:
        return scorer.features[spec["reads"]]([clean(row.passage[spec.get("back", 0)]) for row in rows])

    for name, spec in scorer.config["members"].items():
        print(f"Training the {name} member")
        train = head_rows(splits) if spec["reads"] in scorer.config["encoders"] else splits.native
        rate = 1e-2 if name == "lexicon" else 1e-3
        schedule = {"num_train_epochs": 250, "learning_rate": rate, "seed": seed}
        fitting.fit_small(scorer.members[name], partial(member_inputs, spec), train, dev, folder / name, **schedule)
    print("Training the fusion network")
    schedule = {"num_train_epochs": 10, "learning_rate": 5e-4, "seed": seed}
    fitting.fit_small(scorer.fusion, partial(joined, scorer), splits.blend, dev, folder / "fusion", **schedule)


@torch.no_grad()
def joined(scorer: Scorer, rows: list[Row]) -> Tensor:
    return scorer.joined(scorer.inputs([row.passage for row in rows]))


@torch.no_grad()
def calibrate(scorer: Scorer, dev: dict[str, list[Row]]) -> dict[str, dict[str, float]]:
    """Tweets and other text each use their own dev sets, or all of them where they have none."""
    groups: dict[str, list[tuple[np.ndarray, np.ndarray]]] = {"tweets": [], "other": []}
    alone: dict[str, list[tuple[np.ndarray, np.ndarray]]] = {member: [] for member in scorer.members}
    for name, rows in dev.items():
        inputs, labels = scorer.inputs([row.passage for row in rows]), np.array([row.worthy for row in rows])
        scores = {member: network(inputs[member])[:, 0].numpy() for member, network in scorer.members.items()}
        for member, logits in scores.items():
            alone[member].append((labels, logits))
        scores["ensemble"] = scorer.fusion(scorer.joined(inputs))[:, 0].numpy()
        groups["tweets" if rows[0].genre is Genre.TWEETS else "other"].append((labels, scores["ensemble"]))
        f1 = {part: round(fitting.best_f1(labels, logits), 3) for part, logits in scores.items()}
        print(f"Dev F1 at the best threshold, {name}: {f1}")
    for member, found in alone.items():  # folded into the output layer, which the fusion does not read
        scale = fitting.calibration(found)
        scorer.members.get_parameter(f"{member}.output.weight").mul_(scale["slope"])
        scorer.members.get_parameter(f"{member}.output.bias").mul_(scale["slope"]).add_(scale["bias"])
    return {kind: fitting.calibration(own or list(chain(*groups.values()))) for kind, own in groups.items()}


def main(argv: list[str] | None = None) -> None:
    options = arguments(argv)
    config = configure(options.ensemble, options.language, paper=options.paper, backbones=options.backbones)
    config["fusion"] = options.fusion or config["fusion"]
    for spec in config["encoders"].values():
        if "rank" in spec:
            spec |= {"epochs": options.epochs or spec["epochs"], "layers": options.layers or spec["layers"]}
    splits = sets.public(options.data, options.language, options.seed) if options.data else None
    if options.own or not splits:
        splits = sets.with_own(splits, sets.read_own(options.own), options.seed)

    features: dict[str, Features] = {}
    files: dict[str, str] = {}
    if options.ensemble is Ensemble.FEATURES:
        features, files = word_features(
            splits.native, options.dic or languages.folder(options.language) / "lexicon.dic"
        )
    vectors, adapters = encoders(config, splits, options)
    set_seed(options.seed)
    scorer = Scorer(config, vectors | features)
    folder = tuning.run_folder(
        options.scratch, {**config, "rows": tuning.digest([splits, files]), "seed": options.seed}
    )
    fit_networks(scorer, splits, folder, options.seed)

    config["calibration"] = calibrate(scorer, splits.dev)
    Checkpoint.write(options.output, config, adapters | tuning.prefixed("head", scorer.state_dict()))
    for name, text in files.items():
        (options.output / name).write_text(text, encoding="utf-8")
    print(f"Wrote {options.output}")


if __name__ == "__main__":
    command.run(main)
