"""Measure verdicts, calibration and attention through FactChecker.verify, and write the figures as JSON."""

import argparse
import json
import random
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from tqdm import tqdm

from factcheck import FactChecker, InputError
from factcheck.options import Language, Reader
from factcheck.pipeline.shelf import attributed
from factcheck.results import LABELS, Verdict, Verification
from factcheck.verification.reader import Bag
from train import command, intervals
from train.intervals import interval
from train.verifier import mixture, sets
from train.verifier.own import read_own
from train.verifier.sets import Example

# How a set's own labels are scored. The reader is never told which set a row is from.
TWO_WAY = {"fm2"}
MEASURES = {"wice": intervals.balanced_accuracy, "scifact": intervals.macro_f1, "check_covid": intervals.macro_f1}
POOLED = ("fm2", "wice", "scifact", "vitaminc", "inferes")
PROBED = ("fm2", "wice", "scifact", "own")


def report_sets(data: Path) -> dict[str, list[Example]]:
    return {
        "fm2": sets.fm2(data, "test"),
        "wice": sets.wice(data, "claim/test"),
        "scifact": sets.scifact(data, "dev"),
        "vitaminc": sets.vitaminc(data, "test"),
        "inferes": sets.inferes(data, "test"),
        "check_covid": sets.check_covid(data, "dev"),
    }


def sources_of(example: Example) -> tuple[str, ...]:
    return example.sources or ("\n\n".join(example.sentences),)


def decide(name: str, probabilities: list[float]) -> tuple[Verdict, float]:
    """The answer in a set's own terms, and its probability."""
    supported, refuted, _ = probabilities
    best = LABELS[int(np.argmax(probabilities))]
    if name in TWO_WAY:
        share = supported / (supported + refuted) if supported + refuted else 0.5
        return (Verdict.SUPPORTED, share) if share > 0.5 else (Verdict.REFUTED, 1 - share)
    if name == "wice" and best is not Verdict.SUPPORTED:
        return Verdict.REFUTED, 1 - supported
    return best, max(probabilities)


@dataclass(frozen=True)
class Outcome:
    name: str
    example: Example
    result: Verification | None  # None if the product refused the row, which counts as not enough evidence

    @property
    def probabilities(self) -> list[float]:
        return list(self.result.probabilities.values()) if self.result and self.result.probabilities else [0, 0, 1]

    @property
    def said(self) -> Verdict:
        return decide(self.name, self.probabilities)[0]

    @property
    def right(self) -> bool:
        return self.said in self.example.labels


def check(checker: FactChecker, name: str, example: Example, **options: Any) -> Outcome:
    try:
        return Outcome(
            name, example, checker.verify(example.claim, sources_of(example), context=example.context, **options)
        )
    except InputError:
        return Outcome(name, example, None)


def top_is_marked(outcome: Outcome) -> bool:
    if not outcome.result or not outcome.result.evidence:
        return False
    top = max(outcome.result.evidence, key=lambda evidence: evidence.attention).text
    # The product's splitter may cut a set's sentence in two. A scrap that occurs in many does not count.
    holders = {s for s in outcome.example.sentences if s.strip() == top} or {
        s for s in outcome.example.sentences if top in s
    }
    return bool(holders) and holders <= outcome.example.marked


def set_figures(name: str, outcomes: list[Outcome]) -> dict[str, Any]:
    true, said = np.array([o.example.labels[0] for o in outcomes]), np.array([o.said for o in outcomes])
    if name == "wice":
        true, said = true == Verdict.SUPPORTED, said == Verdict.SUPPORTED
    measure = MEASURES.get(name, intervals.accuracy)
    figures = {measure.__name__: interval(measure, true, said), "refused": sum(o.result is None for o in outcomes)}
    if marked := [top_is_marked(o) for o in outcomes if o.example.marked]:
        figures["top_attention_is_marked"] = interval(np.mean, marked)
    return figures


