"""The public verification sets, read into one form."""

import random
import re
from dataclasses import dataclass, replace
from itertools import compress
from pathlib import Path
from typing import Any

from factcheck.options import Language
from factcheck.results import Verdict
from factcheck.sources.source import Source
from factcheck.text.sentences import split as split_sentences
from train.files import held_out, json_lines, table

Labels = tuple[Verdict, ...]

S: Labels = (Verdict.SUPPORTED,)
R: Labels = (Verdict.REFUTED,)
N: Labels = (Verdict.NOT_ENOUGH_EVIDENCE,)
NOT_SUPPORTED = R + N

_LABELS = {
    **dict.fromkeys(["SUPPORTS", "SUPPORT", "SUPPORTED", "Entailment", "ent", "supported"], S),
    **dict.fromkeys(["REFUTES", "REFUTE", "CONTRADICT", "Contradiction", "cnt"], R),
    **dict.fromkeys(["NOT ENOUGH INFO", "NOTENOUGHINFO", "NotMentioned", "neutral"], N),
    **dict.fromkeys(["partially_supported", "not_supported"], NOT_SUPPORTED),
}


@dataclass(frozen=True)
class Example:
    claim: str
    sentences: tuple[str, ...]
    labels: Labels  # any of these is right
    marked: frozenset[str] = frozenset()  # the sentences that people marked as evidence
    group: str = ""  # rows of one group fall on the same side of a split
    language: Language = Language.EN
    sources: tuple[str, ...] = ()  # the texts that the sentences were cut from, where the row has them
    context: str | None = None
    attention: tuple[float, ...] = ()  # given weights, in place of the reader's own
    failing: frozenset[str] = frozenset()  # the claim's words that fail, each as `bare` gives it; empty if unknown

    @property
    def texts(self) -> tuple[str, ...]:
        return self.sources or ("\n\n".join(self.sentences),)


def bare(word: str) -> str:
    return re.sub(r"^\W+|\W+$", "", word.lower())


def word_set(text: str) -> frozenset[str]:
    return frozenset(filter(None, map(bare, text.split())))


def changed(false: str, true: str) -> frozenset[str]:
    """The words that make a claim differ from its true twin. Empty if they differ all over."""
    own = word_set(false) - word_set(true)
    return own if len(own) <= 0.4 * len(false.split()) else frozenset()


def split(examples: list[Example], share: float = 0.2) -> tuple[list[Example], list[Example]]:
    """The rows to train on, and the rows to tune on."""
    return [e for e in examples if not held_out(e.group, share)], [e for e in examples if held_out(e.group, share)]


def detokenize(text: str) -> str:
    for token, plain in {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "`` ": '"', " ''": '"'}.items():
        text = text.replace(token, plain)
    text = re.sub(r" (?=[.,;:!?%)\]]|'s\b|n't\b)|(?<=[(\[$£]) ", "", text.replace("\ufffd", " "))
    return text.removesuffix(" *")


def as_typed(example: Example) -> Example:
    return replace(example, claim=detokenize(example.claim), sentences=tuple(map(detokenize, example.sentences)))


def fm2(data: Path, part: str) -> list[Example]:
    examples = []
    for row in json_lines(data / f"verify/fm2/{part}.jsonl"):
        sentences = [evidence["text"] for evidence in row["retrieved_evidence"]]
        random.Random(row["id"]).shuffle(sentences)  # the marked ones are often last
        marked = frozenset(evidence["text"] for evidence in row["gold_evidence"])
        examples.append(Example(row["text"], tuple(sentences), _LABELS[row["label"]], marked, row["wikipedia_page"]))
    return examples


def wice(data: Path, part: str) -> list[Example]:
    examples = []
    for row in json_lines(data / f"verify/wice/{part}.jsonl"):
        marked = frozenset(row["evidence"][i] for found in row.get("supporting_sentences", ()) for i in found)
        sentences = tuple(sentence for sentence in row["evidence"] if sentence.strip())
        flagged = compress(row.get("claim_tokens", ()), row.get("non_supported_spans", ()))
        labels, page, failing = _LABELS[row["label"]], row["meta"]["claim_title"], word_set(" ".join(flagged))
        examples.append(Example(row["claim"], sentences, labels, marked, page, failing=failing))
    return examples


