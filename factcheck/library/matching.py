"""Find the earlier checks of a claim, and tell the same claim from one that is only on the same subject."""

import json
import re
import sqlite3
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import cache, lru_cache
from itertools import pairwise

import numpy as np

from factcheck.languages import profile
from factcheck.library import engine
from factcheck.library.checks import Check
from factcheck.library.vectors import KEPT_AS, embedder_name
from factcheck.options import Language, Reader
from factcheck.pipeline.models import Models
from factcheck.results import EarlierCheck
from factcheck.retrieval.embedder import embedder
from factcheck.retrieval.index import stems, words
from factcheck.verification.reader import Bag

BROUGHT = 50
SHORT_CLAIM = 12  # content words
NEAR_COPY = 0.6  # the share of their words that two wordings have in common
MOST_OF = 0.65  # of a check's words
FOLLOWS = 0.5

_LINK = re.compile(r"(?:https?://|pic\.twitter\.com/)\S+")
_SIGNATURE = re.compile(r"[—–] ?([^—–]{0,60}?) ?\(@\w+\)[^@]{0,30}$")  # as under an embedded tweet
_TAG = re.compile(r"[#@](\w+)")
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z\d])|(?<=[A-Z])(?=[A-Z][a-z])|_")


@dataclass(frozen=True)
class Weights:
    """Two linear models on `features`, from `python -m train.library fit`."""

    ranking: tuple[float, ...]
    same: tuple[float, ...]  # log-odds; the last weight is the constant
    least: float  # the log-odds from which a check is of the same claim


def plain(claim: str) -> str:
    """A tweet as prose: no links, its tags in words, and of its signature only the name."""
    text = _SIGNATURE.sub(r"\1", _LINK.sub(" ", claim))
    return " ".join(_TAG.sub(lambda tag: f" {_HUMP.sub(' ', tag[1])}", text).split())


@lru_cache(4096)
def _terms(text: str, language: Language) -> tuple[frozenset[str], frozenset[tuple[str, str]]]:
    """The stems of its content words, and each two that stand together."""
    stemmed = stems(found := words(text), language)
    sequence = [stemmed[word] for word in found if word in stemmed and (len(word) > 1 or word.isdigit())]
    return frozenset(sequence), frozenset(pairwise(sequence))


def features(claim: str, check: Check, language: Language, cosine: float, bm25_share: float) -> list[float]:
    """Only the last depends on what else the library holds, so the weights suit a library of any size."""
    (asked, asked_pairs), (known, known_pairs) = _terms(claim, language), _terms(check.text, language)
    stated = _terms(check.claim, language)[0]
    return [
        cosine,
        len(asked & stated) / (len(stated) + 1),
        len(asked & known) / (len(asked) + 1),
        np.log1p(len(asked & known)),
        np.log1p(len(asked_pairs & known_pairs)),
        bm25_share,
    ]


def candidates(
    db: sqlite3.Connection, claim: str, vector: np.ndarray, language: Language
) -> tuple[list[Check], np.ndarray]:
    """The checks that share words with a plain claim, and their features."""
    rows = engine.best(db, "checks", engine.expression(db, "checks", claim, language), BROUGHT)
    name = embedder_name(language)
    others = [row["text"] for row in rows if row["embedder"] != name]
    made = iter(embedder(language).embed(others) if others else ())
    found = {}
    for row in rows:
        check = Check(**json.loads(row["fields"]))
        kept = np.frombuffer(row["vector"], KEPT_AS) if row["embedder"] == name else next(made)
        found[check] = features(claim, check, language, float(kept @ vector), row["bm25"] / rows[0]["bm25"])
    return list(found), np.array(list(found.values()))


def match(db: sqlite3.Connection, claims: Sequence[str], language: Language, k: int) -> list[list[EarlierCheck]]:
    """Each claim's best `k`."""
    if not (claims and db.execute("SELECT 1 FROM checks").fetchone()):
        return [[] for _ in claims]
    texts = list(map(plain, claims))
    pairs = zip(texts, embedder(language).embed(texts), strict=True)
    return [_ranked(text, *candidates(db, text, vector, language), language, k) for text, vector in pairs]


def _ranked(claim: str, checks: list[Check], rows: np.ndarray, language: Language, k: int) -> list[EarlierCheck]:
    if not checks:
        return []
    weights = profile(language, "matching", Weights)
    scores, odds = rows @ weights.ranking, rows @ weights.same[:-1] + weights.same[-1]
    return [
        EarlierCheck(
            **asdict(checks[i]),
            score=float(scores[i]),
            same=bool(odds[i] >= weights.least and not differs(claim, checks[i], language)),
        )
        for i in np.argsort(-scores, kind="stable")[:k]
    ]


def differs(claim: str, check: Check, language: Language) -> bool:
    """In a short claim or a near copy, one word makes another claim and hardly moves the likeness. So it is read."""
    (asked, asked_pairs), (stated, stated_pairs) = _terms(claim, language), _terms(check.claim, language)
    is_close = len(asked) <= SHORT_CLAIM or len(asked & stated) >= NEAR_COPY * len(asked | stated)
    if not is_close or (asked, asked_pairs) == (stated, stated_pairs):
        return False
    bags, wordings = [Bag(check.claim, (claim,))], list(filter(None, (check.claim, check.title)))
    # What follows from a check may be a mere detail of it.
    if any(len(asked & known) >= MOST_OF * len(known) for known, _ in (_terms(one, language) for one in wordings)):
        bags += [Bag(claim, (wording,)) for wording in wordings]
    readings = _models().reader(Reader.QUICK, language)[0].read(bags)
    return all(reading.probabilities[0] < FOLLOWS for reading in readings)


@cache
def _models() -> Models:
    return Models()
