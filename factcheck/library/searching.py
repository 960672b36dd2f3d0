"""The parts of documents that are nearest to a claim: BM25 brings them, and the embedder orders them."""

import json
import sqlite3

import numpy as np
from pydantic import TypeAdapter

from factcheck.library import engine
from factcheck.options import Language
from factcheck.retrieval.embedder import embedder
from factcheck.sources.source import Source

BROUGHT = 10
PASSAGE_WORDS = 32
BM25_WEIGHT = 0.5  # of its share of the best score, beside the cosine

_SOURCE = TypeAdapter(Source)


def nearest_parts(db: sqlite3.Connection, claim: str, language: Language, k: int) -> list[Source]:
    asked = engine.expression(db, "parts", claim, language)
    passages: dict[str, sqlite3.Row] = {}
    with db:
        db.execute("BEGIN")  # so that no part is removed between the two queries
        for row in engine.best(db, "parts", asked, 3 * max(k, BROUGHT)):
            if len(passages) < max(k, BROUGHT):  # copies of one story must not crowd out the others
                passages.setdefault(engine.passage(db, row["id"], asked, PASSAGE_WORDS), row)
    if not passages:
        return []
    rows, vectors = list(passages.values()), embedder(language).embed([claim, *passages])
    scores = vectors[1:] @ vectors[0] + BM25_WEIGHT * np.array([row["bm25"] / rows[0]["bm25"] for row in rows])
    best = (rows[i] for i in np.argsort(-scores, kind="stable")[:k])
    return [_SOURCE.validate_python(json.loads(row["fields"]) | {"text": row["text"]}) for row in best]
