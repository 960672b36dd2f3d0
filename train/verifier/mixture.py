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
    more = sets.wice(data, "oracle_chunks/dev")[1::3] + sets.wice(data, "non_supported_tokens/train")
    more = retrieved([example for example in more if example.group not in tuning_pages])
    health = sets.healthver(data, "train")
    health = rng.sample([e for e in health if e.labels != N], 350) + rng.sample(
        [e for e in health if e.labels == N], 200
    )
    missed = variations.near_misses(rng.sample(scifact, 150), sets.scifact_abstracts(data), rng)
    debates = table(data / "worthiness/ct23_en/CT23_1B_checkworthy_english_train.tsv")
    return [
        *tokenized[:7000],
        *pairs[7000:25_000],
        *variations.bury(pairs[25_000:26_500], pairs, rng),
        *variations.steer(pairs[26_500:28_700], pairs, rng),
        *variations.join(pairs, 1500, rng),
        *variations.reword_numbers(pairs, 1000, rng),
        *variations.rumours(pairs, 250, rng),
        *variations.unrelated(pairs + fm2 * 10 + scifact * 5, 500, rng),
        *variations.asides([row["Text"] for row in rng.sample(debates, 700)], pairs, rng),
        *variations.twins(rng.sample(sets.wikifactcheck_twins(data), 800), rng),
        *generated(3500, EN, EN, rng),
        *generated(700, EN, EN, rng, "spelled"),
        *generated(250, EN, EN, rng, "rounded"),
        *rng.sample(sets.sufficient_facts(data), 1800),
        *map(sets.as_typed, sets.fever_symmetric(data, "dev")),
        *shuffled(fm2 + rng.sample(fm2, len(fm2) // 2), rng),
        *scifact + rng.sample(scifact, len(scifact) // 2),
        *wice + more,
        *[example for example in wice + more if example.labels == S],
        *retrieved(health + missed + rng.sample(sets.contractnli(data), 120)),
    ]


def spanish(data: Path, rng: random.Random) -> list[Example]:
    """English rows supply the long bags that no Spanish set has."""
    inferes = sets.split(sets.inferes(data, "train"), 0.08)[0]
    copies = [replace(e, claim=e.sentences[0], labels=S) for e in inferes if len(e.sentences[0]) < 170]
    pairs = [sets.as_typed(example) for example in _vitaminc(data, rng)]
    return [
        *inferes,
        *variations.bury(rng.sample(inferes, 1000), inferes, rng),
        *variations.steer(rng.sample(inferes, 1500), inferes, rng),
        *variations.join(inferes, 400, rng),
        *variations.reword_numbers(inferes + copies, 500, rng),
        *variations.rumours(inferes, 250, rng),
        *variations.unrelated(inferes, 300, rng),
        *generated(3000, ES, ES, rng),
        *generated(900, ES, ES, rng, "rounded"),
        *generated(900, ES, EN, rng),
        *generated(900, EN, ES, rng),
        *pairs[:1500],
        *variations.bury(pairs[1500:2000], pairs, rng),
        *retrieved(rng.sample(sets.split(sets.fm2(data, "dev"))[0], 300)),
        *retrieved(rng.sample(sets.split(sets.scifact(data, "train"))[0], 150)),
    ]


def training_rows(data: Path, language: Language, seed: int) -> list[Example]:
    rng = random.Random(seed)
    rows = (english if language is EN else spanish)(data, rng)
    return [variations.recase(example, rng) for example in rows]


def written_rows(language: Language, rng: random.Random) -> list[Example]:
    """The project's own passages, alone and beside another. The Spanish reader takes the English ones too."""
    rows = sets.split(sets.written(language))[0]
    padded = []
    for row in rows:
        other = rng.choice([other.sentences for other in rows if other.group != row.group])
        padded.append(replace(row, sentences=rng.choice([row.sentences + other, other + row.sentences])))
    return rows * 2 + padded + (sets.split(sets.written(EN))[0] if language is ES else [])


def tuning_sets(data: Path, language: Language) -> dict[str, list[Example]]:
    """Rows that are neither trained on nor report-only."""
    if language is ES:
        return {
            "inferes": sets.split(sets.inferes(data, "train"), 0.08)[1],
            "written_es": sets.split(sets.written(ES))[1],
        }
    return {
        "fm2": sets.split(sets.fm2(data, "dev"))[1],
        "wice": sets.split(sets.wice(data, "claim/dev"), 0.35)[1],
        "scifact": sets.split(sets.scifact(data, "train"))[1],
        "vitaminc": random.Random(0).sample(sets.vitaminc(data, "dev"), 500),
        "written_en": sets.split(sets.written(EN))[1],
    }
