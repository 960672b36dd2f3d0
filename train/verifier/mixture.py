"""What each shipped reader trains on, what it is tuned on, and what is kept out to choose between readers."""

import random
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from factcheck.options import Language
from train.verifier import generated_tables, grounding, lookalikes, sets, variations
from train.verifier.framed import Framer
from train.verifier.generated import Generator
from train.verifier.sets import Example, S

EN, ES = Language.EN, Language.ES
MOST_FROM_A_PAGE = 40  # a few pandemic pages would be a fifth of VitaminC
SHORT_CLAIM = 90  # characters. A longer one makes a clumsy rumour.


class Part(NamedTuple):
    """One kind of row in a mixture."""

    share: float
    examples: list[Example]
    k: int | None = None  # fewer sentences than the budget holds, where they teach as much for less
    mined: bool = False  # keep mostly the rows that the starting reader gets wrong


def generated(count: int, claims: Language, sources: Language, rng: random.Random) -> list[Example]:
    generator = Generator(rng, claims, sources)
    return [generator.example(rng.choice([None] * 6 + ["spelled", "rounded"])) for _ in range(count)]


def _vitaminc(data: Path, rng: random.Random) -> list[Example]:
    rows, seen = [], Counter[str]()
    for example in sets.vitaminc(data, "train"):
        seen[example.group] += 1
        if seen[example.group] <= MOST_FROM_A_PAGE or rng.random() < 0.25:
            rows.append(example)
    rng.shuffle(rows)
    return rows


def _framer(statements: list[str], language: Language, rng: random.Random) -> Framer:
    made = [e for e in generated(3000, language, language, rng) if e.labels == S and len(e.sentences) == 1]
    pairs = [(e.claim, e.sentences[0]) for e in made] + [(text, text) for text in statements]
    return Framer([pair for pair in pairs if len(pair[1]) < SHORT_CLAIM], language, rng)


def _written(name: str, language: Language) -> list[Example]:
    return sets.split(sets.written(name, language))[0]


def english(data: Path, count: int, rng: random.Random) -> dict[str, Part]:
    tokenized = _vitaminc(data, rng)
    pairs = [sets.as_typed(example) for example in tokenized]
    scifact = sets.split(sets.scifact(data, "train"))[0]
    pages, tuning = sets.split(sets.wice(data, "claim/dev"), 0.35)
    tuning_pages = {example.group for example in tuning}
    pages += [e for e in sets.wice(data, "non_supported_tokens/train") if e.group not in tuning_pages]
    rumours, written, tenth = lookalikes.rumours(data), _written("en", EN), count // 10 + 1
    framer = _framer(rng.sample(rumours, 1500) + [e.claim for e in written], EN, rng)
    claims = rng.sample(lookalikes.debate_claims(data, "train") * 2 + rumours, 3 * tenth)
    answers = grounding.ragtruth(data)
    return {
        "lookalikes": Part(8, lookalikes.news(data).against(claims, 1), k=4, mined=True),
        "near misses": Part(
            1, variations.near_misses(rng.sample(scifact, 150), sets.scifact_abstracts(data), rng), k=4
        ),
        "reported": Part(15, [framer.reported() for _ in range(2 * tenth)]),
        "attributed": Part(8, [framer.attributed() for _ in range(tenth)]),
        "silences": Part(10, sets.written("silences_en", EN)),
        "written": Part(5, written),
        "vitaminc": Part(10, tokenized[:9000] + pairs[9000:]),
        "steered": Part(1.5, variations.steer(pairs[:tenth], pairs, rng)),
        "joined": Part(3, variations.join(pairs, tenth, rng)),
        "reworded": Part(1.5, variations.reword_numbers(pairs, tenth, rng)),
        "twins": Part(3, variations.twins(rng.sample(sets.wikifactcheck_twins(data), tenth), rng)),
        "sufficient facts": Part(1, sets.sufficient_facts(data)),
        "generated": Part(6, generated(tenth, EN, EN, rng)),
        "cells": Part(3, [generated_tables.cell(rng, EN) for _ in range(tenth)]),
        "infotabs": Part(11, grounding.infotabs(data, "train"), k=4),
        "tabfact": Part(2, grounding.tabfact(data, "train"), k=3),
        "backed answers": Part(2.5, [e for e in answers if e.labels == S], k=5),
        "unbacked answers": Part(2.5, [e for e in answers if e.labels != S], k=5),
        "cg2c": Part(1, grounding.cg2c(data), k=6),
        "feverous": Part(1.5, grounding.feverous(data)),
        "fm2": Part(1.5, sets.split(sets.fm2(data, "dev"))[0]),
        "wice": Part(1.5, pages),
        "scifact": Part(1, scifact),
    }


