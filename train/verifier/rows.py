"""An example as a reader meets it, by the product's own way from a source to a bag."""

import random
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import cycle, islice

from pydantic import TypeAdapter
from tqdm import tqdm

from factcheck.options import Retriever
from factcheck.pipeline import bags
from factcheck.pipeline.shelf import shelve
from factcheck.results import LABELS
from factcheck.retrieval.query import Query
from factcheck.text.content import Content
from factcheck.text.context import Context
from factcheck.verification.cascade import narrowed
from factcheck.verification.reader import Bag, Reads
from train.verifier.mixture import Part
from train.verifier.sets import Example, Labels, N, bare
from train.verifier.variations import recase

MINED_FROM = 2  # candidates for each mined row


@dataclass(frozen=True)
class Row:
    bag: Bag
    labels: Labels  # any of these is right
    failing: tuple[bool, ...] = ()  # for each of the claim's words, where that is known
    marked: tuple[int, ...] = ()  # the sentences that a person marked as evidence


ROWS = TypeAdapter(list[Row])  # to keep them as JSON


def query_of(example: Example) -> Query:
    return bags.ask(example.claim, Context.parse(example.context, example.language))


def rows_of(example: Example, retriever: Retriever = Retriever.HYBRID, k: int | None = None) -> list[Row]:
    """A row for each source that the label holds for: all of them if it is undecided, or else the one that decides.

    That is the source with the marks or, with none, the nearest to the claim.
    """
    query, rows = query_of(example), []
    shelf = shelve([Content(text) for text in example.texts], example.language, trusted=True)
    for found in bags.find(query, shelf, retriever, k):
        texts = [found.kept.document.sentences[position].text for position in found.positions]
        weights = [_weight(text, example) for text in texts if example.attention]
        failing = [bare(word) in example.failing for word in query.claim.split()]
        marked = [i for i, text in enumerate(texts) if text in example.marked]
        bag = replace(bags.bag(query, found), attention=tuple(weights))
        rows.append(Row(bag, example.labels, tuple(failing) if any(failing) else (), tuple(marked)))
    return rows if example.labels == N else [row for row in rows if row.marked] or rows[:1]


def _weight(text: str, example: Example) -> float:
    return next((w for sentence, w in zip(example.sentences, example.attention, strict=False) if text in sentence), 1.0)


def drawn(parts: Mapping[str, Part], count: int, start: Reads | None, rng: random.Random) -> list[Row]:
    """About `count` rows, with each part at its share. A small part repeats."""
    total, rows = sum(part.share for part in parts.values()), []
    for name, part in parts.items():
        wanted = round(count * part.share / total)
        size = wanted * (MINED_FROM if part.mined and start else 1)
        examples = islice(cycle(rng.sample(part.examples, len(part.examples))), size)
        made = [row for e in tqdm(examples, name, size, disable=None) for row in rows_of(recase(e, rng), k=part.k)]
        if part.mined and start:
            made = _hardest(made, start)[:wanted]
        rows += made
    return rows


def _hardest(rows: list[Row], reader: Reads) -> list[Row]:
    """The reader's own false verdicts first."""
    readings = reader.read([replace(row.bag, distance=0) for row in rows])
    right = [
        sum(r.probabilities[LABELS.index(label)] for label in row.labels) for row, r in zip(rows, readings, strict=True)
    ]
    return [rows[i] for i in sorted(range(len(rows)), key=right.__getitem__)]


def weighed(rows: list[Row], small: Reads) -> list[Row]:
    """The rows as the large reader meets them."""
    several = [i for i, row in enumerate(rows) if len(row.bag.sentences) > 1 and not row.bag.attention]
    weights = dict(zip(several, (r.attention for r in small.read([rows[i].bag for i in several])), strict=True))
    return [
        replace(row, bag=narrowed(row.bag, weights.get(i) or row.bag.attention or [1.0]), marked=())
        for i, row in enumerate(rows)
    ]
