"""The public sets of summaries, chatbot answers and tables, read into the same form as the others."""

import json
import random
import re
import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from factcheck.options import Language
from factcheck.text.content import Content
from factcheck.text.sentences import split
from train.files import json_lines, table
from train.verifier.sets import NOT_SUPPORTED, Example, Labels, N, R, S, changed, word_set

SHORTEST_CLAIM = 6  # words. Shorter sentences of an answer are mostly its greetings and headings.


def _against(
    claim: str, source: str, labels: Labels, group: str = "", failing: frozenset[str] = frozenset()
) -> Example:
    return Example(claim.strip(), (), labels, group=group, sources=(source,), failing=failing)


def ragtruth(data: Path) -> list[Example]:
    """Each sentence of the training answers. A fifth of the sources are left for tuning Review."""
    examples = []
    for row in json_lines(data / "verify/ragtruth/train_sample_391.jsonl"):
        source = row["source"]["passages"] if row["task"] == "QA" else row["source"]
        if zlib.crc32(source.encode()) % 5 == 0:
            continue
        for sentence in split(Content(row["response"]), Language.EN):
            marks = [mark for mark in row["labels"] if mark["start"] < sentence.end and sentence.start < mark["end"]]
            labels = S if not marks else R if all("Conflict" in mark["label_type"] for mark in marks) else N
            failing = word_set(" ".join(mark["text"] for mark in marks))
            if len(sentence.text.split()) >= SHORTEST_CLAIM and sentence.text.endswith("."):
                examples.append(_against(sentence.text, source, labels, source, failing))
    return examples


def cg2c(data: Path) -> list[Example]:
    rows = json_lines(data / "verify/cg2c/CG2C_doc.json")
    return [_against(r["text_b"][0], r["text_a"], S if r["orig_label"] else NOT_SUPPORTED, r["text_a"]) for r in rows]


def feverous(data: Path) -> list[Example]:
    examples = []
    for row in json.loads((data / "verify/feverous_s/dev.json").read_bytes()):
        lines = re.sub(r"\[\[(?:[^|\]]*\|)?([^\]]*)\]\]", r"\1", row["evidence"]).splitlines()
        sentences = tuple(line.rpartition("\t")[2] for line in lines if line.strip())
        examples.append(Example(row["claim"], sentences, S if row["label"] == "supports" else R))
    return examples


def summedits(data: Path) -> list[Example]:
    rows = [row for path in sorted(data.glob("verify/summedits/*.json")) for row in json.loads(path.read_bytes())]
    return [
        _against(row["summary"], row["doc"], S, row["doc"])
        if row["label"]
        else _against(
            row["summary"], row["doc"], NOT_SUPPORTED, row["doc"], changed(row["summary"], row["original_summary"])
        )
        for row in rows
    ]


def lfqa(data: Path) -> list[Example]:
    """The sentences on which most of the three people agree. As many are supported as not."""
    examples = []
    for path in sorted(data.glob("verify/lfqa/annotations-*.json")):
        documents = json.loads(
            path.with_name(f"docs-{'human' if 'whudoc' in path.name else 'webgpt'}.json").read_bytes()
        )
        texts = {row["question_id"]: "\n\n".join(doc["text"] for doc in row["docs"]) for row in documents}
        for row in json.loads(path.read_bytes()):
            for sentence in row["annotations"]:
                label, votes = Counter(sentence["labels"]).most_common(1)[0]
                if votes > 1 and len(sentence["answer"].split()) >= SHORTEST_CLAIM:
                    labels = S if label == "supported" else NOT_SUPPORTED
                    examples.append(_against(sentence["answer"], texts[row["question_id"]], labels))
    unsupported = [example for example in examples if example.labels != S]
    return unsupported + random.Random(0).sample([e for e in examples if e.labels == S], len(unsupported))


def markdown(title: str, header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return f"# {title}\n\n" * bool(title) + "\n".join(
        f"| {' | '.join(' '.join(c.replace('|', '/').split()) for c in line)} |" for line in lines
    )


def infotabs(data: Path, part: str) -> list[Example]:
    boxes = {}
    for row in json_lines(data / "verify/infotabs/tables.jsonl"):
        fields = {key: ", ".join(map(str, values)) for key, values in row["table"].items()}
        boxes[row["id"]] = markdown(fields.pop("title", ""), ["", ""], fields.items())
    rows = table(data / f"verify/infotabs/infotabs_{part}.tsv")
    return [
        _against(r["hypothesis"], boxes[r["table_id"]], {"E": S, "C": R, "N": N}[r["label"]], r["table_id"])
        for r in rows
    ]


def tabfact(data: Path, part: str) -> list[Example]:
    """`part` is "train", "val", or "test" for the small test."""
    folder = data / "verify/tabfact"
    grids = {
        row["id"]: [line.split("#") for line in row["csv"].splitlines()] for row in json_lines(folder / "tables.jsonl")
    }
    pages = json.loads((folder / "table_to_page.json").read_bytes())

    def row(claim: str, name: str, true: bool, failing: frozenset[str] = frozenset()) -> Example:
        return _against(
            claim, markdown(pages.get(name, [""])[0], grids[name][0], grids[name][1:]), S if true else R, name, failing
        )

    if part == "train":
        pairs = json_lines(folder / "pairs_train_tables_only.jsonl")
        return [row(p["true"], p["table"], True) for p in pairs] + [
            row(p["false"], p["table"], False, changed(p["false"], p["true"])) for p in pairs
        ]
    claims = json.loads((folder / f"{part}_examples.json").read_bytes())
    names = json.loads((folder / "small_test_id.json").read_bytes()) if part == "test" else claims.keys() & grids.keys()
    return [row(claim, name, true) for name in sorted(names) for claim, true in zip(*claims[name][:2], strict=True)]
