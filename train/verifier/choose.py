"""Calibrate a reader, fit when it consults a large one, and set both beside the untuned backbone and any rivals.

Only tuning rows fit anything. The sets that are kept out whole show whether a gain carries over to other fields.
"""

import argparse
import json
from collections.abc import Sequence
from dataclasses import asdict, replace
from functools import cached_property
from pathlib import Path
from zlib import crc32

import numpy as np

from factcheck.options import Language
from factcheck.runtime.checkpoint import CONFIG, WEIGHTS, Checkpoint
from factcheck.verification.cascade import narrowed
from factcheck.verification.loading import build_reader, load_reader
from factcheck.verification.reader import Bag, BagReader
from train import command, intervals, tuning
from train.verifier import calibration, evaluate, mixture
from train.verifier.rows import ROWS, Row, rows_of
from train.verifier.sets import Example


class Remembering:
    """A reader's logits and attention, kept on disk: reading is slow, and fitting is not."""

    def __init__(self, checkpoint: Checkpoint, scratch: Path, *, untuned: bool = False) -> None:
        self.checkpoint, self.untuned = checkpoint, untuned
        weights = checkpoint.config["backbone"] if untuned else crc32((checkpoint.folder / WEIGHTS).read_bytes())
        self.path = tuning.run_folder(scratch, {"readings": weights}) / "readings.json"
        self.known = json.loads(self.path.read_bytes()) if self.path.exists() else {}

    def read(self, bags: Sequence[Bag]) -> tuple[np.ndarray, list[list[float]]]:
        keys = [tuning.digest(asdict(replace(bag, distance=0))) for bag in bags]
        if new := {key: replace(bag, distance=0) for key, bag in zip(keys, bags, strict=True) if key not in self.known}:
            for key, reading in zip(new, self._reader.read(list(new.values())), strict=True):
                self.known[key] = np.log(reading.probabilities).tolist(), reading.attention
            self.path.write_text(json.dumps(self.known), encoding="utf-8")
        return np.array([self.known[key][0] for key in keys]).reshape(-1, 3), [self.known[key][1] for key in keys]

    @cached_property
    def _reader(self) -> BagReader:
        reader = build_reader(self.checkpoint.config) if self.untuned else load_reader(self.checkpoint)
        if self.untuned:
            reader.backbone.merge({})
        reader.temperature = 1.0
        return reader


def held_rows(name: str, examples: list[Example], options: argparse.Namespace) -> list[Row]:
    """Examples from which nothing would be read are the same for every reader, and are left out."""
    sample = command.sample(examples, options.rows, options.seed)
    path = (
        tuning.run_folder(options.scratch, {"held": name, "claims": tuning.digest([e.claim for e in sample])})
        / "rows.json"
    )
    if not path.exists():
        path.write_bytes(ROWS.dump_json([row for example in sample for row in rows_of(example)[:1]]))
    return ROWS.validate_json(path.read_bytes())


def figure(name: str, rows: list[Row], probabilities: np.ndarray) -> float:
    said = [evaluate.decide(name, row)[0] for row in probabilities.tolist()]
    measure, true, answers = evaluate.measured(name, [row.labels for row in rows], said)
    return float(getattr(intervals, measure)(true, answers))


def main(argv: list[str] | None = None) -> None:
    parser = command.parser(__doc__)
    parser.add_argument("checkpoint", type=Path, help="a joint reader, whose config.json is rewritten")
    parser.add_argument("--large", type=Path, help="the large reader that it is to consult")
    parser.add_argument("--rival", type=Path, action="append", default=[], help="compared on the kept-out sets")
    parser.add_argument("--rows", type=int, default=150, help="a seeded sample of each set")
    options = parser.parse_args(argv)
    if not options.data:
        parser.error("give --data")
    checkpoint = Checkpoint.find(options.checkpoint)
    language = Language(checkpoint.config["language"])
    fitted, kept_out = mixture.tuning_sets(options.data, language), mixture.kept_out_sets(options.data, language)
    rows = {name: held_rows(name, examples, options) for name, examples in (fitted | kept_out).items()}

    reader = Remembering(checkpoint, options.scratch)
    read = {name: reader.read([row.bag for row in group]) for name, group in rows.items()}
    temperature = calibration.best_temperature([(rows[name], read[name][0]) for name in fitted])
    small = {name: calibration.probabilities(rows[name], logits, temperature) for name, (logits, _) in read.items()}
    config, columns = {**checkpoint.config, "temperature": temperature}, {"alone": small}

    if options.large:
        second, large = Checkpoint.find(options.large), {name: shares.copy() for name, shares in small.items()}
        reader = Remembering(second, options.scratch)
        for name, group in rows.items():
            if unsure := np.flatnonzero(small[name].max(1) < max(calibration.UNSURE)).tolist():
                logits, _ = reader.read([narrowed(group[i].bag, read[name][1][i]) for i in unsure])
                large[name][unsure] = calibration.probabilities(
                    [group[i] for i in unsure], logits, second.config["temperature"]
                )
        rule = calibration.best_rule([(rows[name], small[name]) for name in fitted], [large[name] for name in fitted])
        config["consults"] = asdict(rule)
        columns["consulting"] = {name: calibration.consulted(small[name], large[name], rule) for name in rows}
        print(f"{rule}: {np.mean(np.vstack(list(small.values())).max(1) < rule.below):.0%} of these rows")
    (options.checkpoint / CONFIG).write_text(json.dumps(config, indent=2) + "\n", encoding="utf-8")

    rivals = {str(path): Remembering(Checkpoint.find(path), options.scratch) for path in options.rival}
    for title, rival in {"untuned": Remembering(checkpoint, options.scratch, untuned=True), **rivals}.items():
        scale = 1 if rival.untuned else rival.checkpoint.config["temperature"]
        logits_of = {name: rival.read([row.bag for row in rows[name]])[0] for name in kept_out}
        columns[title] = {name: calibration.probabilities(rows[name], z, scale) for name, z in logits_of.items()}
    command.print_table(
        ["Set", "Rows", *columns],
        (
            [
                name,
                len(group),
                *(figure(name, group, found[name]) if name in found else "" for found in columns.values()),
            ]
            for name, group in rows.items()
        ),
    )


if __name__ == "__main__":
    command.run(main)
