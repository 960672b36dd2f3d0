"""One way in for every text: find its genre and language, and cut it into the units that are scored or read."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from factcheck.languages.detection import detect
from factcheck.options import Genre, Language
from factcheck.text.captions import is_captions, read_captions
from factcheck.text.content import Content, Sentence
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
        units = _tweet_units(plain, language)
    else:
        units = _sentences(plain, language, labels if genre is Genre.DEBATE else [])
    return Document(source, language, genre, tuple(islice(map(speech.trace, units) if speech else units, most)))


def _detect_genre(text: str, labels: list[Label]) -> Genre:
    if is_transcript(text, labels):
        return Genre.DEBATE
    return Genre.TWEETS if is_tweets(text) else Genre.DOCUMENT


def _tweet_units(source: Content, language: Language) -> Iterator[Sentence]:
    for span, post in tweets(source):
        spans = [span] if span[1] - span[0] <= MAX_TWEET_CHARS else sentence_spans(source.text, span, language)
        yield from to_sentences(source, spans, post)


def _sentences(source: Content, language: Language, labels: list[Label]) -> Iterator[Sentence]:
    """With no labels, the whole text is one turn."""
    for span, turn in turns(source.text, labels):
        for speech in without_asides(source.text, span):
            yield from to_sentences(source, sentence_spans(source.text, speech, language), turn)