def _abstract_claims(claims: Path, cited: str) -> list[Example]:
    abstracts = {row["doc_id"]: row["abstract"] for row in json_lines(claims.with_name("corpus.jsonl"))}
    examples = []
    for row in json_lines(claims):
        for document in dict.fromkeys(row[cited]):
            found = row["evidence"].get(str(document), [])
            sentences = tuple(sentence.strip() for sentence in abstracts[document])
            marked = frozenset(sentences[i] for rationale in found for i in rationale["sentences"])
            labels = _LABELS[found[0]["label"]] if found else N
            examples.append(Example(row["claim"].strip(), sentences, labels, marked, str(document)))
    return examples


def scifact(data: Path, part: str) -> list[Example]:
    return _abstract_claims(data / f"verify/scifact/claims_{part}.jsonl", "cited_doc_ids")


def scifact_abstracts(data: Path) -> list[tuple[str, ...]]:
    """Those that no claim cites."""
    cited = {example.group for part in ("train", "dev") for example in scifact(data, part)}
    rows = json_lines(data / "verify/scifact/corpus.jsonl")
    return [tuple(map(str.strip, row["abstract"])) for row in rows if str(row["doc_id"]) not in cited]


def healthver(data: Path, part: str) -> list[Example]:
    return _abstract_claims(data / f"verify/healthver/multivers/claims_{part}.jsonl", "doc_ids")


def check_covid(data: Path, part: str) -> list[Example]:
    """Only the decided rows: an undecided one repeats a decided claim."""
    folder = data / "verify/check_covid"
    abstracts = {row["cord_id"]: tuple(row["abstract"]) for row in json_lines(folder / "corpus.json")}
    rows = json_lines(folder / f"covidCheck_{part}_composed+extracted.json")
    examples = [Example(row["claim"].strip(), abstracts[row["cord_id"]], _LABELS[row["label"]]) for row in rows]
    return [example for example in examples if example.labels != N]


def _pairs(rows: list[dict[str, Any]], group: str) -> list[Example]:
    return [Example(row["claim"], (row["evidence"],), _LABELS[row["label"]], group=row[group]) for row in rows]


def vitaminc(data: Path, part: str) -> list[Example]:
    examples = _pairs(json_lines(data / f"verify/vitaminc/{part}.jsonl"), "page")
    true = {e.sentences: e.claim for e in examples if e.labels == S}
    return [replace(e, failing=changed(e.claim, true.get(e.sentences, e.claim))) for e in examples]


def inferes(data: Path, part: str) -> list[Example]:
    return [
        Example(row["Hypothesis"], (row["Premise"],), _LABELS[row["Label"]], group=row["ID"], language=Language.ES)
        for row in table(data / f"verify/inferes/inferes_{part}.csv")
    ]


def sufficient_facts(data: Path) -> list[Example]:
    """Evidence with a piece removed. Where that piece mattered, the whole evidence is a row too."""
    examples = []
    for origin in ("fever", "hover"):
        for row in json_lines(data / f"verify/sufficient_facts/{origin}_sufficient_facts.jsonl"):
            before, enough = _LABELS[row["label_before"]], row["label_after"] != "NOT ENOUGH"
            sentences = tuple(text for _, text in row["evidence"] if text.strip())
            if sentences:
                examples.append(Example(row["claim"], sentences, before if enough else N))
            if not enough:
                whole = re.split(r"\[\[.*?\]\]", re.sub(r"</?span[^>]*>", "", row["text_orig"]))
                examples.append(Example(row["claim"], tuple(text.strip() for text in whole if text.strip()), before))
    return [as_typed(example) for example in dict.fromkeys(examples)]


def written(name: str, language: Language) -> list[Example]:
    """The project's own passages, each with several claims. Braces mark the words that fail."""
    text = (Path(__file__).with_name("written") / f"{name}.txt").read_text(encoding="utf-8")
    labels = {"S": S, "R": R, "N": N, "P": NOT_SUPPORTED}
    examples = []
    for passage, *claims in (block.splitlines() for block in text.split("\n\n")[1:]):
        sentences = tuple(sentence.text for sentence in split_sentences(Source(passage), language))
        for line in claims:
            claim, failing = re.sub("[{}]", "", line[2:]), word_set(" ".join(re.findall("{(.*?)}", line)))
            examples.append(
                Example(claim, sentences, labels[line[0]], group=passage, language=language, failing=failing)
            )
    return examples


def wikifactcheck_twins(data: Path) -> list[tuple[str, str, str]]:
    """A true claim, its refuted twin, and the Wikipedia text before it."""
    rows = table(data / "verify/wikifactcheck/wfc_dev.tsv")
    return [(row["claim"], row["refuted"], row["context"]) for row in rows if row["claim"] and row["refuted"]]
