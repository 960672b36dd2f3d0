"""What every kind of report reads from a finding's JSON: its sources in order, and the places of its words."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from factcheck.text.table import write_row

Json = Mapping[str, Any]


@dataclass(frozen=True)
class Read:
    """A source, and the sentences that were read in it, the most attended first."""

    source: Json
    evidence: list[Json]
    decided: bool


def claim_of(finding: Json) -> str:
    return finding["claim"] if "claim" in finding else finding["text"]


def sources_read(finding: Json) -> list[Read]:
    """Those that decided come first."""
    sources, decided = finding.get("sources") or [], finding.get("deciding") or []
    evidence: dict[int, list[Json]] = {index: [] for index in (*decided, *range(len(sources)))}
    for sentence in sorted(finding.get("evidence") or [], key=lambda sentence: -sentence["attention"]):
        evidence[sentence["source"]].append(sentence)
    return [Read(sources[index], found, index in decided) for index, found in evidence.items() if found]


def deciding(finding: Json) -> list[Read]:
    return [read for read in sources_read(finding) if read.decided]


def sources_unread(finding: Json) -> list[Json]:
    read = {sentence["source"] for sentence in finding["evidence"]}
    return [source for index, source in enumerate(finding["sources"]) if index not in read]


def citation(read: Read) -> str:
    """The file, and the page of its most attended sentence."""
    return ", ".join(filter(None, [read.source["name"], read.evidence[0]["location"]]))


def evidence_text(sentence: Json) -> str:
    """Where no table can be drawn, a row has each value beside its header."""
    return write_row(*zip(*sentence["cells"], strict=True)) if sentence.get("cells") else sentence["text"]


def runs(finding: Json) -> Iterator[tuple[str, Json | None]]:
    """The whole claim in stretches, each with the span that marks it, if any."""
    claim, end = claim_of(finding), 0
    for span in sorted(finding.get("spans") or [], key=lambda span: span["start"]):
        if span["end"] > end:
            yield claim[end : span["start"]], None
            yield claim[max(span["start"], end) : span["end"]], span
            end = span["end"]
    yield claim[end:], None


def sentence_at(finding: Json, place: Json) -> Json | None:
    """The sentence of evidence in which a place begins."""
    within = (e for e in finding["evidence"] if e["source"] == place["source"])
    return next((e for e in within if e["start"] <= place["start"] < e["end"]), None)


def words_at(finding: Json, place: Json) -> str | None:
    sentence = sentence_at(finding, place)
    if not sentence or len(sentence["text"]) != sentence["end"] - sentence["start"]:  # captions leave timings out
        return None
    return sentence["text"][place["start"] - sentence["start"] : place["end"] - sentence["start"]]


def passages(read: Read) -> list[list[Json]]:
    """The evidence in blocks: the prose, and each table's rows in their order. The most attended block is first."""
    blocks: dict[object, list[Json]] = {}
    for sentence in read.evidence:
        columns = tuple(column for column, _ in sentence.get("cells") or ())
        blocks.setdefault((sentence.get("heading"), columns) if columns else None, []).append(sentence)
    return [sorted(block, key=lambda row: row["start"]) if table else block for table, block in blocks.items()]


def ranked(sentences: Iterable[Json]) -> list[tuple[int, list[Json]]]:
    """The rank and the repeats of each claim that is worth checking, or that we or others checked, best first."""
    groups: dict[int, list[Json]] = {}
    for number, sentence in enumerate(sorted(sentences, key=lambda sentence: -sentence["worthiness"]["score"]), 1):
        if sentence["worthiness"]["worthy"] or sentence["verdict"] or sentence["earlier_checks"]:
            # A scan that was stopped has scores, but no ranks yet.
            groups.setdefault(sentence.get("rank") or number, []).append(sentence)
    return sorted(groups.items())


def checked_as(sentence: Json) -> str | None:
    """A reviewed sentence with what its place in the draft adds, if that is anything."""
    return sentence["read_as"] if sentence["read_as"] and sentence["read_as"] not in sentence["text"] else None


def gap(sentence: Json) -> str:
    """The draft before a reviewed sentence, without the sign that a file's heading is read with."""
    return sentence["gap"].rstrip("# ") if sentence["gap"].endswith("# ") else sentence["gap"]


def problems(review: Json) -> list[Json]:
    return [sentence for sentence in review["sentences"] if sentence["status"] in ("contradicted", "unbacked")]
