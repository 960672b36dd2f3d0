"""New rows made from real ones, so that training looks like what users paste."""

import random
import re
from collections import defaultdict
from dataclasses import replace

from factcheck.options import Language
from factcheck.retrieval.index import Index
from factcheck.sources.source import Source
from factcheck.text.sentences import split
from train.verifier.generated import sentence
from train.verifier.numbers import PHRASES, Numbers
from train.verifier.sets import Example, N, R, S, changed, word_set

_HEDGED = re.compile(
    r"\b(than|over|under|least|most|about|around|nearly|almost|approximately|between|before|after|since|not|no"
    r"|más|menos|unos|unas|casi|entre|hasta|desde|antes|después|alrededor|cerca)\b",
    re.IGNORECASE,
)
_YEAR = re.compile(r"\b[Iie]n (1[4-9]\d\d|20[01]\d)\b(?![-–/])")
_FIGURE = re.compile(
    r"(?<=[a-z] )(\d{2,3}(?:,\d{3})*|\d,\d{3}|\d{1,2}\.\d(?=%))(%?)(?= (?!million|billion|mil)[a-z]{2})"
)


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w{4,}", text.lower()))


def bury(examples: list[Example], pool: list[Example], rng: random.Random) -> list[Example]:
    """Put each pair's sentence among others, from its own page where that has some that say nothing of the claim."""
    pages = defaultdict(list)
    for example in pool:
        pages[example.group].append(example.sentences[0])
    buried = []
    for example in examples:
        claim, evidence, page = _words(example.claim), _words(example.sentences[0]), pages[example.group]
        topic = claim - _words(example.group)
        near = rng.sample(page, min(len(page), 12)) + [other.sentences[0] for other in rng.sample(pool, 4)]
        safe = [s for s in dict.fromkeys(near) if not _words(s) & topic and len(_words(s) & evidence) < 4]
        sentences = [*example.sentences, *safe[: rng.choice([1, 2, 2, 3, 4])]]
        rng.shuffle(sentences)
        buried.append(replace(example, sentences=tuple(sentences)))
    return buried


def steer(examples: list[Example], pool: list[Example], rng: random.Random) -> list[Example]:
    """Buried pairs with given weights. With the evidence shut out, the verdict must be "not enough evidence".

    The lower layers have seen every sentence. Without these rows the top ones could answer from that, whatever the
    weights. They teach the reader to obey its attention, and do not train the attention itself.
    """
    rows = []
    for pair, bag in zip(examples, bury(examples, pool, rng), strict=True):
        if pair.labels != N and len(bag.sentences) > 1:
            hidden = rng.random() < 0.6
            weight = 10 ** rng.uniform(-3, -1.5) if hidden else rng.uniform(0.2, 1)
            weights = tuple(weight if s in pair.sentences else rng.uniform(0.1, 1) for s in bag.sentences)
            rows.append(replace(bag, attention=weights, labels=N if hidden else pair.labels, failing=frozenset()))
    return rows


def near_misses(examples: list[Example], documents: list[tuple[str, ...]], rng: random.Random) -> list[Example]:
    """Each claim against a document that is close to its subject, and shares no sentence with its own source."""
    index = Index([" ".join(document) for document in documents], Language.EN)
    rows = []
    for example in examples:
        closest = (documents[i] for i in (-index.bm25(example.claim).sum(0)).argsort()[:8])
        others = [document for document in closest if set(document).isdisjoint(example.sentences)]
        if others[2:]:  # the very closest might settle the claim too
            rows.append(Example(example.claim, rng.choice(others[2:]), N))
    return rows


