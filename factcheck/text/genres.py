"""Tell a debate or tweets from a document, and cut them into units that keep their speakers."""

from collections.abc import Iterator
from dataclasses import dataclass

from factcheck.languages.detection import detect
from factcheck.options import Genre, Language
from factcheck.text.captions import is_captions, read_captions
from factcheck.text.content import Content, Sentence
from factcheck.text.sentences import sentence_spans, sentences_in, to_sentences
from factcheck.text.transcripts import Label, find_labels, is_transcript, turns
from factcheck.text.tweets import MAX_TWEET_CHARS, is_tweets, tweets


@dataclass(frozen=True)
class Spoken:
    genre: Genre
    language: Language
    sentences: Iterator[Sentence]


def read_spoken(source: Content, language: Language | None = None, genre: Genre | None = None) -> Spoken | None:
    """A transcript, captions or tweets. None for a document. Genre and language are detected unless given."""
    speech = read_captions(source.text) if not source.marks and is_captions(source.text) else None
    plain = speech.content() if speech else source
    genre = Genre(genre) if genre else plain.genre
    labels = find_labels(plain.text) if genre in (None, Genre.DEBATE) else []
    genre = genre or _detect_genre(plain.text, labels)
    if genre is Genre.DOCUMENT and not speech:
        return None
    language = Language(language) if language else detect(plain.text)
    units = _tweet_units(plain, language) if genre is Genre.TWEETS else _turn_units(plain, language, labels)
    return Spoken(genre, language, map(speech.trace, units) if speech else units)


def _detect_genre(text: str, labels: list[Label]) -> Genre:
    if is_transcript(text, labels):
        return Genre.DEBATE
    return Genre.TWEETS if is_tweets(text) else Genre.DOCUMENT


def _tweet_units(source: Content, language: Language) -> Iterator[Sentence]:
    for span, post in tweets(source):
        spans = [span] if span[1] - span[0] <= MAX_TWEET_CHARS else sentence_spans(source.text, span, language)
        yield from to_sentences(source, spans, post)


def _turn_units(source: Content, language: Language, labels: list[Label]) -> Iterator[Sentence]:
    for span, turn in turns(source.text, labels):
        yield from sentences_in(source, span, language, turn)
