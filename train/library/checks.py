"""Earlier checks on CheckThat! 2020: tweets, and the Snopes checks that they repeat."""

import csv
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression

from factcheck.library import matching, store
from factcheck.library.library import Library
from factcheck.options import Language
from factcheck.retrieval.embedder import embedder
from factcheck.retrieval.index import words
from train.files import table

SHOWN = 5
FALSE_SHARE = 0.07  # of tweets whose own check is missing, that may be shown another

_CHECKS = "library/ct20_snopes/verified_claims.docs.tsv"

Found = tuple[np.ndarray, np.ndarray]  # each candidate's features, and whether it is right


class Tweet(NamedTuple):
    text: str
    right: set[str]  # the ids of its checks
    copies: set[str]  # those, and any with the same title or claim: the collection holds many checks twice


def snopes(data: Path, scratch: Path) -> Library:
    """A check's id stands in its `url`."""
    path = scratch / "snopes.csv"
    library = Library.open(scratch / "snopes", create=True)
    with path.open("w", encoding="utf-8", newline="") as file:
        rows = table(data / _CHECKS)
        csv.writer(file).writerows([("url", "claim", "title"), *(row.values() for row in rows)])
    library.add(checks=path)
    return library


def tweets(data: Path, part: str) -> list[Tweet]:
    folder, right = data / "library/ct20_snopes" / part, defaultdict(set)
    for line in (folder / "tweet-vclaim-pairs.qrels").read_text("utf-8").splitlines():
        tweet, _, check, _ = line.split()
        right[tweet].add(check)
    wordings = {row[""]: [tuple(words(row[key])) for key in ("vclaim", "title")] for row in table(data / _CHECKS)}
    worded = defaultdict(set)
    for check, own in wordings.items():
        for wording in own:
            worded[wording].add(check)
    texts = {row[""]: row["tweet_content"] for row in table(folder / "tweets.queries.tsv")}
    return [
        Tweet(texts[tweet], checks, {copy for check in checks for one in wordings[check] for copy in worded[one]})
        for tweet, checks in right.items()
    ]


def candidates(library: Library, asked: list[Tweet]) -> list[Found]:
    texts, found = [matching.plain(tweet.text) for tweet in asked], []
    with store.connected(library.folder) as db:
        for text, vector, tweet in zip(texts, embedder(Language.EN).embed(texts), asked, strict=True):
            checks, rows = matching.candidates(db, text, vector, Language.EN)
            found.append((rows, np.array([check.url in tweet.copies for check in checks])))
    return [(rows, right) for rows, right in found if right.any()]


def fit(found: list[Found]) -> matching.Weights:
    """Ranking learns from the gaps between a right check and each wrong one."""
    gaps = np.vstack([rows[right][0] - rows[~right] for rows, right in found])
    ranker = LogisticRegression(C=10, fit_intercept=False, max_iter=1000)
    ranking = ranker.fit(np.vstack([gaps, -gaps]), np.repeat([1, 0], len(gaps))).coef_[0]
    ranking /= np.abs(ranking).sum()

    # Sameness must not lean on what else is in the library, so it goes without the last feature.
    rights = np.vstack([rows[right] for rows, right in found])[:, :-1]
    wrongs = [rows[~right][np.argsort(-rows[~right] @ ranking)[:SHOWN], :-1] for rows, right in found]
    rows = np.vstack([rights, *wrongs])
    same = LogisticRegression(C=10, max_iter=1000).fit(rows, np.arange(len(rows)) < len(rights))
    least = np.quantile([same.decision_function(wrong).max() for wrong in wrongs], 1 - FALSE_SHARE)
    weights = np.array([*same.coef_[0], 0, *same.intercept_])
    return matching.Weights(tuple(ranking.round(3).tolist()), tuple(weights.round(2).tolist()), round(float(least), 2))


def evaluate(library: Library, asked: list[Tweet]) -> dict[str, float]:
    """To leave a tweet's checks out, it asks for that many more and drops them. Sameness depends on no other check."""
    ranks, shown, others, mistaken = [], [], list[bool](), list[bool]()
    for text, right, copies in asked:
        found = library.earlier_checks(text, SHOWN + len(copies), language=Language.EN)
        ranks.append(next((1 / rank for rank, check in enumerate(found[:SHOWN], 1) if check.url in right), 0))
        shown.append(any(check.same and check.url in right for check in found[:SHOWN]))
        for tally, left_out in ((others, right), (mistaken, copies)):
            tally.append(any(check.same for check in [one for one in found if one.url not in left_out][:SHOWN]))
    return {
        "tweets": len(asked),
        "mrr_at_5": float(np.mean(ranks)),
        "shown_their_check": float(np.mean(shown)),
        "shown_another_without_it": float(np.mean(others)),
        "shown_another_without_it_or_its_copies": float(np.mean(mistaken)),
    }