def join(pool: list[Example], count: int, rng: random.Random) -> list[Example]:
    """Two claims as one. It is supported only if both halves are, and half of the evidence may be missing."""
    pages = defaultdict(list)
    for example in pool:
        if example.labels != N:
            pages[example.group].append(example)
    supported = [example for example in pool if example.labels == S]
    joined: list[Example] = []
    while len(joined) < count:
        first = rng.choice(supported)
        second = rng.choice(pages[first.group] if rng.random() < 0.8 else supported)
        if len(_words(first.sentences[0]) & _words(second.sentences[0])) > 3:  # two revisions of one sentence
            continue
        halves = rng.sample([first.claim.rstrip(". "), second.claim.rstrip(". ")], 2)
        glue = rng.choice([f", {PHRASES[first.language]['and']} ", "; ", ". "])
        if rng.random() < 0.35:
            sentences, labels, failing = first.sentences, N, word_set(second.claim) - word_set(first.claim)
        else:
            sentences, labels = tuple(rng.sample(first.sentences + second.sentences, 2)), second.labels
            failing = second.failing if labels == R else frozenset()
        joined.append(
            replace(first, claim=glue.join(halves) + ".", sentences=sentences, labels=labels, failing=failing)
        )
    return joined


def unrelated(pool: list[Example], count: int, rng: random.Random) -> list[Example]:
    """A claim, true or not, against a source about something else."""
    rows: list[Example] = []
    while len(rows) < count:
        example, other = rng.sample(pool, 2)
        sentences = other.sentences[:3]
        if example.group != other.group and len(_words(example.claim) & _words(" ".join(sentences))) < 2:
            rows.append(replace(example, sentences=sentences, labels=N, marked=frozenset(), failing=frozenset()))
    return rows


def asides(remarks: list[str], pool: list[Example], rng: random.Random) -> list[Example]:
    """Remarks from a debate, as a scan hands them over, against a sentence that shares one word by chance."""
    by_word = defaultdict(list)
    for example in pool:
        for word in _words(example.sentences[0]):
            by_word[word].append(example.sentences[0])
    rows = []
    for remark in remarks:
        if shared := sorted(word for word in _words(remark) if len(by_word[word]) > 20):
            said = rng.choice(by_word[rng.choice(shared)])
            if len(_words(said) & _words(remark)) <= 2:
                rows.append(Example(remark, (said,), N))
    return rows


def reword_numbers(pool: list[Example], count: int, rng: random.Random) -> list[Example]:
    """Turn an exact figure or year in a supported claim into a range, a bound, a rounding or a century."""
    usable = []
    for example in pool:
        found = _YEAR.search(example.claim) or _FIGURE.search(example.claim)
        named = found and re.search(r"[A-Z]\w* $", example.claim[: found.start()]) and found.re is _FIGURE
        if found and not named and example.labels == S and not _HEDGED.search(example.claim):
            before, stated, _ = " ".join(example.sentences).partition(found[1])
            if stated and not _HEDGED.search(before[-22:]) and (found.re is _YEAR or float(found[1][:2].strip(",."))):
                usable.append((example, found))
    rows = []
    for example, found in rng.choices(usable, k=count):
        numbers, true = Numbers(rng, example.language), rng.random() < 0.5
        value = float(found[1].replace(",", ""))
        if found.re is _YEAR:
            wording = numbers.describe_year(int(value), true)
        else:
            wording = numbers.describe(value, "percent" if found[2] else "count", true)
        claim = sentence(example.claim[: found.start()] + wording + example.claim[found.end() :])
        failing = frozenset() if true else word_set(wording)
        rows.append(replace(example, claim=claim, labels=S if true else R, failing=failing))
    return rows


def twins(rows: list[tuple[str, str, str]], rng: random.Random) -> list[Example]:
    """Either twin may be the claim or the source, so a "not" in the claim says nothing of the label."""
    examples = []
    for true, false, context in rows:
        before = tuple(found.text for found in split(Source(context), Language.EN))[-rng.choice([1, 2]) :]
        claim, opposite = rng.sample([true, false], 2)
        said, labels = rng.choice([((opposite,), R), ((opposite,), R), ((claim,), S), ((), N)])
        if before or said:
            examples.append(
                Example(claim, before + said, labels, failing=changed(claim, opposite if labels == R else claim))
            )
    return examples


def recase(example: Example, rng: random.Random) -> Example:
    """Now and then, text in capitals or with none."""
    draw = rng.random()
    claim = example.claim.upper() if draw < 0.015 else example.claim.lower().rstrip(".") if draw < 0.05 else None
    sentences = tuple(map(str.lower, example.sentences)) if rng.random() < 0.02 else example.sentences
    return replace(example, claim=claim or example.claim, sentences=sentences)
