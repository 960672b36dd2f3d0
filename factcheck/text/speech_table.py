"""Tweets and turns in a table, as export tools write them. Its columns must say so: other tables hold figures."""

import html
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from factcheck.errors import InputError
from factcheck.options import Genre
from factcheck.text.content import Content, Mark, Span, check_length
from factcheck.text.excerpt import Excerpt
from factcheck.text.names import WORDS as TALK
from factcheck.text.records import Record, column_name, delimited_records
from factcheck.text.tweet_words import WORDS as POSTS

TEXT_COLUMNS = (*POSTS.tweet_columns, *POSTS.text_columns, *TALK.speech_columns)

_POST_COLUMNS = {*POSTS.text_columns, *POSTS.author_columns, *POSTS.date_columns, *POSTS.plain_columns, ""}
# The columns of the text, its speaker and its time.
_COLUMNS = {
    Genre.TWEETS: ((*POSTS.tweet_columns, *POSTS.text_columns), POSTS.author_columns, POSTS.date_columns),
    Genre.DEBATE: (TALK.speech_columns, TALK.speaker_columns, (*TALK.start_columns, *POSTS.date_columns[::-1])),
}


@dataclass(frozen=True)
class Said:
    text: str
    speaker: str | None
    time: str | None


def table_genre(columns: list[str]) -> Genre | None:
    named = set(columns)
    if named & set(TALK.speech_columns) and named & {*TALK.speaker_columns, *TALK.start_columns}:
        return Genre.DEBATE
    is_told = "created at" in named or any(POSTS.telling_words.intersection(column.split()) for column in named)
    if named & set(POSTS.tweet_columns) or (named & set(POSTS.text_columns) and (is_told or named <= _POST_COLUMNS)):
        return Genre.TWEETS
    return None


def rows_said(records: Iterable[Record], genre: Genre, name: str) -> Iterator[Said]:
    for record in records:
        if record.problem:
            raise InputError(f"{name}, row {record.number}: {record.problem}")
        cells = {column: value.strip() for column, value in record.cells}
        text, speaker, time = (next(filter(None, map(cells.get, columns)), None) for columns in _COLUMNS[genre])
        if text:
            yield Said(text, speaker, time)


def gather(said: Iterable[Said], genre: Genre, name: str) -> Content:
    """A paragraph and a mark for each."""
    speech, length = Excerpt(genre), 0
    for one in said:
        length += len(one.text)
        check_length(length, name)
        speech.separate("\n\n")
        speech.mark(one.time, one.speaker)
        speech.add(html.unescape(one.text))  # the site's API escapes &, < and >
    return speech.content()


def pasted_table(text: str) -> tuple[Genre, list[tuple[Span, Mark]]] | None:
    """Where the tweets or turns are in a pasted table. None if the text is not a well-formed one."""
    header = text[:1_000].partition("\n")[0].translate(str.maketrans(";\t|", ",,,")).split(",")
    if len(header) < 2 or not (genre := table_genre(list(map(column_name, header)))):
        return None
    try:
        said = list(rows_said(delimited_records(text.splitlines(keepends=True), TEXT_COLUMNS, "text"), genre, "text"))
    except InputError:
        return None
    found, end = [], text.find("\n")
    for one in said:
        # In a quoted cell, each quote is doubled. The look-ahead is bounded to keep this linear.
        forms = (one.text, one.text.replace('"', '""'))
        places = ((text.find(form, end, end + len(form) + 20_000), form) for form in forms)
        start, form = min((place for place in places if place[0] >= 0), default=(-1, ""))
        if start < 0:
            return None
        end = start + len(form)
        found.append(((start, end), Mark(start, one.time, one.speaker)))
    return (genre, found) if found else None
