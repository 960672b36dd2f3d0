"""Files of speech and tweets: captions, tweet archives, and tables whose columns show them to be one or the other."""

from collections.abc import Iterable
from itertools import islice

from factcheck.text.captions import is_captions, read_captions
from factcheck.text.content import Content
from factcheck.text.records import HEADER_WITHIN, find_header, records_under
from factcheck.text.tweet_table import TEXT_COLUMNS, read_export


def spoken_text(text: str, name: str) -> Content | None:
    """Captions or a tweet archive. None for any other text."""
    if is_captions(text) or (name.lower().endswith((".srt", ".vtt")) and "-->" in text):
        return read_captions(text).content()
    return None


def spoken_table(rows: Iterable[list[str]], name: str) -> Content | None:
    """Tweets or turns. None for any other table, of which only the first rows are taken."""
    numbered = enumerate(rows, 1)
    head = list(islice(numbered, HEADER_WITHIN))
    if not (header := find_header(head, TEXT_COLUMNS)):
        return None
    return read_export(records_under([*head[header[0] :], *numbered], header[1]), name)
