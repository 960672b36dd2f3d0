"""The three retrievers. Each ranks a source's sentences, and `retrieve` fills a bag from the top."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import Levenshtein
import numpy as np

from factcheck.options import MAX_K, Retriever
from factcheck.retrieval.companions import companions, follower
from factcheck.retrieval.index import Index, words
from factcheck.retrieval.query import Query

PAPER_K = 5
BUDGET = 1800  # characters, which is about 380 tokens
CLAIM_TIMES = 3  # a very long claim gets this many times its own length instead
SHORT_SOURCE = 600  # characters. It is read whole.
MOST_SENTENCES = 13
SHORTLIST = 15
BM25_SHARE = 0.25
CONTEXT_SHARE = 0.5
UNRELATED = 0.12  # the cosine under which a sentence with no word in common is about something else
ON_THE_SUBJECT = 0.3  # the cosine from which a sentence may be the evidence for a part of the claim
CLOSE = 0.55  # and that from which the search need go no wider
FAR_BEHIND = 0.25  # the share of the best score under which a sentence is not worth its tokens
ANCHORS = 2
MOST_COVERING = 2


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
        chosen = ranked[:k] if k else _fill_budget(ranked, index, max(BUDGET, CLAIM_TIMES * len(query.claim)))
    else:
        chosen = rank_published(query, index, retriever)[: k or PAPER_K]
    return sorted((c for c in chosen if index.sentences[c.position]), key=lambda candidate: candidate.position)


def score(query: Query, index: Index, retriever: Retriever, positions: list[int]) -> list[Candidate]:
    """A retriever's scores for the sentences at `positions`."""
    if not positions:
        return []
    if retriever is Retriever.LEVENSHTEIN:
        distances = [Levenshtein.distance(query.claim, index.sentences[i]) for i in positions]
        rows = [{"score": 1 / (1 + distance), "distance": float(distance)} for distance in distances]
    elif retriever is Retriever.SBERT:
        rows = [{"score": cosine, "cosine": cosine} for cosine in query.cosines(index, positions)[0].tolist()]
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
    """The best two and the best for each part, their companions, what holds the remaining words, and the others."""
    by_word, lexical = _lexical(query, index)
    shortlist = shortlisted(query, index, max(SHORTLIST, k or 0))
    known = {candidate.position: candidate for candidate in _hybrid_scores(query, index, lexical, shortlist)}
    related = [c for c in _best_first(known.values()) if c.scores["bm25"] > 0 or c.scores["cosine"] > UNRELATED]
    best = _best_first({index.sentences[c.position]: c for c in reversed(related)}.values())  # each text once
    if not k:
        best = [c for c in best if c.scores["score"] >= FAR_BEHIND * best[0].scores["score"]]

    anchors = [candidate.position for candidate in best[:ANCHORS]]
    by_part = [shortlist[row.argmax()] for row in query.cosines(index, shortlist)[1:] if row.max() > ON_THE_SUBJECT]
    first = anchors[:1] + [other for anchor in anchors[:1] for other in companions(anchor, index)] + anchors + by_part
    first += [other for anchor in anchors + by_part for other in companions(anchor, index) + follower(anchor, index)]
    first += _covering(by_word, first)
    last = [candidate.position for candidate in best]
    read = {index.sentences[position] for position in last}
    last += [position for position in _surroundings(anchors[:1], index) if index.sentences[position] not in read]
    if unscored := sorted({*first, *last} - known.keys()):
        known |= {candidate.position: candidate for candidate in _hybrid_scores(query, index, lexical, unscored)}
    return [known[position] for position in dict.fromkeys([*first, *last])]


def shortlisted(query: Query, index: Index, size: int) -> list[int]:
    """The sentences worth embedding: BM25's best and, if none of those is close, those with words of like meaning."""
    if query.language != index.language:
        return list(range(len(index.sentences)))
    chosen = _distinct(_lexical(query, index)[1], index, size)
    if len(chosen) == len(index.sentences):
        return chosen
    chosen += [i for part in query.parts for i in _distinct(index.bm25(part).sum(0), index, ANCHORS)]
    if query.cosines(index, chosen)[0].max() < CLOSE:
        chosen += _distinct(index.alike(query.claim, query.embedder(index)), index, size)
    return list(dict.fromkeys(chosen))


def _hybrid_scores(query: Query, index: Index, lexical: np.ndarray, positions: list[int]) -> list[Candidate]:
    rows = zip(positions, query.cosines(index, positions)[0].tolist(), lexical[positions].tolist(), strict=True)
    return [Candidate(i, {"score": (1 - BM25_SHARE) * c + BM25_SHARE * b, "cosine": c, "bm25": b}) for i, c, b in rows]


def _surroundings(anchors: list[int], index: Index) -> Sequence[int]:
    """What takes a sentence back need share nothing with it, so the next is read too, and all of a short source."""
    count = len(index.sentences)
    if anchors and count < MOST_SENTENCES and sum(map(len, index.sentences)) <= SHORT_SOURCE:
        return range(count)
    return [anchor + 1 for anchor in anchors if anchor + 1 < count]


def _covering(by_word: np.ndarray, chosen: list[int]) -> list[int]:
    """A long claim's date or place is often in a line that is like it in nothing else."""
    added: list[int] = []
    while len(added) < MOST_COVERING and (missing := ~by_word[:, chosen + added].any(1)).any():
        added.append(int(by_word[missing].sum(0).argmax()))
    return added


def _distinct(scores: np.ndarray, index: Index, size: int) -> list[int]:
    """The best distinct sentences, so that boilerplate repeated on every page cannot crowd out the rest."""
    chosen: dict[str, int] = {}
    for position in np.argsort(-scores, kind="stable").tolist():
        chosen.setdefault(index.sentences[position], position)
        if len(chosen) == size:
            break
    return list(chosen.values())


def _fill_budget(ranked: list[Candidate], index: Index, budget: int) -> list[Candidate]:
    chosen: list[Candidate] = []
    left = budget
    for candidate in ranked[: min(MOST_SENTENCES * budget // BUDGET, MAX_K)]:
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


def _best_first(candidates: Iterable[Candidate]) -> list[Candidate]:
    return sorted(candidates, key=lambda candidate: (-candidate.scores["score"], candidate.position))
