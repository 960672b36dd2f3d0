"""The three retrievers. Each ranks a source's sentences, and `retrieve` fills a bag from the top."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

import Levenshtein
import numpy as np

from factcheck.languages import profile
from factcheck.languages.models import serving
from factcheck.options import Language, Retriever
from factcheck.retrieval.embedder import embedder
from factcheck.retrieval.index import Index, words

PAPER_K = 5
BUDGET = 1800  # characters, which is about 380 tokens
MOST_SENTENCES = 13
SHORTLIST = 15
BM25_SHARE = 0.25
CONTEXT_SHARE = 0.5
UNRELATED = 0.12  # the cosine under which a sentence with no word in common is about something else
FAR_BEHIND = 0.25  # the share of the best score under which a sentence is not worth its tokens
ANCHORS = 2
MOST_COVERING = 2


@dataclass(frozen=True)
class RetrievalWords:
    refers_back: re.Pattern[str]


@dataclass(frozen=True)
class Query:
    claim: str
    language: Language
    context: str = ""


@dataclass(frozen=True)
class Candidate:
    position: int
    scores: dict[str, float]


def retrieve(
    query: Query, index: Index, retriever: Retriever = Retriever.HYBRID, k: int | None = None
) -> list[Candidate]:
    """The sentences to read, in source order."""
    if not index.sentences:
        return []
    if retriever is Retriever.HYBRID:
        ranked = rank_hybrid(query, index, k)
        chosen = ranked[:k] if k else _fill_budget(ranked, index)
    else:
        chosen = rank_published(query, index, retriever)[: k or PAPER_K]
    return sorted(chosen, key=lambda candidate: candidate.position)


def score(query: Query, index: Index, retriever: Retriever, positions: list[int]) -> list[Candidate]:
    """A retriever's scores for the sentences at `positions`."""
    if not positions:
        return []
    if retriever is Retriever.LEVENSHTEIN:
        distances = [Levenshtein.distance(query.claim, index.sentences[i]) for i in positions]
        rows = [{"score": 1 / (1 + distance), "distance": float(distance)} for distance in distances]
    elif retriever is Retriever.SBERT:
        rows = [{"score": cosine, "cosine": cosine} for cosine in _cosines(query, index, positions)]
    else:
        return _hybrid_scores(query, index, _lexical(query, index)[1], positions)
    return [Candidate(position, row) for position, row in zip(positions, rows, strict=True)]


def rank_published(query: Query, index: Index, retriever: Retriever) -> list[Candidate]:
    """The sentences that share a word with the claim. Across languages, words cannot be the filter."""
    claim = set(words(query.claim))
    across = query.language != index.language
    positions = [i for i, found in enumerate(index.words) if across or not claim.isdisjoint(found)]
    return _best_first(score(query, index, retriever, positions))


def rank_hybrid(query: Query, index: Index, k: int | None) -> list[Candidate]:
    """The best two, their neighbours, the sentences that hold the rest of the claim's words, and then the others."""
    by_word, lexical = _lexical(query, index)
    if query.language != index.language:
        shortlist = list(range(len(index.sentences)))
    else:
        shortlist = _shortlist(lexical, index, max(SHORTLIST, k or 0))
    known = {candidate.position: candidate for candidate in _hybrid_scores(query, index, lexical, shortlist)}
    related = [c for c in _best_first(known.values()) if c.scores["bm25"] > 0 or c.scores["cosine"] > UNRELATED]
    best = _best_first({index.sentences[c.position]: c for c in reversed(related)}.values())  # each text once
    if not k:
        best = [c for c in best if c.scores["score"] >= FAR_BEHIND * best[0].scores["score"]]

    first = [candidate.position for candidate in best[:ANCHORS]]
    first += [neighbour for anchor in first for neighbour in _neighbours(anchor, index)]
    first += _covering(by_word, first)
    if unscored := sorted(set(first) - known.keys()):
        known |= {candidate.position: candidate for candidate in _hybrid_scores(query, index, lexical, unscored)}
    return [known[position] for position in dict.fromkeys([*first, *(c.position for c in best)])]


def _hybrid_scores(query: Query, index: Index, lexical: np.ndarray, positions: list[int]) -> list[Candidate]:
    rows = zip(positions, _cosines(query, index, positions), lexical[positions].tolist(), strict=True)
    return [Candidate(i, {"score": (1 - BM25_SHARE) * c + BM25_SHARE * b, "cosine": c, "bm25": b}) for i, c, b in rows]


def _covering(by_word: np.ndarray, chosen: list[int]) -> list[int]:
    """A long claim's date or place is often in a line that is like it in nothing else."""
    added: list[int] = []
    while len(added) < MOST_COVERING and (missing := ~by_word[:, chosen + added].any(1)).any():
        added.append(int(by_word[missing].sum(0).argmax()))
    return added


def _shortlist(lexical: np.ndarray, index: Index, size: int) -> list[int]:
    """BM25's best distinct sentences, so that boilerplate repeated on every page cannot crowd out the rest."""
    chosen: dict[str, int] = {}
    for position in np.argsort(-lexical, kind="stable").tolist():
        chosen.setdefault(index.sentences[position], position)
        if len(chosen) == size:
            break
    return list(chosen.values())


def _neighbours(position: int, index: Index) -> list[int]:
    """The sentence that this one leans on, and the one that leans on it."""
    sentences, refers_back = index.sentences, profile(index.language, "retrieval", RetrievalWords).refers_back
    before = [position - 1] if position and refers_back.match(sentences[position]) else []
    after = [position + 1] if position + 1 < len(sentences) and refers_back.match(sentences[position + 1]) else []
    return after + before


def _fill_budget(ranked: list[Candidate], index: Index) -> list[Candidate]:
    chosen: list[Candidate] = []
    left = BUDGET
    for candidate in ranked[:MOST_SENTENCES]:
        size = len(index.sentences[candidate.position])
        if size <= left or not chosen:
            chosen.append(candidate)
            left -= size
    return chosen


def _lexical(query: Query, index: Index) -> tuple[np.ndarray, np.ndarray]:
    """BM25 for each of the claim's words, and in all as a share of the best sentence's."""
    by_word = index.bm25(query.claim)
    scores = by_word.sum(0) + CONTEXT_SHARE * index.bm25(query.context).sum(0)
    return by_word, scores / scores.max() if scores.any() else scores


def _cosines(query: Query, index: Index, positions: list[int]) -> list[float]:
    model = embedder(serving(query.language, index.language))
    asked = [query.claim, f"{query.context} {query.claim}"] if query.context else [query.claim]
    if query.language != index.language:  # every sentence is needed, so they are kept for the next claim
        targets, vectors = model.embed(asked), index.vectors(model)[positions]
    else:
        together = model.embed([*asked, *(index.sentences[i] for i in positions)])
        targets, vectors = together[: len(asked)], together[len(asked) :]
    return (vectors @ targets.T).mean(1).tolist()


def _best_first(candidates: Iterable[Candidate]) -> list[Candidate]:
    return sorted(candidates, key=lambda candidate: (-candidate.scores["score"], candidate.position))