def spanish(data: Path, count: int, rng: random.Random) -> dict[str, Part]:
    """English rows supply what no Spanish set has: long bags, tables, and most of the words that fail."""
    inferes, written, tenth = sets.split(sets.inferes(data, "train"), 0.08)[0], _written("es", ES), count // 10 + 1
    pairs = [sets.as_typed(example) for example in _vitaminc(data, rng)]
    silences = sets.written("silences_es", ES)
    framer = _framer([e.claim for e in silences], ES, rng)
    claims, shelf = lookalikes.spanish(data, "train")
    mixed = generated(tenth, ES, EN, rng) + generated(tenth, EN, ES, rng)
    return {
        "inferes": Part(20, inferes),
        "lookalikes": Part(4, shelf.against(rng.choices(claims, k=2 * tenth), 1), k=2, mined=True),
        "reported": Part(14, [framer.reported() for _ in range(2 * tenth)]),
        "attributed": Part(7, [framer.attributed() for _ in range(tenth)]),
        "silences": Part(16, silences),
        "English silences": Part(6, sets.written("silences_en", EN)),
        "written": Part(4, written),
        "steered": Part(1.5, variations.steer(rng.choices(inferes, k=tenth), inferes, rng)),
        "joined": Part(2, variations.join(inferes, tenth, rng)),
        "generated": Part(7, generated(tenth, ES, ES, rng)),
        "mixed": Part(3, mixed),
        "cells": Part(3, [generated_tables.cell(rng, ES) for _ in range(tenth)]),
        "vitaminc": Part(5, pairs),
        "twins": Part(2, variations.twins(rng.sample(sets.wikifactcheck_twins(data), tenth), rng)),
        "infotabs": Part(3, grounding.infotabs(data, "train"), k=4),
        "fm2": Part(1, sets.split(sets.fm2(data, "dev"))[0]),
    }


def parts(data: Path, language: Language, count: int, rng: random.Random) -> dict[str, Part]:
    """The parts of a mixture of about `count` rows."""
    return {EN: english, ES: spanish}[language](data, count, rng)


def tuning_sets(data: Path, language: Language) -> dict[str, list[Example]]:
    """Rows that are not trained on, from sets that are."""
    if language is ES:
        claims, shelf = lookalikes.spanish(data, "dev")
        return {
            "inferes": sets.split(sets.inferes(data, "train"), 0.08)[1],
            "written_es": sets.split(sets.written("es", ES))[1],
            "lookalikes_es": shelf.against(claims[:200]),
        }
    return {
        "fm2": sets.split(sets.fm2(data, "dev"))[1],
        "wice": sets.split(sets.wice(data, "claim/dev"), 0.35)[1],
        "scifact": sets.split(sets.scifact(data, "train"))[1],
        "vitaminc": random.Random(0).sample(sets.vitaminc(data, "dev"), 500),
        "infotabs": grounding.infotabs(data, "dev"),
        "written_en": sets.split(sets.written("en", EN))[1],
        "lookalikes": lookalikes.news(data).against(lookalikes.debate_claims(data, "dev")[:200]),
    }


def kept_out_sets(data: Path, language: Language) -> dict[str, list[Example]]:
    """Sets from other fields, of which no row trains or calibrates. They show whether a gain carries over."""
    if language is ES:
        return {"kept_out_es": sets.written("kept_out_es", ES)}
    return {
        "check_covid": sets.check_covid(data, "dev"),
        "summedits": grounding.summedits(data),
        "lfqa": grounding.lfqa(data),
    }
