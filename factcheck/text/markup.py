"""The text of Markdown and HTML, with a blank line between blocks."""

import re

from lxml import etree, html
from markdown_it import MarkdownIt

from factcheck.text.words import word_set

# HTML's names, and trafilatura's own.
_BLOCKS = word_set("p div li dt dd br lb item head quote h1 h2 h3 h4 h5 h6 pre blockquote table ul ol list hr section")
_ROWS = word_set("tr row")
_CELLS = word_set("td th cell")
_FRONT_MATTER = re.compile(r"\A---\n(?=[\w-]+:)(?:.*\n){1,60}?---\n")
# trafilatura keeps these on a page whose article is short.
_FURNITURE = (
    "//nav | //footer[not(ancestor::blockquote)] | //body/header[not(.//h1)] | //aside[not(ancestor::article)]"
    " | //*[@role='navigation' or @role='contentinfo']"
)


def markdown_text(markdown: str) -> str:
    page = MarkdownIt("commonmark").enable("table").render(_FRONT_MATTER.sub("", markdown))
    return _text(_parse(page))


def article_text(page: str) -> str:
    """A page's main text, without its navigation, comments and notices."""
    import trafilatura  # slow to import, and Markdown does not need it

    tree = _parse(page)
    for element in tree.xpath(_FURNITURE):
        element.drop_tree()
    article = trafilatura.bare_extraction(tree, include_comments=False, favor_recall=True)
    return _text(article.body) if article else "".join(map(_text, tree.iter("body")))  # type: ignore[union-attr]


def _parse(page: str) -> html.HtmlElement:
    # As bytes, because lxml refuses a string that declares an encoding.
    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    tree = html.document_fromstring(f"{page}<p></p>".encode(), parser)
    etree.strip_elements(tree, "script", "style", "template", with_tail=False)
    return tree


def _text(root: etree._Element) -> str:
    blocks: list[list[str]] = [[]]
    rows_open = 0  # a table's row stays on one line, whatever its cells hold
    for event, element in etree.iterwalk(root, events=("start", "end")):
        starts = event == "start"
        if element.tag in _ROWS:
            rows_open += 1 if starts else -1
        if element.tag in _ROWS or (element.tag in _BLOCKS and not rows_open):
            blocks.append([])
        elif element.tag in _BLOCKS or element.tag in _CELLS:
            blocks[-1].append(" | " if element.tag in _CELLS and starts else " ")
        text = (element.text if starts else element.tail) or ""
        blocks[-1].append(text.replace("\n", " ") if rows_open else text)
    lines = (re.sub(r"[^\S\n]+", " ", "".join(block)).strip(" \n|") for block in blocks)
    return "\n\n".join(re.sub(r" ?\n ?", "\n", line) for line in lines if line)
