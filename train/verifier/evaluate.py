"""Measure verdicts, calibration and attention through FactChecker.verify, and write the figures as JSON."""

import argparse
import json
import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from tqdm import tqdm

from factcheck import FactChecker, InputError
from factcheck.languages.models import serving
from factcheck.options import Language, Reader
from factcheck.results import Verdict, Verification, to_probabilities
from factcheck.verification.verdicts import verdict_of
from train import command, intervals
from train.intervals import interval
from train.verifier import grounding, lookalikes, mixture, rows, sets
from train.verifier.own import read_own
from train.verifier.sets import Example, Labels, word_set

# How a set's own labels are scored. The reader is never told which set a row is from.
TWO_WAY = {"fm2", "tabfact", "check_covid"}
SUPPORTED_OR_NOT = {"wice", "summedits", "lfqa"}
MEASURES = {**dict.fromkeys(SUPPORTED_OR_NOT, "balanced_accuracy"), "scifact": "macro_f1"}
POOLED = ("fm2", "wice", "scifact", "vitaminc", "inferes", "own")
PROBED = ("fm2", "wice", "scifact", "own")


def report_sets(data: Path) -> dict[str, list[Example]]:
    return {
        "lookalikes": lookalikes.bbc(data).against(lookalikes.debate_claims(data, "test_gold")),
        "fm2": sets.fm2(data, "test"),
        "wice": sets.wice(data, "claim/test"),
        "scifact": sets.scifact(data, "dev"),
        "vitaminc": sets.vitaminc(data, "test"),
        "inferes": sets.inferes(data, "test"),
        "infotabs": grounding.infotabs(data, "test_alpha1"),
        "tabfact": grounding.tabfact(data, "test"),
    }


def decide(name: str, probabilities: Sequence[float], verdict: Verdict | None = None) -> tuple[Verdict, float]:
    """The answer in a set's own terms, and its probability."""
    supported, refuted, _ = probabilities
    verdict = verdict or verdict_of(to_probabilities(probabilities))
    if name in TWO_WAY:
        share = supported / (supported + refuted) if supported + refuted else 0.5
        return (Verdict.SUPPORTED, share) if share > 0.5 else (Verdict.REFUTED, 1 - share)
    if name in SUPPORTED_OR_NOT and verdict is not Verdict.SUPPORTED:
        return Verdict.REFUTED, 1 - supported
    return verdict, to_probabilities(probabilities).get(verdict, max(probabilities))


def measured(name: str, labels: Sequence[Labels], said: Sequence[Verdict]) -> tuple[str, np.ndarray, np.ndarray]:
    """A set's measure, with the true answers and those given."""
    true = [answer if answer in right else right[0] for right, answer in zip(labels, said, strict=True)]
    return MEASURES.get(name, "accuracy"), np.array(true), np.array(said)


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
        return decide(self.name, self.probabilities, self.result.verdict if self.result else None)[0]

    @property
    def right(self) -> bool:
        return self.said in self.example.labels


def check(checker: FactChecker, name: str, example: Example, **options: Any) -> Outcome:
    try:
        return Outcome(name, example, checker.verify(example.claim, example.texts, context=example.context, **options))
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
    measure, true, said = measured(name, [o.example.labels for o in outcomes], [o.said for o in outcomes])
    figures = {
        measure: interval(getattr(intervals, measure), true, said),
        "refused": sum(not o.result for o in outcomes),
    }
    if marked := [top_is_marked(o) for o in outcomes if o.example.marked]:
        figures["top_attention_is_marked"] = interval(np.mean, marked)
    if overlaps := [words_f1(o.example, o.result) for o in outcomes if o.example.failing and o.result]:
        figures["failing_words_f1"] = interval(np.mean, overlaps)
    return figures


def words_f1(example: Example, result: Verification) -> float:
    said = word_set(" ".join(span.text for span in result.spans))
    return 2 * len(said & example.failing) / (len(said) + len(example.failing))


