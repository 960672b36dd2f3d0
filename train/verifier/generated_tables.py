"""Generated tables, where a figure may be right but from another row or column."""

import random

from factcheck.options import Language
from train.verifier.generated import Generator, Subject, sentence
from train.verifier.grounding import markdown
from train.verifier.numbers import PHRASES
from train.verifier.sets import Example, R, S, word_set


def cell(rng: random.Random, language: Language) -> Example:
    """A claim on one cell of a table of subjects by year."""
    generator = Generator(rng, language, language)
    entry, numbers = generator.subject().entry, generator.source
    subjects = [Subject(entry, generator.name()) for _ in range(rng.choice([2, 3]))]
    (fact,) = generator.facts(subjects[0], 1)
    scale, first = PHRASES["quantity"][fact]["scale"], rng.randint(1995, 2022)
    years = [str(first + step) for step in range(rng.choice([2, 3]))][:: rng.choice([1, -1])]
    values = [[numbers.write(numbers.draw(scale), scale) for _ in years] for _ in subjects]
    row, column = rng.randrange(len(subjects)), rng.randrange(len(years))
    claimed = rng.choice([values[row][column]] * 3 + [values[row][column - 1]] * 2 + [values[row - 1][column]])
    stated = generator.state(numbers, subjects[row], fact, claimed)
    claim = sentence(f"{numbers.say('in_year', q=years[column])}, {stated}")
    title = sentence(generator.state(numbers, Subject(entry, "", short=True), fact, "X")).rstrip(".")
    table = markdown(title, ["", *years], ([s.name, *cells] for s, cells in zip(subjects, values, strict=True)))
    if claimed == values[row][column]:
        return Example(claim, (), S, language=language, sources=(table,))
    return Example(claim, (), R, language=language, sources=(table,), failing=word_set(claimed))
