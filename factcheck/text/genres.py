"""Tell a debate or tweets from a document, and cut them into units that keep their speakers."""

import html
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from factcheck.languages.detection import detect
from factcheck.options import Genre, Language
from factcheck.text.captions import is_captions, read_captions
from factcheck.text.content import Content, Mark, Sentence, Span
from factcheck.text.labels import find_labels
from factcheck.text.sentences import sentence_spans, sentences_in, to_sentences
from factcheck.text.speech_table import Said, pasted_table
from factcheck.text.transcripts import is_transcript, turns
from factcheck.text.tweet_json import json_tweets, places
from factcheck.text.tweets import MAX_TWEET_CHARS, is_tweets, tweets


@dataclass(frozen=True)
class Spoken:
    genre: Genre
    language: Language
    sentences: Iterator[Sentence]


def read_spoken(source: Content, language: Language | None = None, genre: Genre | None = None) -> Spoken | None:
    """A transcript, captions or tweets. None for a document. Genre and language are detected unless given."""
    language, genre = language and Language(language), genre and Genre(genre)
    if not source.marks and is_captions(source.text):
        speech = read_captions(source.text)
        spoken = _read(speech.content(), language, genre or Genre.DEBATE)
        return replace(spoken, sentences=map(speech.trace, spoken.sentences))
    genre = genre or source.genre
    if genre is Genre.DOCUMENT:
        return None
    if not source.marks and (table := pasted_table(source.text)):
        return _read(source, language, genre or table[0], table[1])
    if not source.marks and (posts := json_tweets(source.text)):
        language = language or detect(" ".join(post.text for post in posts))
        return Spoken(genre or Genre.TWEETS, language, _json_units(source, posts))
    if genre:
        return _read(source, language, genre)
    if is_transcript(source.text, labels := find_labels(source.text)):
        return _read(source, language, Genre.DEBATE, turns(source, labels))
    return _read(source, language, Genre.TWEETS) if is_tweets(source.text) else None


def _read(
    source: Content, language: Language | None, genre: Genre, parts: Iterable[tuple[Span, Mark]] | None = None
) -> Spoken:
    """`parts` are the tweets or turns, if they are found already."""
    if parts is None:
        parts = tweets(source) if genre is Genre.TWEETS else turns(source, find_labels(source.text))
    parts = list(parts)
    # Labels, buttons and headers may be in another language than what is said.
    language = language or detect(" ".join(source.text[start:end] for (start, end), _ in parts))
    cut = _tweet_units if genre is Genre.TWEETS else sentences_in
    return Spoken(genre, language, (unit for span, mark in parts for unit in cut(source, span, language, mark)))


def _tweet_units(source: Content, span: Span, language: Language, post: Mark) -> Iterator[Sentence]:
    spans = [span] if span[1] - span[0] <= MAX_TWEET_CHARS else sentence_spans(source.text, span, language)
    return to_sentences(source, spans, post)


def _json_units(source: Content, posts: list[Said]) -> Iterator[Sentence]:
    for span, post in places(source.text, posts):
        for unit in to_sentences(source, [span], Mark(span[0], post.time, post.speaker)):
            yield replace(unit, written=html.unescape(post.text))
