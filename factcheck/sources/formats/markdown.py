"""The text of Markdown, by way of its HTML."""

import re

from markdown_it import MarkdownIt

from factcheck.sources.formats.html import block_text, parse

_FRONT_MATTER = re.compile(r"\A---\n(?=[\w-]+:)(?:.*\n){1,60}?---\n")


def markdown_text(markdown: str) -> str:
    page = MarkdownIt("commonmark").enable("table").render(_FRONT_MATTER.sub("", markdown))
    return block_text(parse(page))
