"""Tweets as JSON: an archive's tweets.js, and what either version of the API returns, whole or a line at a time."""

import json
import re
from collections import defaultdict, deque
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from typing import Any

from factcheck.text.content import Span
from factcheck.text.speech_table import Said

_OPENING = re.compile(r"[\s\ufeff]*+(?:window\.YTD\.[\w.]{1,60} ?= ?)?(?=[\[{])")
_BETWEEN = re.compile(r"[\s;,]*")
_OWN_KEY = re.compile(r'"(?:id_str|full_text|edit_history_tweet_ids|author_id|created_at)"\s*:')
_TEXT = re.compile(r'"(?:full_)?text"\s*+:\s*+("(?:[^"\\]++|\\.)*+")')
_RETWEET = re.compile(r"RT (@\w{1,15}): ")
_HALF_PAIR = re.compile("[\ud800-\udfff]")  # of an emoji at which a tweet was cut short
_DECODER = json.JSONDecoder(strict=False)


def json_tweets(text: str) -> list[Said]:
    """Empty if the text is not JSON, or holds something else."""
    opening = _OPENING.match(text)
    if not opening or not _OWN_KEY.search(text, 0, 20_000):
        return []
    tweets, at = list[Said](), opening.end()
    try:
        while at < len(text):
            value, at = _DECODER.raw_decode(text, at)
            tweets += _tweets(value, {})
            at = gap.end() if (gap := _BETWEEN.match(text, at)) else at
    except (ValueError, RecursionError):
        return []
    return tweets


def places(text: str, tweets: list[Said]) -> Iterator[tuple[Span, Said]]:
    """Where each tweet's text stands in the JSON, escapes and all."""
    spans: defaultdict[str, deque[Span]] = defaultdict(deque)
    for match in _TEXT.finditer(text):
        with suppress(ValueError):
            said = _DECODER.decode(match[1])
            skipped = len(lead[0]) if (lead := _RETWEET.match(match[1], 1)) else 0
            spans[_whole(said[skipped:])].append((match.start(1) + 1 + skipped, match.end(1) - 1))
    placed = [(spans[tweet.text].popleft(), tweet) for tweet in tweets if spans[tweet.text]]
    return iter(sorted(placed, key=lambda one: one[0]))


def _tweets(value: Any, handles: dict[str | None, str | None]) -> Iterator[Said]:
    if isinstance(value, list):
        for item in value:
            yield from _tweets(item, handles)
    elif _string(value, "full_text") or _string(value, "text"):
        if value.keys() & {"id_str", "edit_history_tweet_ids", "author_id", "created_at"}:
            yield _tweet(value, handles)
    elif isinstance(value, dict):
        users = _at(value, "includes", "users")
        if isinstance(users, list):
            handles = {_string(user, "id"): _string(user, "username") for user in users}
        for key in ("tweet", "tweets", "data", "statuses", "results"):
            yield from _tweets(value.get(key), handles)


def _tweet(tweet: Any, handles: dict[str | None, str | None]) -> Said:
    """A retweet is its first author's words."""
    tweet = tweet["retweeted_status"] if isinstance(tweet.get("retweeted_status"), dict) else tweet
    texts = (("note_tweet", "text"), ("extended_tweet", "full_text"), ("full_text",), ("text",))
    text = next(filter(None, (_string(tweet, *path) for path in texts)), "")
    authors = (("user", "screen_name"), ("user", "username"), ("author", "username"), ("username",))
    handle = next(filter(None, (_string(tweet, *path) for path in authors)), handles.get(_string(tweet, "author_id")))
    day = _day(_string(tweet, "created_at"))
    if retweet := _RETWEET.match(text):
        return Said(_whole(text[retweet.end() :]), retweet[1], day)
    return Said(_whole(text), handle and _whole(f"@{handle}"), day)


def _day(created: str | None) -> str | None:
    with suppress(ValueError):
        return datetime.fromisoformat(created or "").date().isoformat()
    with suppress(ValueError):
        return datetime.strptime(created or "", "%a %b %d %H:%M:%S %z %Y").date().isoformat()
    return None


def _whole(text: str) -> str:
    return _HALF_PAIR.sub("", text)


def _string(value: Any, *path: str) -> str | None:
    return found if isinstance(found := _at(value, *path), str) else None


def _at(value: Any, *path: str) -> Any:
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return value
