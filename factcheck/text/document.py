"""One way in for every text: find its genre and language, and cut it into the units that are scored or read."""

from dataclasses import dataclass, replace

from factcheck.options import Genre, Language
from factcheck.text.captions import is_captions, read_captions
from factcheck.text.language import detect
from factcheck.text.sentences import sentence_spans, to_sentences
from factcheck.text.source import Mark, Sentence, Source
from factcheck.text.transcripts import find_labels, is_transcript, turns, without_asides
from factcheck.text.tweets import MAX_TWEET_CHARS, is_tweets, tweets


@dataclass(frozen=True)
class Document:
    source: Source
    language: Language
    genre: Genre
    sentences: tuple[Sentence, ...]


def read_document(source: Source, *, language: Language | None = None, genre: Genre | None = None) -> Document:
    """Genre and language are detected unless given. Offsets count code points in `source.text`."""
    if not source.marks and is_captions(source.text):
        speech = read_captions(source.text)
        spoken = _read(speech.source(), language, genre)
        return replace(spoken, source=source, sentences=tuple(map(speech.trace, spoken.sentences)))
    return _read(source, language, genre)


def _read(source: Source, language: Language | None, genre: Genre | None) -> Document:
    text = source.text
    language = Language(language) if language else detect(text)
    genre = Genre(genre) if genre else source.genre or _detect_genre(text)
    sentences = []
    if genre is Genre.TWEETS:
        for span, post in tweets(source):
            spans = [span] if span[1] - span[0] <= MAX_TWEET_CHARS else sentence_spans(text, span, language)
            sentences += to_sentences(source, spans, post)
    else:
        for span, turn in turns(text, find_labels(text)) if genre is Genre.DEBATE else [((0, len(text)), Mark(0))]:
            for speech in without_asides(text, span):
                sentences += to_sentences(source, sentence_spans(text, speech, language), turn)
    return Document(source, language, genre, tuple(sentences))


def _detect_genre(text: str) -> Genre:
    if is_transcript(text, find_labels(text)):
        return Genre.DEBATE
    return Genre.TWEETS if is_tweets(text) else Genre.DOCUMENT
