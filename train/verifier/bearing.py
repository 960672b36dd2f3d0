"""Fit the weights that say whether a source is about a claim, and write them into the language's profile."""

import random
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression
from tqdm import tqdm

from factcheck import languages
from factcheck.options import Language
from factcheck.pipeline.shelf import indexed
from factcheck.retrieval.bearing import features
from factcheck.retrieval.retrievers import retrieve
from factcheck.text.content import Content
from train import command
from train.verifier import grounding, lookalikes, sets
from train.verifier.rows import query_of
from train.verifier.sets import Example, R, S

ABOUT_WEIGHT = 2.0  # shutting out real evidence costs more than letting the reader see a lookalike


def english(data: Path, rng: random.Random) -> tuple[list[Example], list[Example]]:
    """Claims with the sources that decide them, and with lookalikes."""
    pools = [
        sets.split(sets.fm2(data, "dev"))[0],
        sets.split(sets.scifact(data, "train"))[0],
        sets.healthver(data, "train"),
        list(map(sets.as_typed, sets.vitaminc(data, "train"))),
        grounding.ragtruth(data),
        grounding.infotabs(data, "train"),
        sets.split(sets.written("en", Language.EN))[0],
    ]
    about = [e for pool in pools for e in rng.sample([e for e in pool if e.labels in (S, R)], 60)]
    claims = rng.sample(lookalikes.debate_claims(data, "train"), 250) + rng.sample(lookalikes.rumours(data), 120)
    return about, lookalikes.news(data).against(claims, 1)


def spanish(data: Path, rng: random.Random) -> tuple[list[Example], list[Example]]:
    pools = [sets.split(sets.inferes(data, "train"), 0.08)[0], sets.split(sets.written("es", Language.ES))[0]]
    about = [e for pool in pools for e in rng.sample([e for e in pool if e.labels in (S, R)], 120)]
    claims, shelf = lookalikes.spanish(data, "train")
    return about, shelf.against(rng.sample(claims, 160), 1)


def measured(example: Example) -> list[float] | None:
    query, index = query_of(example), indexed(Content(example.texts[0]), example.language, None).index
    found = retrieve(query, index, k=5)
    return features(query, index, [candidate.position for candidate in found]) if found else None


def fitted(rows: np.ndarray, about: np.ndarray) -> list[float]:
    model = LogisticRegression(C=30, class_weight={True: ABOUT_WEIGHT, False: 1}, max_iter=1000).fit(rows, about)
    scores = model.decision_function(rows)
    print(
        f"These pass: {(scores[about] > 0).mean():.1%} of evidence and {(scores[~about] > 0).mean():.1%} of lookalikes"
    )
    return np.append(model.coef_[0], model.intercept_).round(2).tolist()


def main(argv: list[str] | None = None) -> None:
    parser = command.parser(__doc__)
    parser.add_argument("--language", type=Language, choices=Language, default=Language.EN, help="whose profile")
    options = parser.parse_args(argv)
    if not options.data:
        parser.error("give --data")
    read = {Language.EN: english, Language.ES: spanish}[options.language]
    about, others = read(options.data, random.Random(options.seed))
    pairs = [
        (row, i < len(about))
        for i, example in enumerate(tqdm(about + others, disable=None))
        if (row := measured(example))
    ]
    rows, labels = map(np.array, zip(*pairs, strict=True))
    (languages.folder(options.language) / "bearing.toml").write_text(
        f"# From `python -m train.verifier.bearing --data DIR --language {options.language}`.\n"
        f"same_language = {fitted(rows, labels)}\nacross_languages = {fitted(rows[:, :1], labels)}\n",
        encoding="utf-8",
    )


if __name__ == "__main__":
    command.run(main)
