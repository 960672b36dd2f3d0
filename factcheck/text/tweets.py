"""Find tweets: one to a line, between blank lines, or copied from the site with their names and dates."""

import re
from collections.abc import Iterator
from itertools import pairwise

from factcheck.options import Genre
from factcheck.text.content import Content, Mark, Span
from factcheck.text.lines import lines, paragraphs
from factcheck.text.tweet_table import pasted_export

MAX_TWEET_CHARS = 1_000  # 280, with room for links and for the handles that a reply starts with

_SIGN = re.compile(r"(?<![\w/&])[@#][^\W\d]\w|\bt\.co/|pic\.(?:twitter|x)\.com/|[\U0001f1e6-\U0001faff\u2600-\u27bf]")
_MONTH = r"(?:jan|ene|feb|mar|a[pb]r|may|jun|jul|aug|ago|sep|oct|nov|d[ei]c)[a-z]{0,7}\.?"
_DATE = (
    rf"(?:\d{{1,2}} ?(?:[smhd]|min)|{_MONTH} \d{{1,2}}(?:,? \d{{4}})?|\d{{1,2}} (?:de )?{_MONTH}(?:,? (?:de )?\d{{4}})?"
    r"|\d{1,4}[/-]\d{1,2}[/-]\d{1,4})"
)
_HEADER = re.compile(
    rf"(?P<name>[^@]{{1,60}}?)??\(?(?P<handle>@\w{{1,15}})\)?(?:\s{{0,3}}[·•]?\s{{0,3}}(?P<date>{_DATE})|\s?·)?", re.I
)
_DATE_LINE = re.compile(
    rf"(?:· ?)?(?:\d{{1,2}}:\d\d ?(?:[ap]\.? ?m\.?)? [·-] )?(?P<date>{_DATE})(?: ?·.{{0,40}})?", re.I
)
_COUNT = r"\d[\d.,]{0,9} ?(?:[KM]|mil)?"
_COUNTED = (
    "views|likes?|reposts?|retweets?|quotes?|quote tweets?|repl(?:y|ies)|bookmarks?|visualizaciones|me gusta|respuestas"
)
# The lines around a tweet's text: counts, buttons, and whom it answers.
_FURNITURE = re.compile(
    rf"·|@\w{{1,15}}|(?:{_COUNT}\s{{0,3}}(?:{_COUNTED})?\s{{0,3}}){{1,5}}+|{_COUNTED}|follow|seguir|"
    r"show more|mostrar más|show this thread|(?:translate|traducir) (?:post|tweet)|imagen?|pinned|fijado|"
    r"(?:replying to|en respuesta a)(?: @.{1,200})?|.{1,50} (?:reposted|retweeted|reposteó|retwitteó)",
    re.I,
)
_LONGEST_NAME = 50
_USUAL_CHARS = 500


def is_tweets(text: str) -> bool:
    """Short paragraphs are not enough: most must have a handle, a hashtag, an emoji or a shortened link."""
    if pasted_export(text):
        return True
    if not _SIGN.search(text, 0, 3 * MAX_TWEET_CHARS):
        return False
    if _copied(text):
        return True
    posts = list(_plain(text))
    return sum(end - start <= _USUAL_CHARS for start, end in posts) >= 0.9 * len(posts) and _most_have_signs(
        text, posts
    )


def tweets(source: Content) -> list[tuple[Span, Mark]]:
    """Each tweet's text, with its author and date if they were copied too."""
    text = source.text
    if source.genre is Genre.TWEETS and source.marks:  # read from an export, with a mark at each
        return [((mark.start, after.start), mark) for mark, after in pairwise([*source.marks, Mark(len(text))])]
    return pasted_export(text) or _copied(text) or [(span, Mark(span[0])) for span in _plain(text)]


def _plain(text: str) -> Iterator[Span]:
    runs = list(paragraphs(text))
    rows = [row for run in runs for row in run]
    # Many lines that each look like a tweet, with a blank line here and there, are not a few long tweets.
    by_line = len(runs) == 1 or (len(rows) >= 3 * len(runs) and _most_have_signs(text, rows))
    for run in runs:
        start, end = run[0][0], run[-1][1]
        if by_line or end - start > _USUAL_CHARS:
            yield from run
        else:
            yield start, end


def _most_have_signs(text: str, spans: list[Span]) -> bool:
    return sum(bool(_SIGN.search(text, *span)) for span in spans) >= len(spans) / 2


def _copied(text: str) -> list[tuple[Span, Mark]]:
    spans = [(start, end) for start, end in lines(text) if text[start:end].strip()]
    rows = [" ".join(text[start:end].split()) for start, end in spans]
    headers = list(_headers(rows))
    if not headers or headers[0][0] > 3 or len(text) > MAX_TWEET_CHARS * len(headers):
        return []
    posts = [(span, Mark(span[0])) for span in spans[: headers[0][0]] if not _is_furniture(text[slice(*span)].strip())]
    for (_, first, header), (last, _, _) in pairwise([*headers, (len(rows), 0, headers[0][2])]):
        body = [i for i in range(first, last) if not _is_furniture(rows[i])]
        dates = (found["date"] for row in rows[first:last] if (found := _DATE_LINE.fullmatch(row)))
        if body:
            start, end = spans[body[0]][0], spans[body[-1]][1]
            posts.append(((start, end), Mark(start, header["date"] or next(dates, None), header["handle"])))
    return posts


def _headers(rows: list[str]) -> Iterator[tuple[int, int, re.Match[str]]]:
    """For each tweet, the row where its name and handle start, the row after them, and the handle's match."""
    taken = 0
    for i, row in enumerate(rows):
        header = _HEADER.fullmatch(row) if "@" in row else None
        if not header or (header["name"] and not header["date"]) or (i and rows[i - 1].lower() == "replying to"):
            continue  # "Thank you @ana" is a tweet, not a header
        above = rows[i - 1] if i > taken and not header["name"] else ""
        # The row above may be the tweet before. But over a timeline's "·" it is a name, even one like "Acme Inc.".
        is_name = 0 < len(above) <= _LONGEST_NAME and (_looks_like_a_name(above) or rows[i + 1 : i + 2] == ["·"])
        yield i - is_name, i + 1, header
        taken = i + 1


def _looks_like_a_name(row: str) -> bool:
    return row[-1] not in ".!?" and sum(word.islower() for word in row.split()) < 2


def _is_furniture(row: str) -> bool:
    return bool(_FURNITURE.fullmatch(row) or _DATE_LINE.fullmatch(row))
