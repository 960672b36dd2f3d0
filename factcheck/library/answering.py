"""Verdicts with a library: its documents join a claim's own sources, and its earlier checks stand apart."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from factcheck.errors import InputError
from factcheck.library.checks import labels
from factcheck.library.library import Library
from factcheck.library.parts import PART_CHARS
from factcheck.pipeline import bags
from factcheck.pipeline.inputs import Question
from factcheck.pipeline.judging import F
from factcheck.pipeline.shelf import Indexed, shelve
from factcheck.results import EarlierCheck
from factcheck.retrieval.index import words
from factcheck.sources.source import Source

SEARCHED, MOST_ADDED = 8, 4
TITLE_WORDS = 5  # a shorter title may only name the subject
LEAST_BEARING = 0.0  # even odds. Nobody chose these sources, and among thousands some always look alike.


def answer_with(
    library: Library,
    answer: Callable[[Sequence[F], Sequence[Question]], list[F]],
    results: Sequence[F],
    questions: Sequence[Question],
) -> list[F]:
    """`answer`, with the library for each question that wants it."""
    found = [_consult(library, asked) if asked.options.library else ([], ()) for asked in questions]
    wider = [_widened(asked, found[i][0]) for i, asked in enumerate(questions)]
    return [_cited(result, *found[i]) for i, result in enumerate(answer(results, wider))]


def _widened(asked: Question, added: Sequence[Source]) -> Question:
    return replace(asked, sources=[*asked.sources, *added])


def _cited(result: F, added: Sequence[Source], checks: tuple[EarlierCheck, ...]) -> F:
    texts = [None] * (len(result.sources) - len(added)) + list(added)
    sources = tuple(replace(source, from_library=texts[i]) for i, source in enumerate(result.sources))
    return replace(result, sources=sources, earlier_checks=checks)


def _consult(library: Library, asked: Question) -> tuple[list[Source], tuple[EarlierCheck, ...]]:
    query, options = bags.ask(asked.claim, asked.around), asked.options
    (checks,) = library.checked_before([query.claim], query.language)
    shelf: dict[Source, Indexed] = {}
    for source in library.search(f"{query.claim} {query.context}", SEARCHED, language=query.language):
        is_given = any(source.text in given.text for given in asked.sources)
        if not (is_given or _is_copy(source, asked.within) or any(_repeats(source, check) for check in checks)):
            try:
                (shelf[source],) = shelve([source], query.language, trusted=False)
            except InputError:  # it is in a third language
                continue
    near = bags.find(query, list(shelf.values()), options.retriever, options.k)
    sources = [list(shelf)[one.source] for one in near[:MOST_ADDED] if one.bearing >= LEAST_BEARING]
    # A claim with no source has no verdict, but here the library was searched, and had nothing.
    return sources or ([] if asked.sources else [Source("", name=library.name)]), checks


def _is_copy(source: Source, text: str) -> bool:
    """Whether it is the text that is being scanned or reviewed, or an earlier draft. That is no evidence for itself."""
    shared = sum(len(line) for line in re.split(r"\n|(?<=[.!?]) ", source.text) if line in text) if text else 0
    return 2 * shared > max(len(source.text), min(len(text), PART_CHARS // 2))


def _repeats(source: Source, check: EarlierCheck) -> bool:
    """Whether it is this check's own article, or has the very words that the check did not uphold."""
    if re.fullmatch(rf"(?:{labels().upheld})\W*", check.rating or "", re.IGNORECASE):
        return False
    text = f" {' '.join(words(source.text))} "
    title = words(check.title or "")
    wordings = [words(check.claim), *([title] if len(title) >= TITLE_WORDS else [])]
    return bool(source.url and source.url == check.url) or any(f" {' '.join(one)} " in text for one in wordings)
