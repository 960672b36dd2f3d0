"""Report how well figures are worked out.

documents: the 40 claims of claims.jsonl, against the files in DATA/samples/documents. They are report-only.
steps: how often the arithmetic steps in on the development sets, and how often it is then right.
"""

import argparse
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from factcheck import FactChecker, Source
from factcheck.options import Language, Reader
from factcheck.pipeline.figuring import work_out
from factcheck.results import LABELS
from factcheck.text.document import read_document
from factcheck.verification.reader import Bag
from train.command import parser, print_table, run, sample
from train.files import json_lines
from train.verifier import grounding, sets

SETS = {
    "VitaminC": (sets.vitaminc, "dev"),
    "FoolMeTwice": (sets.fm2, "dev"),
    "InfoTabS": (grounding.infotabs, "dev"),
    "TabFact": (grounding.tabfact, "val"),
}


def documents(checker: FactChecker, options: argparse.Namespace) -> None:
    claims = json_lines(Path(__file__).with_name("claims.jsonl"))
    files = {name: Source.from_file(options.data / "samples/documents" / name) for name in {c["file"] for c in claims}}
    counts: Counter[tuple[str, str]] = Counter()
    for row in claims:
        verdict = checker.verify(row["claim"], [files[row["file"]]], language="en", reader=options.reader).verdict
        outcome = "right" if verdict == row["expect"] else "undecided" if verdict is LABELS[2] else "wrong"
        counts.update([(row["file"], outcome), ("All", outcome)])
        if outcome != "right":
            print(f"{outcome}: {row['claim']}")
    outcomes = ("right", "undecided", "wrong")
    print_table(["File", *outcomes], ([name, *(counts[name, o] for o in outcomes)] for name in [*sorted(files), "All"]))


def steps(checker: FactChecker, options: argparse.Namespace) -> None:
    reader, _ = checker.models.reader(Reader.QUICK, Language.EN)

    def read(pairs: Sequence[tuple[str, Sequence[str]]]) -> list[list[float]]:
        return [reading.probabilities for reading in reader.read([Bag(claim, tuple(said)) for claim, said in pairs])]

    lines = []
    for name, (examples, part) in SETS.items():
        counts: Counter[str] = Counter()
        for example in map(sets.as_typed, sample(examples(options.data, part), options.most, options.seed)):
            text = example.sources[0] if example.sources else "\n\n".join(example.sentences)
            document = read_document(Source(text), language=Language.EN)
            worked = work_out(example.claim, Language.EN, document, range(len(document.sentences)), read)
            counts["Claims"] += 1
            if worked and worked.probabilities:
                verdict = LABELS[worked.probabilities.index(max(worked.probabilities))]
                counts["Undecided" if verdict is LABELS[2] else "Right" if verdict in example.labels else "Wrong"] += 1
            elif worked:
                counts["Restated"] += 1
        lines.append([name, *(counts[key] for key in ("Claims", "Right", "Wrong", "Undecided", "Restated"))])
    print_table(["Set", "Claims", "Right", "Wrong", "Undecided", "Restated"], lines)


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("report", choices=["documents", "steps"])
    arguments.add_argument("--reader", default="joint", help="for documents")
    arguments.add_argument("--most", type=int, default=2_000, help="for steps: claims from each set")
    options = arguments.parse_args()
    if not options.data:
        arguments.error("--data is required")
    {"documents": documents, "steps": steps}[options.report](FactChecker.load(), options)


if __name__ == "__main__":
    run(main)
