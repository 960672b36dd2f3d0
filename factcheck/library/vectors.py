"""Checks are short, so their vectors are made once and kept. Documents have none."""

import os
import sqlite3
from collections.abc import Sequence

from tqdm import tqdm

from factcheck.errors import InputError
from factcheck.languages.models import model_names
from factcheck.options import Language

KEPT_AS = "<f2"
_AT_ONCE = 256


def embedder_name(language: Language = Language.EN) -> str:
    names = model_names(language)
    return os.environ.get(names.embedder_setting, names.embedder)


def language_of(text: str) -> Language:
    from factcheck.languages.detection import detect

    try:
        return detect(text)
    except InputError:  # a third language can still be found by its names and figures
        return Language.EN


def stored_vectors(db: sqlite3.Connection, file: str, texts: Sequence[str]) -> tuple[str, list[bytes]]:
    """The embedder of the texts' language, and its vectors. A feed that has grown costs only its new checks."""
    from factcheck.retrieval.embedder import embedder  # adding documents alone does not wait for torch

    name = embedder_name(language := language_of("\n".join(texts)))
    earlier = "SELECT text, vector FROM checks JOIN files ON files.id = file WHERE name = ? AND embedder = ?"
    known = dict(db.execute(earlier, (file, name)).fetchall())
    new = [text for text in dict.fromkeys(texts) if text not in known]
    with tqdm(total=len(new), unit="check", delay=2, leave=False, disable=None) as bar:
        for some in (new[start : start + _AT_ONCE] for start in range(0, len(new), _AT_ONCE)):
            known.update(zip(some, map(bytes, embedder(language).embed(some).astype(KEPT_AS)), strict=True))
            bar.update(len(some))
    return name, [known[text] for text in texts]
