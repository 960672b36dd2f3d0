"""What each shipped reader trains on, and what it is tuned on."""

import random
from collections import Counter
from dataclasses import replace
from pathlib import Path

from tqdm import tqdm

from factcheck.options import Language, Retriever
from factcheck.retrieval.index import Index
from factcheck.retrieval.retrievers import BUDGET, Query, retrieve
from train.files import table
from train.verifier import sets, variations
from train.verifier.generated import Generator
from train.verifier.sets import Example, N, S

EN, ES = Language.EN, Language.ES
MOST_FROM_A_PAGE = 40  # a few pandemic pages would be a fifth of VitaminC


def bag_of(example: Example, retriever: Retriever = Retriever.HYBRID, k: int | None = None) -> Example:
    """The row with only the sentences that the product would read."""
    found = retrieve(Query(example.claim, example.language), Index(example.sentences, example.language), retriever, k)
    return replace(example, sentences=tuple(example.sentences[candidate.position] for candidate in found))


def retrieved(examples: list[Example]) -> list[Example]:
    """Bags to train on. A source that already fits the budget stays whole."""
    progress = tqdm(examples, desc="Retrieving", disable=None)
    bags = [bag_of(example) if sum(map(len, example.sentences)) > BUDGET else example for example in progress]
    return [bag for bag in bags if bag.sentences]


def shuffled(examples: list[Example], rng: random.Random) -> list[Example]:
    return [replace(e, sentences=tuple(rng.sample(e.sentences, len(e.sentences)))) for e in examples]


def generated(
    count: int, claims: Language, sources: Language, rng: random.Random, kind: str | None = None
) -> list[Example]:
    generator = Generator(rng, claims, sources)
    return [generator.example(kind) for _ in range(count)]


def _vitaminc(data: Path, rng: random.Random) -> list[Example]:
    rows, seen = [], Counter[str]()
    for example in sets.vitaminc(data, "train"):
        seen[example.group] += 1
        if seen[example.group] <= MOST_FROM_A_PAGE or rng.random() < 0.25:
            rows.append(example)
    rng.shuffle(rows)
    return rows


def english(data: Path, rng: random.Random) -> list[Example]:
    tokenized = _vitaminc(data, rng)
    pairs = [sets.as_typed(example) for example in tokenized]
    fm2 = retrieved(sets.split(sets.fm2(data, "dev"))[0])
    scifact = retrieved(sets.split(sets.scifact(data, "train"))[0])
    pages, tuning = sets.split(sets.wice(data, "claim/dev"), 0.35)
    tuning_pages = {example.group for example in tuning}
    wice = retrieved(pages)
    more = sets.wice(data, "oracle_chunks/dev")[::3] + sets.wice(data, "non_supported_tokens/train")[::2]
    more = retrieved([example for example in more if example.group not in tuning_pages])
    health = sets.healthver(data, "train")
    health = rng.sample([e for e in health if e.labels != N], 450) + rng.sample(
        [e for e in health if e.labels == N], 150
    )
    return [
        *tokenized[:4000],
        *pairs[4000:20_000],
        *variations.bury(pairs[20_000:23_500], pairs, rng),
        *variations.join(pairs, 2200, rng),
        *variations.reword_numbers(pairs, 2200, rng),
        *variations.rumours(pairs, 500, rng),
        *variations.unrelated(pairs + fm2 * 10 + scifact * 5, 1000, rng),
        *variations.twins(rng.sample(sets.wikifactcheck_twins(data), 1500), rng),
        *generated(9000, EN, EN, rng),
        *rng.sample(sets.sufficient_facts(data), 2200),
        *map(sets.as_typed, sets.fever_symmetric(data, "dev")),
        *shuffled(fm2 * 2, rng),
        *scifact * 2,
        *wice + more,
        *[example for example in wice + more if example.labels == S] * 2,
        *retrieved(health + rng.sample(sets.contractnli(data), 300)),
    ]


