"""Earlier checks on CheckThat! 2020: tweets, and the Snopes checks that they repeat."""

import csv
from collections import defaultdict
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from factcheck.library import matching, store
from factcheck.library.library import Library
from factcheck.options import Language
from factcheck.retrieval.embedder import embedder
from train.files import table

SHOWN = 5
FALSE_SHARE = 0.07  # of tweets whose own check is missing, that may be shown another

Tweet = tuple[str, set[str]]  # its text, and the ids of its checks
Found = tuple[np.ndarray, np.ndarray]  # each candidate's features, and whether it is right


def snopes(data: Path, scratch: Path) -> Library:
    """A check's id stands in its `url`."""
    path = scratch / "snopes.csv"
    library = Library.open(scratch / "snopes", create=True)
    with path.open("w", encoding="utf-8", newline="") as file:
        rows = table(data / "library/ct20_snopes/verified_claims.docs.tsv")
        csv.writer(file).writerows([("url", "claim", "title"), *(row.values() for row in rows)])
    library.add(checks=path)
    return library


def tweets(data: Path, part: str) -> list[Tweet]:
    folder, right = data / "library/ct20_snopes" / part, defaultdict(set)
    for line in (folder / "tweet-vclaim-pairs.qrels").read_text("utf-8").splitlines():
        tweet, _, check, _ = line.split()
        right[tweet].add(check)
    return [(row["tweet_content"], right[row[""]]) for row in table(folder / "tweets.queries.tsv") if row[""] in right]


def candidates(library: Library, asked: list[Tweet]) -> list[Found]:
    texts, found = [matching.plain(text) for text, _ in asked], []
    with store.connected(library.folder) as db:
        for text, vector, (_, right) in zip(texts, embedder(Language.EN).embed(texts), asked, strict=True):
            checks, rows = matching.candidates(db, text, vector, Language.EN)
            found.append((rows, np.array([check.url in right for check in checks])))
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
    ranks, shown, mistaken = [], [], []
    for text, right in asked:
        found = library.earlier_checks(text, SHOWN + len(right), language=Language.EN)
        ranks.append(next((1 / rank for rank, check in enumerate(found[:SHOWN], 1) if check.url in right), 0))
        shown.append(any(check.same and check.url in right for check in found[:SHOWN]))
        mistaken.append(any(check.same for check in [check for check in found if check.url not in right][:SHOWN]))
    return {
        "tweets": len(asked),
        "mrr_at_5": float(np.mean(ranks)),
        "shown_their_check": float(np.mean(shown)),
        "shown_another_without_it": float(np.mean(mistaken)),
    }
