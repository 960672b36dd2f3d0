"""Train a reader. Run the same command again to resume it."""

import argparse
import json
import random
from dataclasses import asdict
from pathlib import Path

import torch
from accelerate import PartialState

from factcheck.errors import InputError
from factcheck.languages.models import model_names
from factcheck.options import Language, Reader
from factcheck.results import Verdict
from factcheck.runtime.checkpoint import Checkpoint
from factcheck.verification.loading import load_reader
from factcheck.verification.reader import Bag
from train import command, tuning
from train.verifier import mixture
from train.verifier.fitting import Schedule, fit_reader, label_loss
from train.verifier.own import read_own
from train.verifier.sets import Example, split

FEWEST_TO_CALIBRATE, MOST_TO_CALIBRATE = 50, 120  # rows in a group


def arguments(argv: list[str] | None) -> argparse.Namespace:
    parser = command.parser(__doc__)
    parser.add_argument("--output", type=Path, required=True, help="the checkpoint folder to write")
    parser.add_argument("--own", type=Path, help="your JSON Lines of claim, sources and verdict")
    parser.add_argument("--start", help="a checkpoint to go on from; it sets the next five options")
    parser.add_argument("--reader", type=Reader, choices=Reader, default=Reader.JOINT, help="the architecture")
    parser.add_argument("--language", type=Language, choices=Language, default=Language.EN, help="which it will serve")
    parser.add_argument("--backbone", help="a Hub name or folder; by default the language's NLI model")
    parser.add_argument("--layers", type=int, default=8, help="how many top layers get adapters")
    parser.add_argument("--rank", type=int, default=16, help="the adapters' rank")
    parser.add_argument("--rows", type=int, help="use only this many of the public rows")
    parser.add_argument("--epochs", type=float, default=Schedule.epochs, help="passes over the rows")
    parser.add_argument("--rate", type=float, default=Schedule.rate, help="the peak learning rate")
    parser.add_argument("--marks", type=float, default=0.0, help="train attention on --own's marks, with this weight")
    options = parser.parse_args(argv)
    if not options.data and not options.own:
        parser.error("give --data, --own or both")
    return options


def public_rows(options: argparse.Namespace, language: Language) -> list[Example]:
    """The mixture takes minutes to retrieve, so it is kept beside the runs."""
    path = tuning.run_folder(options.scratch, {"data": options.data, "language": language, "seed": options.seed})
    path /= "rows.json"
    if not path.exists():
        rows = mixture.training_rows(options.data, language, options.seed)
        partial = path.with_suffix(".partial")
        kept = [(row.claim, row.sentences, row.labels, row.attention) for row in rows]
        partial.write_text(json.dumps(kept), encoding="utf-8")
        partial.replace(path)
    # The public sets' marks are left behind here: they measure attention, and never train it.
    rows = [
        Example(claim, tuple(sentences), tuple(map(Verdict, labels)), attention=tuple(attention))
        for claim, sentences, labels, attention in json.loads(path.read_bytes())
    ]
    return command.sample(rows, options.rows, options.seed)


def temperature(checkpoint: Checkpoint, groups: list[list[Example]]) -> float:
    """The temperature with the least loss on held-out bags, with every group counting the same."""
    reader = load_reader(checkpoint)
    read = [reader.read([Bag(e.claim, e.sentences) for e in group]) for group in groups]
    logits = [torch.tensor([r.probabilities for r in readings]).log() * reader.temperature for readings in read]

    def loss(value: float) -> float:
        return sum(label_loss(z / value, group).mean().item() for z, group in zip(logits, groups, strict=True))

    return min((step / 20 for step in range(10, 81)), key=loss)


def main(argv: list[str] | None = None) -> None:
    options = arguments(argv)
    start = Checkpoint.find(options.start) if options.start else None
    if start and start.config["method"] not in set(Reader):
        raise InputError(f"{options.start} is not a reader's checkpoint.")
    fresh = {
        "method": options.reader,
        "language": options.language,
        "backbone": options.backbone or model_names(options.language).backbone,
        "layers": options.layers,
        "rank": options.rank,
        "classes": 3,
        "temperature": 1.0,
    }
    config = start.config if start else fresh
    language = Language(config["language"])
    schedule = Schedule(epochs=options.epochs, rate=options.rate, seed=options.seed, marks=options.marks)

    with PartialState().main_process_first():
        rows, tuning_groups = [], []
        if options.data:
            rows = public_rows(options, language) + mixture.written_rows(language, random.Random(options.seed))
            tuning_groups = list(mixture.tuning_sets(options.data, language).values())
        if options.own:
            own = read_own(options.own)
            kept, held = split(own, 0.1)
            enough = len(held) >= FEWEST_TO_CALIBRATE
            rows += mixture.retrieved(kept if enough else own)
            tuning_groups += [held] * enough

    content = [(row.claim, row.sentences, row.labels, sorted(row.marked)) for row in rows]
    settings = {**config, **asdict(schedule), "start": start and start.version, "rows": tuning.digest(content)}
    weights = fit_reader(config, rows, schedule, tuning.run_folder(options.scratch, settings), start)
    if PartialState().is_main_process:
        checkpoint = Checkpoint.write(options.output, config, weights)
        if tuning_groups:
            bags = [mixture.retrieved(group[:MOST_TO_CALIBRATE]) for group in tuning_groups]
            Checkpoint.write(options.output, {**config, "temperature": temperature(checkpoint, bags)}, weights)
        print(f"Wrote {options.output}")


if __name__ == "__main__":
    command.run(main)
