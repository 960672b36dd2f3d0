"""Markdown, by way of its HTML."""

import re
from dataclasses import replace

from markdown_it import MarkdownIt

from factcheck.sources.formats.html import read_html
from factcheck.text.content import Content, check_length
from factcheck.text.dates import find_date

_FRONT_MATTER = re.compile(r"---\n(?=[\w-]+:)(?:.*\n){1,60}?---\n|")
_NOTE = re.compile(r"\[\^(\w{1,4})\](:?)")


def read_markdown(markdown: str, name: str) -> Content:
    check_length(len(markdown), name)
    front = _FRONT_MATTER.match(markdown)[0]  # type: ignore[index]
    # Escaped, or a note of one word would be taken for a link's address.
    body = _NOTE.sub(lambda note: ("\n" if note[2] else "") + f"\\[{note[1]}\\]", markdown[len(front) :])
    # Line breaks are kept, since they may end a speaker's turn or a row of figures.
    page = MarkdownIt("commonmark", {"breaks": True}).enable(["table", "strikethrough"]).render(body)
    dates = re.findall(r"^date:(.{1,60})", front, re.MULTILINE)
    return replace(read_html(page, name), date=find_date(dates[0]) if dates else None)