def spanish(data: Path, rng: random.Random) -> list[Example]:
    """English rows supply the long bags that no Spanish set has."""
    inferes = sets.split(sets.inferes(data, "train"), 0.08)[0]
    copies = [replace(e, claim=e.sentences[0], labels=S) for e in inferes if len(e.sentences[0]) < 170]
    pairs = [sets.as_typed(example) for example in _vitaminc(data, rng)]
    return [
        *inferes,
        *rng.sample(inferes, 3500),
        *variations.bury(rng.sample(inferes, 1200), inferes, rng),
        *variations.join(inferes, 400, rng),
        *variations.reword_numbers(inferes + copies, 500, rng),
        *variations.rumours(inferes, 250, rng),
        *variations.unrelated(inferes, 300, rng),
        *generated(4000, ES, ES, rng),
        *generated(1200, ES, EN, rng),
        *generated(1200, EN, ES, rng),
        *pairs[:1500],
        *variations.bury(pairs[1500:2000], pairs, rng),
        *retrieved(rng.sample(sets.split(sets.fm2(data, "dev"))[0], 300)),
        *retrieved(rng.sample(sets.split(sets.scifact(data, "train"))[0], 150)),
    ]


def english_finish(data: Path, rng: random.Random) -> list[Example]:
    """A short last stage: long bags, supported WiCE claims, figures in words, and idle remarks."""
    pairs = [sets.as_typed(example) for example in _vitaminc(data, rng)]
    pages = sets.split(sets.wice(data, "claim/dev"), 0.35)[0]
    cited = retrieved([e for e in pages if e.labels == S] + rng.sample([e for e in pages if e.labels != S], 50))
    debates = table(data / "worthiness/ct23_en/CT23_1B_checkworthy_english_train.tsv")
    return [
        *pairs[:1400],
        *variations.join(pairs, 150, rng),
        *variations.asides([row["Text"] for row in rng.sample(debates, 450)], pairs, rng),
        *generated(500, EN, EN, rng),
        *generated(450, EN, EN, rng, "spelled"),
        *generated(200, EN, EN, rng, "rounded"),
        *shuffled(retrieved(rng.sample(sets.split(sets.fm2(data, "dev"))[0], 160)), rng),
        *retrieved(rng.sample(sets.split(sets.scifact(data, "train"))[0], 110)),
        *cited,
        *[example for example in cited if example.labels == S],
    ]


def spanish_finish(data: Path, rng: random.Random) -> list[Example]:
    """A short last stage for rounding, among rows of the other kinds so that none is forgotten."""
    inferes = sets.split(sets.inferes(data, "train"), 0.08)[0]
    return [
        *rng.sample(inferes, 900),
        *variations.bury(rng.sample(inferes, 100), inferes, rng),
        *generated(550, ES, ES, rng, "rounded"),
        *generated(350, ES, ES, rng),
        *generated(80, ES, EN, rng),
        *generated(80, EN, ES, rng),
    ]


def training_rows(data: Path, language: Language, seed: int, *, finish: bool = False) -> list[Example]:
    rng = random.Random(seed)
    stages = {EN: (english, english_finish), ES: (spanish, spanish_finish)}
    rows = stages[language][finish](data, rng)
    return [variations.recase(example, rng) for example in rows]


def tuning_sets(data: Path, language: Language) -> dict[str, list[Example]]:
    """Rows that are neither trained on nor report-only."""
    if language is ES:
        return {"inferes": sets.split(sets.inferes(data, "train"), 0.08)[1]}
    return {
        "fm2": sets.split(sets.fm2(data, "dev"))[1],
        "wice": sets.split(sets.wice(data, "claim/dev"), 0.35)[1],
        "scifact": sets.split(sets.scifact(data, "train"))[1],
        "vitaminc": random.Random(0).sample(sets.vitaminc(data, "dev"), 500),
    }
