"""One way in for every text: find its genre and language, and cut it into the units that are scored or read."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from factcheck.languages.detection import detect
from factcheck.options import Genre, Language
from factcheck.text.content import Content, Sentence
from factcheck.text.dates import dateline
from factcheck.text.genres import read_spoken
from factcheck.text.grids import Grid, find_grids
from factcheck.text.outline import outline
from factcheck.text.sentences import sentences_in, to_sentences
from factcheck.text.table import Table


@dataclass(frozen=True)
class Document:
    source: Content
    language: Language
    genre: Genre
    sentences: tuple[Sentence, ...]
    tables: tuple[Table, ...] = ()  # each of their rows is also a sentence
    title: str | None = None
    date: str | None = None  # the source's own, or that of its dateline, as YYYY-MM-DD


def read_document(
    source: Content, *, language: Language | None = None, genre: Genre | None = None, most: int | None = None
) -> Document:
    """Genre and language are detected unless given. Offsets count code points in `source.text`.

    Reading stops after `most` sentences, so that a caller can refuse a text past its limit without waiting.
    """
    if spoken := read_spoken(source, language, genre):
        language, genre, grids = spoken.language, spoken.genre, []
        sentences = tuple(islice(spoken.sentences, most))
        if genre is Genre.TWEETS:
            return Document(source, language, genre, sentences, date=source.date)
    else:
        language, genre = Language(language) if language else detect(source.text), Genre.DOCUMENT
        grids = list(find_grids(source.text))
        sentences = tuple(islice(_units(source, language, grids), most))
    found = outline(source.text, sentences, grids, guess=not spoken)
    date = source.date or dateline(source.text)
    return Document(source, language, genre, found.sentences, found.tables, found.title, date)


def _units(source: Content, language: Language, grids: list[Grid]) -> Iterator[Sentence]:
    start = 0
    for grid in grids:
        yield from sentences_in(source, (start, grid.table.start), language)
        yield from to_sentences(source, [*grid.header_lines, *grid.row_lines])
        start = grid.table.end
    yield from sentences_in(source, (start, len(source.text)), language)