def faithfulness(checker: FactChecker, outcomes: list[Outcome], reader: Reader, rng: random.Random) -> dict[str, Any]:
    """Remove the top sentence, remove another, and hand the weights out in reverse order."""
    rows = []
    for outcome in tqdm(outcomes, desc="Attention"):
        result = outcome.result
        if not result or len(result.evidence) < 2 or len(result.sources) > 1:
            continue
        model = checker.models.reader(reader, Language.ES if "-es@" in result.models["reader"] else Language.EN)[0]
        texts = tuple(attributed(e.text, e.speaker) for e in result.evidence)
        weights = np.array([e.attention for e in result.evidence])
        *others, top = order = weights.argsort().tolist()
        verdict = int(np.argmax(outcome.probabilities))
        without = model.read([Bag(result.claim, texts[:i] + texts[i + 1 :]) for i in (top, rng.choice(others))])
        moves = [abs(reading.probabilities[verdict] - outcome.probabilities[verdict]) for reading in without]
        weights[order] = weights[order[::-1]]
        (reversed_,) = model.read([Bag(result.claim, texts)], [weights.tolist()])
        still_right = decide(outcome.name, reversed_.probabilities)[0] in outcome.example.labels
        rows.append((*moves, int(outcome.right) - int(still_right)))
    top_moves, other_moves, losses = np.array(rows).reshape(-1, 3).T
    return {
        "removal_ratio": interval(lambda a, b: a.mean() / max(b.mean(), 1e-9), top_moves, other_moves),
        "accuracy_lost_by_reversal": interval(np.mean, losses),
    }


def stability(checker: FactChecker, outcomes: list[Outcome], reader: Reader, rng: random.Random) -> dict[str, Any]:
    """Pad with paragraphs from other pages, and swap two sources."""
    padded, swapped = [], []
    for number, outcome in enumerate(tqdm([o for o in outcomes if o.result], desc="Stability")):
        example = outcome.example
        others = [o.example for o in outcomes if o.example.group != example.group] or [example]
        before, after = (" ".join(rng.choice(others).sentences[:6]) for _ in range(2))

        def verdict(*sources: str, outcome: Outcome = outcome) -> Verdict | None:
            result = check(checker, outcome.name, replace(outcome.example, sources=sources), reader=reader).result
            return result.verdict if result else None

        first, *rest = sources_of(example)
        padded.append(verdict(f"{before}\n\n{first}\n\n{after}", *rest) != (outcome.result and outcome.result.verdict))
        if number % 4 == 0:
            swapped.append(verdict(first, after) != verdict(after, first))
    return {"changed_by_padding": interval(np.mean, padded), "changed_by_reordering": interval(np.mean, swapped)}


def arguments(argv: list[str] | None) -> argparse.Namespace:
    parser = command.parser(__doc__)
    parser.add_argument("--output", type=Path, help="the JSON file to write")
    parser.add_argument("--own", type=Path, help="your JSON Lines of claim, sources and verdict")
    parser.add_argument("--checkpoint", action="append", default=[], help="measure this in place of the shipped one")
    parser.add_argument("--reader", type=Reader, choices=Reader, default=Reader.JOINT, help="the reader to measure")
    parser.add_argument("--dev", action="store_true", help="use the tuning rows, not the report-only sets")
    parser.add_argument("--sets", nargs="+", help="only these")
    parser.add_argument("--rows", type=int, help="a seeded sample of each set")
    parser.add_argument("--probes", type=int, default=100, help="rows of each set for faithfulness and stability")
    options = parser.parse_args(argv)
    if not options.data and not options.own:
        parser.error("give --data, --own or both")
    return options


def main(argv: list[str] | None = None) -> None:
    options = arguments(argv)
    checker, rng = FactChecker.load(*options.checkpoint), random.Random(options.seed)
    chosen = {"own": read_own(options.own)} if options.own else {}
    if options.data and options.dev:
        chosen |= mixture.tuning_sets(options.data, Language.EN) | mixture.tuning_sets(options.data, Language.ES)
    elif options.data:
        chosen |= report_sets(options.data)

    figures: dict[str, Any] = {}
    pooled: list[Outcome] = []
    probed: list[Outcome] = []
    for name, examples in chosen.items():
        if options.sets and name not in options.sets:
            continue
        sample = command.sample(examples, options.rows, options.seed)
        outcomes = [check(checker, name, example, reader=options.reader) for example in tqdm(sample, desc=name)]
        figures[name] = set_figures(name, outcomes)
        figures[name]["models"] = sorted({o.result.models["reader"] for o in outcomes if o.result})
        tqdm.write(f"{name}: {json.dumps(figures[name])}")
        pooled += outcomes if name in (*POOLED, "own") else []
        probed += outcomes[: options.probes] if name in PROBED else []

    confidence = [decide(o.name, o.probabilities)[1] for o in pooled]
    figures["calibration_error"] = interval(intervals.calibration_error, [o.right for o in pooled], confidence)
    figures |= faithfulness(checker, probed, options.reader, rng) | stability(checker, probed, options.reader, rng)
    command.report(figures, options.output)


if __name__ == "__main__":
    command.run(main)
