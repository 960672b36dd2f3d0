"""Tweets copied from the site, where each name, mention, count and button lands on a line of its own."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from factcheck.text.content import Mark, Span
from factcheck.text.lines import is_open, lines
from factcheck.text.tweet_words import DATE, WORDS

_HANDLE = re.compile(r"@\w{1,15}")
_HEADER = re.compile(
    rf"(?P<name>[^@]{{1,60}}?)??\(?(?P<handle>@\w{{1,15}}+)\)?(?:\s{{0,3}}[·•]?\s{{0,3}}(?P<date>{DATE})|\s?·)?", re.I
)
_DATE_LINE = re.compile(
    rf"(?:· ?)?(?:\d{{1,2}}:\d\d ?(?:[ap]\.? ?m\.?)? [·-] )?(?P<date>{DATE})(?: ?·.{{0,40}})?", re.I
)
_COUNT = rf"\d[\d.,]{{0,9}} ?{WORDS.thousands}?"
_FURNITURE = re.compile(
    rf"·|(?:{_COUNT}\s{{0,3}}{WORDS.counted}?\s{{0,3}}){{1,5}}+|{WORDS.counted}|{WORDS.buttons}"
    r"|\d\d?:\d\d(?: / \d\d?:\d\d)?",  # a video's length
    re.I,
)
_REPLYING = re.compile(rf"{WORDS.replying}(?: @.{{1,200}})?", re.I)
_AMONG_REPLIED = re.compile(WORDS.among_replied, re.I)
_ENDING = re.compile(WORDS.endings, re.I)
_CARD = re.compile(rf"(?P<under_title>(?i:{WORDS.card}) )?(?:[a-z\d-]{{1,40}}\.){{1,3}}[a-z]{{2,10}}")
_LONGEST_NAME = 50
_MOST_CHARS = 1_500  # for each tweet, with all that stands around it


@dataclass(frozen=True)
class _Row:
    start: int
    end: int
    text: str
    after_blank: bool
    is_joined: bool  # a space at the break above shows that the line was only broken for a mention or a link


@dataclass(frozen=True)
class _Header:
    first: int  # the rows that it takes up
    after: int
    handle: str
    date: str | None


def copied_tweets(text: str) -> list[tuple[Span, Mark]]:
    """Each tweet's text, author and date. Empty if the text is not such a copy."""
    rows = list(_rows(text))
    headers = list(_headers(rows))
    if not headers or len(text) > _MOST_CHARS * len(headers):
        return []
    above = [row for row in rows[: headers[0].first] if not _is_furniture(row.text)]
    if len(above) > 3:
        return []
    posts = [((row.start, row.end), Mark(row.start)) for row in above]
    for header, following in pairwise([*headers, _Header(len(rows), 0, "", None)]):
        under = rows[header.after : following.first]
        dates = (found["date"] for row in under if (found := _DATE_LINE.fullmatch(row.text)))
        if body := _body(under):
            mark = Mark(body[0].start, header.date or next(dates, None), header.handle)
            posts.append(((body[0].start, body[-1].end), mark))
    return posts


def _rows(text: str) -> Iterator[_Row]:
    above = ""
    for start, end in lines(text):
        line = text[start:end]
        if words := line.split():
            is_joined = bool(above.strip()) and (above[-1].isspace() or line[0].isspace())
            yield _Row(start, end, " ".join(words), not above.strip(), is_joined)
        above = line


