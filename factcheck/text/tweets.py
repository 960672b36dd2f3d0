"""Find tweets: one to a line, between blank lines, or copied or embedded with their authors and dates."""

import re
from collections.abc import Iterator
from itertools import pairwise

from factcheck.options import Genre
from factcheck.text.content import Content, Mark, Span
from factcheck.text.lines import paragraphs
from factcheck.text.timeline import copied_tweets
from factcheck.text.tweet_words import DATE

MAX_TWEET_CHARS = 1_000  # 280, with room for links and for the handles that a reply starts with

_TAG = re.compile(r"(?<![\w/&])[@#][^\W\d]\w|\bt\.co/|pic\.(?:twitter|x)\.com/")
_SIGN = re.compile(rf"{_TAG.pattern}|[\U0001f1e6-\U0001faff\u2600-\u27bf]")
_SIGNATURE = re.compile(
    rf"(?:[—–]|(?<!\S)--?) ?(?:[^\n—–@]{{1,60}} )?\((?P<handle>@\w{{1,15}})\),? (?P<date>{DATE})[ \t]*(?=[\r\n]|\Z)",
    re.I,
)
_USUAL_CHARS = 500
_EMBEDDED_CHARS = 330  # 280, and links


def is_tweets(text: str) -> bool:
    """Short paragraphs are not enough: most must have a handle, a hashtag, an emoji or a shortened link."""
    if not _SIGN.search(text, 0, 3 * MAX_TWEET_CHARS):
        return False
    if embedded := _embedded(text):  # unless they are a small part of an article
        return sum(end - start for (start, end), mark in embedded if not mark.speaker) < len(text) / 3
    if copied_tweets(text):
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
    return _embedded(text) or copied_tweets(text) or [(span, Mark(span[0])) for span in _plain(text)]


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
    """Emoji are used everywhere, so they count only when several posts have them."""
    signed = [span for span in spans if _SIGN.search(text, *span)]
    return len(signed) >= len(spans) / 2 and (len(signed) > 1 or any(_TAG.search(text, *span) for span in signed))


def _embedded(text: str) -> list[tuple[Span, Mark]]:
    """Tweets signed underneath: "— Ana Ruiz (@ana) March 3, 2024". The prose between them has no author."""
    signatures = list(_SIGNATURE.finditer(text)) if "(@" in text else []
    if not signatures:
        return []
    starts = [0, *(signature.end() for signature in signatures)]
    ends = [*(signature.start() for signature in signatures), len(text)]
    stretches = [
        [(run[0][0], run[-1][1]) for run in paragraphs(text, *span)] for span in zip(starts, ends, strict=True)
    ]
    # With prose about, only the paragraph over a signature is surely the tweet's.
    has_prose = bool(stretches[-1]) or any(
        runs[-1][1] - runs[0][0] > _EMBEDDED_CHARS or text[runs[0][1] - 1] == ":" for runs in stretches if len(runs) > 1
    )
    posts = []
    for runs, signature in zip(stretches, [*signatures, None], strict=True):
        prose = len(runs) if not signature else len(runs) - 1 if has_prose else 0
        posts += [(run, Mark(run[0])) for run in runs[:prose]]
        if signature and runs:
            start = runs[prose][0]
            posts.append(((start, runs[-1][1]), Mark(start, signature["date"], signature["handle"])))
    return posts
