"""One way in for every text: find its genre and language, and cut it into the units that are scored or read."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from factcheck.languages.detection import detect
from factcheck.options import Genre, Language
from factcheck.text.captions import is_captions, read_captions
from factcheck.text.content import Content, Sentence, Span
from factcheck.text.dates import dateline
from factcheck.text.grids import Grid, find_grids
from factcheck.text.outline import Outline, outline
from factcheck.text.sentences import sentence_spans, to_sentences
from factcheck.text.table import Table
from factcheck.text.transcripts import Label, find_labels, is_transcript, turns, without_asides
from factcheck.text.tweets import MAX_TWEET_CHARS, is_tweets, tweets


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
    speech = read_captions(source.text) if not source.marks and is_captions(source.text) else None
    plain = speech.content() if speech else source
    language = Language(language) if language else detect(plain.text)
    genre = Genre(genre) if genre else plain.genre
    labels = find_labels(plain.text) if genre in (None, Genre.DEBATE) else []
    genre = genre or _detect_genre(plain.text, labels)
    if genre is Genre.TWEETS:
        found = Outline(tuple(islice(_tweet_units(plain, language), most)))
    else:
        is_debate = genre is Genre.DEBATE
        grids = [] if speech else list(find_grids(plain.text, ruled_only=is_debate))
        units = list(islice(_sentences(plain, language, labels if is_debate else [], grids), most))
        found = outline(plain.text, units, grids, guess=not is_debate)
    sentences = tuple(map(speech.trace, found.sentences)) if speech else found.sentences
    date = source.date or (None if genre is Genre.TWEETS else dateline(plain.text))
    return Document(source, language, genre, sentences, found.tables, found.title, date)


def _detect_genre(text: str, labels: list[Label]) -> Genre:
    if is_transcript(text, labels):
        return Genre.DEBATE
    return Genre.TWEETS if is_tweets(text) else Genre.DOCUMENT


def _tweet_units(source: Content, language: Language) -> Iterator[Sentence]:
    for span, post in tweets(source):
        spans = [span] if span[1] - span[0] <= MAX_TWEET_CHARS else sentence_spans(source.text, span, language)
        yield from to_sentences(source, spans, post)


def _sentences(source: Content, language: Language, labels: list[Label], grids: list[Grid]) -> Iterator[Sentence]:
    """With no labels, the whole text is one turn."""
    for whole, turn in turns(source.text, labels):
        for span, grid in _around(grids, whole):
            for speech in without_asides(source.text, span):
                yield from to_sentences(source, sentence_spans(source.text, speech, language), turn)
            if grid:
                yield from to_sentences(source, [*grid.header_lines, *grid.row_lines], turn)


def _around(grids: list[Grid], span: Span) -> Iterator[tuple[Span, Grid | None]]:
    """The running text in a span, each stretch with the table that follows it."""
    start, end = span
    first, last = (bisect_left(grids, edge, key=lambda grid: grid.table.start) for edge in span)
    for grid in grids[first:last]:
        yield (start, grid.table.start), grid
        start = grid.table.end
    yield (min(start, end), end), None
