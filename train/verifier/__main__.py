"""Train a reader. Run the same command again to resume it."""

import argparse
import random
from dataclasses import asdict, fields, replace
from pathlib import Path
from typing import Any

import numpy as np
from accelerate import PartialState

from factcheck.errors import InputError
from factcheck.languages.models import model_names
from factcheck.options import Language, Reader
from factcheck.pipeline.models import Models
from factcheck.runtime.checkpoint import Checkpoint
from factcheck.verification.cascade import LARGE
from factcheck.verification.loading import load_reader
from train import command, tuning
from train.verifier import mixture
from train.verifier.calibration import best_temperature
from train.verifier.fitting import Schedule, fit_reader
from train.verifier.own import read_own
from train.verifier.rows import ROWS, Row, drawn, rows_of, weighed
from train.verifier.sets import split

FEWEST_TO_CALIBRATE = 50
METHODS = (Reader.JOINT.value, LARGE, Reader.PAPER.value)


def arguments(argv: list[str] | None) -> argparse.Namespace:
    parser = command.parser(__doc__)
    parser.add_argument("--output", type=Path, required=True, help="the checkpoint folder to write")
    parser.add_argument("--own", type=Path, help="your JSON Lines of claim, sources and verdict")
    parser.add_argument("--start", help="a checkpoint to go on from; it sets the next five options")
    parser.add_argument("--reader", choices=METHODS, default=METHODS[0], help="the architecture")
    parser.add_argument("--language", type=Language, choices=Language, default=Language.EN, help="which it will serve")
    parser.add_argument("--backbone", help="a Hub name or folder; by default the language's NLI model")
    parser.add_argument("--layers", type=int, default=8, help="how many top layers get adapters")
    parser.add_argument("--rank", type=int, default=16, help="the adapters' rank")
    parser.add_argument("--rows", type=int, default=30_000, help="how many rows to draw from the public mixture")
    parser.add_argument("--top", type=int, help="train only this many of the adapted layers, which is faster")
    parser.add_argument("--shrink", type=float, default=Schedule.shrink, help="multiply --start's adapters by this")
    parser.add_argument("--calibrate", type=int, default=120, help="rows of each tuning set that fit the temperature")
    parser.add_argument("--epochs", type=float, default=Schedule.epochs, help="passes over the rows")
    parser.add_argument("--rate", type=float, default=Schedule.rate, help="the peak learning rate")
    parser.add_argument("--marks", type=float, default=0.0, help="train attention on --own's marks, with this weight")
    options = parser.parse_args(argv)
    if not options.data and not options.own:
        parser.error("give --data, --own or both")
    return options


def public_rows(options: argparse.Namespace, language: Language, start: Checkpoint | None) -> list[Row]:
    """The mixture takes minutes to retrieve, so it is kept beside the runs."""
    settings = {"data": options.data, "language": language, "seed": options.seed, "rows": options.rows}
    path = tuning.run_folder(options.scratch, {**settings, "start": start and start.version}) / "rows.json"
    if not path.exists():
        rng = random.Random(options.seed)
        parts = mixture.parts(options.data, language, options.rows, rng)
        rows = drawn(parts, options.rows, load_reader(start) if start else None, rng)
        partial = path.with_suffix(".partial")
        # The public sets' marks are left behind here: they measure attention, and never train it.
        partial.write_bytes(ROWS.dump_json([replace(row, marked=()) for row in rows]))
        partial.replace(path)
    return ROWS.validate_json(path.read_bytes())


def temperature(checkpoint: Checkpoint, groups: list[list[Row]]) -> float:
    reader = load_reader(checkpoint)
    reader.temperature = 1.0
    read = [reader.read([replace(row.bag, distance=0) for row in group]) for group in groups]
    logits = [np.log([reading.probabilities for reading in readings]) for readings in read]
    return best_temperature(list(zip(groups, logits, strict=True)))


def configuration(options: argparse.Namespace, start: Checkpoint | None) -> dict[str, Any]:
    if start and start.config["method"] not in METHODS:
        raise InputError(f"{options.start} is not a reader's checkpoint.")
    names = model_names(options.language)
    fresh = {
        "method": options.reader,
        "language": options.language,
        "backbone": options.backbone or (names.large_backbone if options.reader == LARGE else names.backbone),
        "layers": options.layers,
        "rank": options.rank,
        "classes": 3,
        "temperature": 1.0,
    }
    config = start.config if start else fresh
    if not config["backbone"]:
        raise InputError(f"No large backbone is known for the language {options.language!s}. Give --backbone.")
    return {**config, "doubts": config["method"] == Reader.JOINT}


def main(argv: list[str] | None = None) -> None:
    options = arguments(argv)
    start = Checkpoint.find(options.start) if options.start else None
    config = configuration(options, start)
    language = Language(config["language"])
    schedule = Schedule(**{field.name: getattr(options, field.name) for field in fields(Schedule)})
    if (schedule.top or 0) > config["layers"]:
        raise InputError(f"--top is {schedule.top}, and only {config['layers']} layers have adapters.")

    with PartialState().main_process_first():
        rows, held_out = [], []
        if options.data:
            rows = public_rows(options, language, start)
            held_out = list(mixture.tuning_sets(options.data, language).values()) if options.calibrate else []
        if options.own:
            own = read_own(options.own)
            kept, held = split(own, 0.1)
            enough = len(held) >= FEWEST_TO_CALIBRATE
            rows += [row for example in (kept if enough else own) for row in rows_of(example)]
            held_out += [held] * enough
        if config["method"] == LARGE:  # it is given the sentences that the small reader weighs, with their weights
            rows = weighed(rows, Models().reader(Reader.QUICK, language)[0])

    content = tuning.digest([(row.bag.claim, row.bag.sentences, row.labels, row.marked, row.failing) for row in rows])
    settings = {**config, **asdict(schedule), "start": start and start.version, "rows": content}
    weights = fit_reader(config, rows, schedule, tuning.run_folder(options.scratch, settings), start)
    if PartialState().is_main_process:
        checkpoint = Checkpoint.write(options.output, config, weights)
        samples = [command.sample(group, options.calibrate, options.seed) for group in held_out]
        if groups := [found for sample in samples if (found := [row for e in sample for row in rows_of(e)])]:
            Checkpoint.write(options.output, {**config, "temperature": temperature(checkpoint, groups)}, weights)
        print(f"Wrote {options.output}")


if __name__ == "__main__":
    command.run(main)
