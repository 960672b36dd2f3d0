"""How far people agree, on the answers that they gave before anything could sway them."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import combinations

from factcheck.annotation.answers import QUESTIONS, Item, Question, person
from factcheck.annotation.units import Units, units

MAX_ALPHA_UNITS = 100_000  # the library takes them one by one, and long sources have millions of sentences


@dataclass(frozen=True)
class Score:
    value: float | None  # None when there is nothing to compare, or only one label
    items: int


@dataclass(frozen=True)
class Agreement:
    kappas: dict[tuple[str, str], dict[Question, Score]]
    alphas: dict[Question, Score] | None  # for three people or more


@dataclass
class _Tally:
    units: Units = field(default_factory=Counter)
    items: int = 0

    def add(self, found: Units) -> None:
        self.units.update(found)
        self.items += 1

    @property
    def varied(self) -> bool:
        return len({label for labels in self.units for label in labels}) > 1


def agreement(items: Sequence[Item]) -> Agreement:
    """Each item has at most one answer from each person."""
    pairs: dict[tuple[str, str], dict[Question, _Tally]] = defaultdict(lambda: {q: _Tally() for q in QUESTIONS})
    everyone = {question: _Tally() for question in QUESTIONS}
    for item in items:
        said = {answer.annotator: answer.unswayed for answer in item.answers}
        sentences = max((answer.sentence_count or 0 for answer in item.answers), default=0)
        for question in QUESTIONS:
            names = sorted((name for name in said if said[name].gives(question)), key=person)
            for first, second in combinations(names, 2):
                pairs[first, second][question].add(units(question, item.claim, [said[first], said[second]], sentences))
            if len(names) > 1:
                everyone[question].add(units(question, item.claim, [said[name] for name in names], sentences))
    kappas = {
        pair: {question: Score(_kappa(tally), tally.items) for question, tally in pairs[pair].items()}
        for pair in sorted(pairs, key=lambda names: [*map(person, names)])
    }
    if len({name for pair in pairs for name in pair}) < 3:
        return Agreement(kappas, None)
    return Agreement(kappas, {question: Score(_alpha(tally), tally.items) for question, tally in everyone.items()})


# The libraries take seconds to import, which the server's start should not wait for.


def _kappa(tally: _Tally) -> float | None:
    from sklearn.metrics import cohen_kappa_score

    if not tally.varied:
        return None
    first, second = ([str(labels[i]) for labels in tally.units] for i in (0, 1))
    return float(cohen_kappa_score(first, second, sample_weight=list(tally.units.values())))


def _alpha(tally: _Tally) -> float | None:
    from nltk.metrics.agreement import AnnotationTask

    if not tally.varied or tally.units.total() > MAX_ALPHA_UNITS:
        return None
    each = enumerate(tally.units.elements())
    return AnnotationTask([(who, unit, label) for unit, labels in each for who, label in enumerate(labels)]).alpha()