def faithfulness(checker: FactChecker, outcomes: list[Outcome], reader: Reader, rng: random.Random) -> dict[str, Any]:
    """Remove the top sentence, remove another, and hand the weights out in reverse order."""
    found = []
    for outcome in tqdm(outcomes, desc="Attention", disable=None):
        result, made = outcome.result, rows.rows_of(outcome.example)
        if not result or len(result.sources) > 1 or len(result.evidence) < 2 or not made:
            continue
        bag, weights = made[0].bag, np.array([e.attention for e in result.evidence])
        if len(bag.sentences) != len(weights) or result.calculations:  # code decided, and not the reader
            continue
        model = checker.models.reader(reader, serving(result.language, result.sources[0].language))[0]
        *others, top = order = weights.argsort().tolist()
        verdict = int(np.argmax(outcome.probabilities))
        without = model.read([bag.only(sorted(set(order) - {i})) for i in (top, rng.choice(others))])
        moves = [abs(reading.probabilities[verdict] - outcome.probabilities[verdict]) for reading in without]
        weights[order] = weights[order[::-1]]
        (reversed_,) = model.read([replace(bag, attention=tuple(weights.tolist()))])
        still_right = decide(outcome.name, reversed_.probabilities)[0] in outcome.example.labels
        found.append((*moves, int(outcome.right) - int(still_right)))
    top_moves, other_moves, losses = np.array(found).reshape(-1, 3).T
    return {
        "removal_ratio": interval(lambda a, b: a.mean() / max(b.mean(), 1e-9), top_moves, other_moves),
        "accuracy_lost_by_reversal": interval(np.mean, losses),
    }


def stability(
    checker: FactChecker, outcomes: list[Outcome], reader: Reader, shelf: lookalikes.Shelf | None, rng: random.Random
) -> dict[str, Any]:
    """Pad a source with paragraphs from other pages, and add the sources that a search would bring."""

    def changes(outcome: Outcome, *sources: str) -> bool:
        again = check(checker, outcome.name, replace(outcome.example, sources=sources), reader=reader).result
        return (again and again.verdict) != (outcome.result and outcome.result.verdict)

    padded, joined = [], []
    for outcome in tqdm([o for o in outcomes if o.result], desc="Stability", disable=None):
        example = outcome.example
        others = [o.example for o in outcomes if o.example.group != example.group] or [example]
        before, after = (" ".join(rng.choice(others).sentences[:6]) for _ in range(2))
        first, *rest = example.texts
        padded.append(changes(outcome, f"{before}\n\n{first}\n\n{after}", *rest))
        joined += [changes(outcome, *shelf.nearest(example.claim), *example.texts)] if shelf else []
    return {"changed_by_padding": interval(np.mean, padded), "changed_by_lookalikes": interval(np.mean, joined)}


def arguments(argv: list[str] | None) -> argparse.Namespace:
    parser = command.parser(__doc__)
    parser.add_argument("--output", type=Path, help="the JSON file to write")
    parser.add_argument("--own", type=Path, help="your JSON Lines of claim, sources and verdict")
    parser.add_argument("--checkpoint", action="append", default=[], help="measure this in place of the shipped one")
    parser.add_argument("--reader", type=Reader, choices=Reader, default=Reader.JOINT, help="the reader to measure")
    parser.add_argument("--dev", action="store_true", help="use the tuning and kept-out rows, not the report-only sets")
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
        for language in Language:
            chosen |= mixture.tuning_sets(options.data, language) | mixture.kept_out_sets(options.data, language)
    elif options.data:
        chosen |= report_sets(options.data)

    figures: dict[str, Any] = {}
    pooled: list[Outcome] = []
    probed: list[Outcome] = []
    for name, examples in chosen.items():
        if options.sets and name not in options.sets:
            continue
        sample = command.sample(examples, options.rows, options.seed)
        outcomes = [
            check(checker, name, example, reader=options.reader) for example in tqdm(sample, name, disable=None)
        ]
        figures[name] = set_figures(name, outcomes)
        figures[name]["models"] = sorted(
            {name for o in outcomes if o.result for name in o.result.models["reader"].split(", ")}
        )
        tqdm.write(f"{name}: {json.dumps(figures[name])}")
        pooled += outcomes if name in POOLED else []
        probed += outcomes[: options.probes] if name in PROBED else []

    confidence = [decide(o.name, o.probabilities)[1] for o in pooled]
    figures["calibration_error"] = interval(intervals.calibration_error, [o.right for o in pooled], confidence)
    if probed:
        shelf = options.data and (lookalikes.news if options.dev else lookalikes.bbc)(options.data)
        figures |= faithfulness(checker, probed, options.reader, rng)
        figures |= stability(checker, probed, options.reader, shelf, rng)
    command.report(figures, options.output)


if __name__ == "__main__":
    command.run(main)
