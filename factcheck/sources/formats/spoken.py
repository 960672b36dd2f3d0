"""Files of speech and tweets: captions, tweet archives, and tables whose columns show them to be one or the other."""

from collections.abc import Iterable
from itertools import chain, islice

from factcheck.errors import InputError
from factcheck.options import Genre
from factcheck.text.captions import is_captions, read_captions
from factcheck.text.content import Content, check_length
from factcheck.text.records import HEADER_WITHIN, find_header, records_under
from factcheck.text.speech_table import TEXT_COLUMNS, gather, rows_said, table_genre
from factcheck.text.tweet_json import json_tweets


def spoken_text(text: str, name: str) -> Content | None:
    """Captions or a tweet archive. None for any other text."""
    if is_captions(text) or (name.lower().endswith((".srt", ".vtt")) and "-->" in text):
        check_length(len(text), name)
        return read_captions(text).content()
    if tweets := json_tweets(text):
        return gather(tweets, Genre.TWEETS, name)
    if text.startswith("window.YTD."):
        raise InputError(f"{name} holds no tweets, or is damaged. Use data/tweets.js, as it came in the archive.")
    return None


def spoken_table(rows: Iterable[list[str]], name: str) -> Content | None:
    """Tweets or turns. None for any other table, of which only the first rows are taken."""
    numbered = enumerate(rows, 1)
    head = list(islice(numbered, HEADER_WITHIN))
    header = find_header(head, TEXT_COLUMNS)
    if not header or not (genre := table_genre(header[1])):
        return None
    records = records_under(chain(head[header[0] :], numbered), header[1])
    return gather(rows_said(records, genre, name), genre, name)
