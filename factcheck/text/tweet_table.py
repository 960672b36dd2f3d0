"""Tweets in a table, as export tools write them."""

import html
from collections.abc import Iterable, Iterator

from factcheck.errors import InputError
from factcheck.options import Genre
from factcheck.text.content import Content, Mark, Span, check_length
from factcheck.text.excerpt import Excerpt
from factcheck.text.records import Record, column_name, delimited_records

# Each in order of preference.
TEXT_COLUMNS = ("text", "full text", "tweet text", "post text", "rawcontent", "content", "texto", "tweet", "tuit")
_AUTHORS = ("username", "user name", "screen name", "user screen name", "handle", "author", "user", "usuario", "autor")
_DATES = ("created at", "date", "datetime", "timestamp", "time", "fecha")


def read_export(records: Iterable[Record], name: str) -> Content:
    tweets, length = Excerpt(Genre.TWEETS), 0
    for text, author, date in _posts(records, name):
        length += len(text)
        check_length(length, name)
        tweets.separate("\n\n")
        tweets.mark(date, author)
        tweets.add(html.unescape(text))  # the site's API escapes &, < and >
    return tweets.content()


def pasted_export(text: str) -> list[tuple[Span, Mark]]:
    """Where the tweets are in a pasted table. Empty if the text is not a well-formed one."""
    header = text[:1_000].partition("\n")[0].translate(str.maketrans(";\t", ",,")).split(",")
    if len(header) < 2 or not any(column_name(cell) in TEXT_COLUMNS for cell in header):
        return []
    try:
        posts = list(_posts(delimited_records(text.splitlines(keepends=True), TEXT_COLUMNS, "text"), "text"))
    except InputError:
        return []
    found, end = [], text.find("\n")
    for post, author, date in posts:
        # In a quoted cell, each quote is doubled. The look-ahead is bounded to keep this linear.
        places = ((text.find(form, end, end + len(form) + 20_000), form) for form in (post, post.replace('"', '""')))
        start, form = min((place for place in places if place[0] >= 0), default=(-1, ""))
        if start < 0:
            return []
        end = start + len(form)
        found.append(((start, end), Mark(start, date, author)))
    return found


def _posts(records: Iterable[Record], name: str) -> Iterator[tuple[str, str | None, str | None]]:
    for record in records:
        if record.problem:
            raise InputError(f"{name}, row {record.number}: {record.problem}")
        cells = {column: value.strip() for column, value in record.cells}
        # An export with both has the text cut short in "text".
        if text := cells.get("full text") or _first(cells, TEXT_COLUMNS):
            yield text, _first(cells, _AUTHORS), _first(cells, _DATES)


def _first(cells: dict[str, str], columns: Iterable[str]) -> str | None:
    return next((cells[column] for column in columns if cells.get(column)), None)
