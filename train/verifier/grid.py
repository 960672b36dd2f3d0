"""Run the grid of Sathe and Park (2021) on FoolMeTwice or WikiFactCheck-English, beside our default."""

import argparse
from dataclasses import asdict
from itertools import pairwise
from pathlib import Path

import Levenshtein
import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from factcheck import FactChecker, InputError, Source
from factcheck.languages.models import model_names
from factcheck.options import Language, Reader, Retriever
from factcheck.retrieval.index import words
from factcheck.runtime.checkpoint import Checkpoint
from factcheck.text.document import read_document
from factcheck.verification.loading import load_reader
from factcheck.verification.reader import Bag
from train import command, intervals, tuning
from train.files import json_lines
from train.verifier import evaluate, sets
from train.verifier.fitting import Schedule, fit_reader
from train.verifier.rows import Row, rows_of
from train.verifier.sets import Example, R, S


def wikifactcheck(release: Path, evidence: Path, part: str) -> list[Example]:
    """Each line of the release is two rows, the claim and its refuted twin, against the file that it names."""
    examples, missing = [], 0
    for row in json_lines(release / f"wikifactcheck-english_{part}.jsonl"):
        path = evidence / Path(row["evidence"]).name
        if not path.is_file():
            missing += 1
            continue
        document = read_document(Source.from_file(path), language=Language.EN)
        sentences, sources = tuple(s.text for s in document.sentences), (document.source.text,)
        examples += [
            Example(row[key], sentences, label, sources=sources) for key, label in (("claim", S), ("refuted", R))
        ]
    print(f"{part}: {len(examples)} rows; {missing} lines left out, as their evidence file is missing")
    if not examples:
        raise InputError(f"{evidence} holds none of the evidence files that the {part} set names.")
    return examples


def row_of(example: Example, retriever: Retriever, k: int) -> Row:
    """The paper's readers answer even when nothing was found."""
    return next(iter(rows_of(example, retriever, k)), Row(Bag(example.claim, ("",)), example.labels))


def overlap_features(bag: Bag) -> list[float]:
    """The paper does not give its baseline's features. These are word overlap and edit distance."""
    claim = words(bag.claim)
    pairs = set(pairwise(claim))
    rows = []
    for sentence in bag.sentences:
        found = words(sentence)
        shared, shared_pairs = set(claim) & set(found), pairs & set(pairwise(found))
        overlap = [len(shared) / max(len(set(claim)), 1), len(shared_pairs) / max(len(pairs), 1), len(shared)]
        rows.append([*overlap, Levenshtein.ratio(bag.claim, sentence), Levenshtein.distance(bag.claim, sentence)])
    return [*np.max(rows, 0), *np.mean(rows, 0), *np.min(rows, 0)]


def regression(train: list[Row], test: list[Row]) -> list[bool]:
    model = make_pipeline(StandardScaler(), LogisticRegression(max_iter=1000))
    model.fit([overlap_features(row.bag) for row in train], [row.labels == S for row in train])
    return model.predict([overlap_features(row.bag) for row in test]).tolist()


def mil(train: list[Row], test: list[Row], options: argparse.Namespace) -> list[bool]:
    config = {"method": Reader.PAPER, "language": Language.EN, "backbone": options.backbone, "classes": 2}
    config |= {"layers": options.layers, "rank": 16, "temperature": 1.0}
    schedule = Schedule(epochs=options.epochs, rate=options.rate, seed=options.seed)
    rows = tuning.digest([(row.bag.claim, row.bag.sentences) for row in train])
    folder = tuning.run_folder(options.scratch, {**config, **asdict(schedule), "rows": rows})
    weights = fit_reader(config, train, schedule, folder)
    reader = load_reader(Checkpoint.write(folder / "reader", config, weights))
    readings = reader.read([row.bag for row in test])
    return [reading.probabilities[0] > reading.probabilities[1] for reading in readings]


def main(argv: list[str] | None = None) -> None:
    parser = command.parser(__doc__)
    parser.add_argument("--release", type=Path, help="the folder of wikifactcheck-english_{train,test}.jsonl")
    parser.add_argument("--evidence", type=Path, help="the folder of the release's evidence files")
    parser.add_argument(
        "--backbone", default=model_names(Language.EN).backbone, help="such as google-bert/bert-base-uncased"
    )
    parser.add_argument("--k", type=int, nargs="+", default=[1, 3, 5], help="sentences in a bag")
    parser.add_argument("--layers", type=int, default=12, help="how many top layers get adapters")
    parser.add_argument("--epochs", type=float, default=1.0, help="for each cell")
    parser.add_argument("--rate", type=float, default=2e-4, help="the peak learning rate")
    parser.add_argument("--train-rows", type=int, help="a seeded sample")
    parser.add_argument("--test-rows", type=int, help="a seeded sample")
    options = parser.parse_args(argv)
    if options.release and options.evidence:
        train, test = (wikifactcheck(options.release, options.evidence, part) for part in ("train", "test"))
    elif options.data:
        train, test = sets.fm2(options.data, "dev"), sets.fm2(options.data, "test")
    else:
        parser.error("give --data, or --release and --evidence")
    train = command.sample(train, options.train_rows, options.seed)
    test = command.sample(test, options.test_rows, options.seed)

    said = {}
    for retriever in (Retriever.LEVENSHTEIN, Retriever.SBERT):
        for k in options.k:
            bags = [[row_of(example, retriever, k) for example in rows] for rows in (train, test)]
            said[retriever, k, "logistic regression"] = regression(*bags)
            said[retriever, k, "MIL"] = mil(bags[0], bags[1], options)
    checker = FactChecker.load()
    said[Retriever.HYBRID, "budget", "joint (default)"] = [evaluate.check(checker, "fm2", e).said in S for e in test]

    true = np.array([example.labels == S for example in test])
    measures = (intervals.precision, intervals.recall, intervals.f1, intervals.accuracy)
    command.print_table(
        ["Retriever", "k", "Reader", "Precision", "Recall", "F1", "Accuracy"],
        ([*cell, *(float(measure(true, np.array(answers))) for measure in measures)] for cell, answers in said.items()),
    )


if __name__ == "__main__":
    command.run(main)