def _headers(rows: list[_Row]) -> Iterator[_Header]:
    """A handle that is dated, or that stands under a name where a tweet can start. Any other is a mention."""
    matches = {i: match for i, row in enumerate(rows) if "@" in row.text and (match := _HEADER.fullmatch(row.text))}
    dated = {i for i, match in matches.items() if match["date"] or _has_dot(rows, i)}
    taken = 0
    for i, match in matches.items():
        above = rows[i - 1].text if i > taken and not match["name"] else ""
        # The row above may be the tweet before. But over a timeline's "·" it is a name, even one like "Acme Inc.".
        has_name = 0 < len(above) <= _LONGEST_NAME and (_looks_like_a_name(above) or _has_dot(rows, i))
        first = i - has_name
        if i not in dated:
            earlier = [row.text for row in rows[max(taken, first - 12) : first]]
            after_tweet = not all(map(_is_furniture, earlier))
            is_apart = after_tweet and (_is_furniture(earlier[-1]) or _ends_with_date(rows, i) or not dated)
            can_start = (has_name or rows[i].after_blank) and (not taken or is_apart)
            if match["name"] or not can_start or _is_in_sentence(rows, i):
                continue
        yield _Header(first, i + 1, match["handle"], match["date"])
        taken = i + 1


def _has_dot(rows: list[_Row], i: int) -> bool:
    return rows[i].text.endswith("·") or (i + 1 < len(rows) and rows[i + 1].text.startswith("·"))


def _ends_with_date(rows: list[_Row], i: int) -> bool:
    """A tweet opened on its own page has its date at the foot. The row above its name then ends a sentence."""
    is_dated = any(":" in row.text and _DATE_LINE.fullmatch(row.text) for row in rows[i + 2 : i + 4])
    return is_dated and rows[i - 1].after_blank and rows[i - 1].text.istitle()


def _is_in_sentence(rows: list[_Row], i: int) -> bool:
    if i + 1 == len(rows) or (i and not rows[i].after_blank and _runs_into_mention(rows[i - 1].text)):
        return True
    has_spaced_lines = rows[i].is_joined and rows[i + 1].is_joined and rows[i - 1].is_joined
    return rows[i + 1].text[0] in ",.:;!?'’" or (not has_spaced_lines and (rows[i].is_joined or rows[i + 1].is_joined))


def _runs_into_mention(row: str) -> bool:
    return is_open(row) or bool(_REPLYING.fullmatch(row) or _HANDLE.fullmatch(row))


def _looks_like_a_name(row: str) -> bool:
    return row[-1] not in ".!?" and sum(word.islower() for word in row.split()) < 2


def _body(rows: list[_Row]) -> list[_Row]:
    """The rows of the tweet itself, from those between its header and the next."""
    first = next((i for i, row in enumerate(rows) if not _is_furniture(row.text)), len(rows))
    if first < len(rows) and _REPLYING.fullmatch(rows[first].text):
        first += 1
        while first < len(rows) and _is_replied_to(rows, first):
            first += 1
    last = next((i for i in range(first, len(rows)) if _ends_tweet(rows, i)), len(rows))
    card = _CARD.fullmatch(rows[last].text) if last < len(rows) else None
    if card and card["under_title"] and last - first > 1 and not rows[last - 1].is_joined:
        last -= 1
    while last > first and _is_furniture(rows[last - 1].text):
        last -= 1
    return rows[first:last]


def _is_replied_to(rows: list[_Row], i: int) -> bool:
    if not _HANDLE.fullmatch(rows[i].text):
        return bool(_AMONG_REPLIED.fullmatch(rows[i].text))
    if not _HANDLE.search(rows[i - 1].text) or i + 1 == len(rows):
        return True
    # After the last of them, the tweet itself may open with a mention.
    following = rows[i + 1]
    is_listed = _AMONG_REPLIED.fullmatch(following.text) or _HANDLE.fullmatch(following.text)
    return bool(is_listed) or not (following.is_joined or following.text[0].islower())


def _ends_tweet(rows: list[_Row], i: int) -> bool:
    row = rows[i].text
    if _CARD.fullmatch(row):
        is_link = is_open(rows[i - 1].text) or rows[i - 1].text.endswith("//") or rows[i].is_joined
        return " " in row or not is_link
    return bool(_ENDING.fullmatch(row) or (":" in row and _DATE_LINE.fullmatch(row)))


def _is_furniture(row: str) -> bool:
    return bool(_FURNITURE.fullmatch(row) or _DATE_LINE.fullmatch(row))
