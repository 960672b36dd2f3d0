"""The text of Markdown and HTML, with a blank line between blocks."""

import re

from lxml import etree, html
from markdown_it import MarkdownIt

from factcheck.text.words import word_set

_BLOCKS = word_set("p div li dt dd tr row item head quote h1 h2 h3 h4 h5 h6 pre blockquote table ul ol list hr section")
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
    return _text(article.body) if article else _text(tree.body)  # type: ignore[union-attr]


def _parse(page: str) -> html.HtmlElement:
    # As bytes, because lxml refuses a string that declares an encoding.
    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    tree = html.document_fromstring(f"{page}<p></p>".encode(), parser)
    etree.strip_elements(tree, "script", "style", "template", with_tail=False)
    return tree


def _text(root: etree._Element) -> str:
    blocks: list[list[str]] = [[]]
    cells_open = 0  # a table's row stays on one line, whatever its cells hold
    for event, element in etree.iterwalk(root, events=("start", "end")):
        starts = event == "start"
        if element.tag in _CELLS:
            cells_open += 1 if starts else -1
            blocks[-1].append("" if starts else " | ")
        elif element.tag in _BLOCKS or element.tag in ("br", "lb"):
            if cells_open and element.tag not in ("tr", "row"):
                blocks[-1].append(" ")
            else:
                blocks.append([])
        blocks[-1].append((element.text if starts else element.tail) or "")
    lines = (re.sub(r"[^\S\n]+", " ", "".join(block)).strip(" \n|") for block in blocks)
    return "\n\n".join(re.sub(r" ?\n ?", "\n", line) for line in lines if line)
