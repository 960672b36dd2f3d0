"""Rank a scan's claims, with the repeats of one claim as one. Repeats share a verdict, so in doubt they stay apart."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from itertools import combinations

from factcheck.options import Genre, Language, Reader
from factcheck.pipeline.models import Models
from factcheck.results import ScannedSentence
from factcheck.text.document import Document
from factcheck.text.wording import Wording, wording
from factcheck.verification.reader import Bag

NEARBY = 3  # sentences within which "he" or "it" is taken to mean the same

# Other words for one claim are looked for among the best claims, as each pair costs two passes of the reader.
BEST_CLAIMS, LEAST_SCORE, MOST_PAIRS = 300, 0.3, 16
SHARED_STEMS = 0.5
SURE = 0.9


def ranks(models: Models, document: Document, sentences: Sequence[ScannedSentence]) -> tuple[int, ...]:
    """Each sentence's rank, from 1, by the best score of those that make its claim."""
    wordings = [wording(sentence.text, document.language) for sentence in sentences]
    settings = _settings(document, wordings)
    first: dict[Hashable, int] = {}
    best_first = sorted(range(len(sentences)), key=lambda index: -sentences[index].worthiness.score)
    leader = {index: first.setdefault((wordings[index].words, settings[index]), index) for index in best_first}

    alike = defaultdict(list)
    for index in list(first.values())[:BEST_CLAIMS]:
        if sentences[index].worthiness.score >= LEAST_SCORE and document.sentences[index].kind != "row":
            alike[wordings[index].exact, settings[index]].append(index)
    overlaps = {(a, b): _overlap(wordings[a], wordings[b]) for same in alike.values() for a, b in combinations(same, 2)}
    pairs = sorted((pair for pair in overlaps if overlaps[pair] >= SHARED_STEMS), key=lambda pair: -overlaps[pair])
    joined: dict[int, int] = {}
    for better, other in _meaning_the_same(models, document.language, sentences, pairs[:MOST_PAIRS]):
        if better not in joined and other not in joined.values():  # no chains: each repeat was read with its leader
            joined.setdefault(other, better)

    order = {index: rank for rank, index in enumerate((i for i in first.values() if i not in joined), 1)}
    return tuple(order[joined.get(leader[index], leader[index])] for index in range(len(sentences)))


def _settings(document: Document, wordings: Sequence[Wording]) -> list[Hashable]:
    """What a sentence's meaning depends on besides its words: its speaker, its heading, or the text before it."""
    settings: list[Hashable] = []
    for index, (sentence, own) in enumerate(zip(document.sentences, wordings, strict=True)):
        setting: Hashable = (sentence.speaker if own.personal else None, sentence.heading, sentence.written)
        if own.pointing and document.genre is not Genre.TWEETS:
            near = range(max(index - NEARBY, 0), index)
            again = (
                i for i in near if wordings[i].words == own.words and document.sentences[i].speaker == sentence.speaker
            )
            before = wordings[index - 1].words if index else None
            setting = next((settings[i] for i in again if sentence.speaker), (setting, sentence.speaker, before))
        settings.append(setting)
    return settings


def _overlap(one: Wording, other: Wording) -> float:
    return len(one.stems & other.stems) / max(len(one.stems | other.stems), 1)


def _meaning_the_same(
    models: Models, language: Language, sentences: Sequence[ScannedSentence], pairs: Sequence[tuple[int, int]]
) -> list[tuple[int, int]]:
    """The pairs in which each sentence supports the other."""
    for turn in (1, -1):
        if pairs:
            bags = [Bag(sentences[a].text, (sentences[b].text,)) for a, b in (pair[::turn] for pair in pairs)]
            readings = models.reader(Reader.QUICK, language)[0].read(bags)
            pairs = [pair for pair, reading in zip(pairs, readings, strict=True) if reading.probabilities[0] >= SURE]
    return list(pairs)
