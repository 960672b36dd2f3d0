"""Checks are short, so their vectors are made once and kept. Documents have none."""

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING

from factcheck.errors import InputError
from factcheck.languages.models import model_names
from factcheck.options import Language

if TYPE_CHECKING:
    from factcheck.library.checks import Check

KEPT_AS = "<f2"


def embedder_name(language: Language = Language.EN) -> str:
    names = model_names(language)
    return os.environ.get(names.embedder_setting, names.embedder)


def language_of(text: str) -> Language:
    from factcheck.languages.detection import detect

    try:
        return detect(text)
    except InputError:  # a third language can still be found by its names and figures
        return Language.EN


def stored_vectors(checks: Sequence["Check"]) -> tuple[str, list[bytes]]:
    """The embedder of the language that most of them are in, and its vectors."""
    from factcheck.retrieval.embedder import embedder  # adding documents alone does not wait for torch

    texts = [check.text for check in checks]
    language = language_of("\n".join(texts))
    return embedder_name(language), [vector.astype(KEPT_AS).tobytes() for vector in embedder(language).embed(texts)]
