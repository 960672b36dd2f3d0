"""The blocks of HTML, as a browser shows them. Several formats are read by way of it."""

import re
from collections.abc import Iterator
from dataclasses import replace

from lxml import etree, html
from lxml.html import HtmlElement as Element

from factcheck.errors import InputError
from factcheck.sources.blocks import Block, Paragraph, write
from factcheck.sources.tables import Box, Grid
from factcheck.text.content import Content
from factcheck.text.raised import DOWN, UP, settle

MAX_TAGS = 300_000
MAX_DEPTH = 400

_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_BLOCKS = {
    *_HEADINGS,
    *"p div section article header footer main aside nav address ul ol li dl dt dd pre blockquote figure figcaption "
    "table caption tr td th hr details summary center form body".split(),
}
_UNSEEN = "script style template del s strike svg select button textarea iframe annotation rt".split()
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")  # lxml cannot hold these
_HIDING = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden|line-through", re.IGNORECASE)
_RAISING = re.compile(r"vertical-align\s*:\s*super", re.IGNORECASE)
_LONGEST_CELL = 1_500  # characters. A table with a longer one is a page's layout, not data.


def read_html(page: str | Element, name: str, *, sections: bool = False) -> Content:
    """All of a page or of a part of one. With `sections`, each heading is a location: "§ History"."""
    blocks = [block for _, block in html_blocks(parse(page, name) if isinstance(page, str) else page)]
    return write(_in_sections(blocks) if sections else blocks, name)


def _in_sections(blocks: list[Block]) -> Iterator[Block]:
    location = None
    for block in blocks:
        if isinstance(block, Grid):
            yield replace(block, rows=[[replace(box, location=location) for box in row] for row in block.rows])
        else:
            location = f"§ {block.text}" if block.level > 1 else location
            yield replace(block, location=location)


def parse(page: str, name: str) -> Element:
    if page.count("<") > MAX_TAGS:
        raise InputError(f"{name} has more HTML tags than the limit of {MAX_TAGS:,}.")
    # As bytes, because lxml refuses a string that declares an encoding.
    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    page = re.sub(r"&#0*(?:[0-8]|1[124-9]|2\d|3[01]);|(?i:&#x0*(?:[0-8bcef]|1[\da-f]);)", " ", _CONTROL.sub(" ", page))
    tree = html.document_fromstring(f"{page}<p></p>".encode(errors="replace"), parser)
    if tree.xpath(f"boolean({'/*' * (MAX_DEPTH + 1)})"):
        raise InputError(f"{name} has HTML tags nested deeper than the limit of {MAX_DEPTH}.")
    return tree


def length(element: Element) -> int:
    return len(element.xpath("normalize-space()"))


def drop_unseen(root: Element) -> None:
    """Take out what is hidden or struck out, by its tag, its style or a plain rule for its class."""
    rules = _class_rules("".join(root.xpath(".//style/text()")))
    etree.strip_elements(root, *_UNSEEN, with_tail=False)
    for notice in root.xpath(".//noscript[string-length(normalize-space()) < 600]"):  # a longer one is the page's text
        notice.drop_tree()
    whole = length(root)
    for element in root.xpath(".//*[@style or @class or @hidden]"):
        style = " ".join(
            [element.get("style", ""), *(rules.get(name, "") for name in element.get("class", "").split())]
        )
        # What holds most of the page is hidden only until a script shows it.
        if element.get("hidden") is not None or _HIDING.search(style):
            if element.tag in ("span", "p") or length(element) <= whole / 2:
                element.drop_tree()
        elif _RAISING.search(style) and element.tag not in _BLOCKS:
            element.tag = "sup"


def _class_rules(sheet: str) -> dict[str, str]:
    rules, depth, selector = {}, 0, ""
    for text, brace in re.findall(r"([^{}]*)([{}]|\Z)", sheet):
        if brace == "{":
            depth, selector = depth + 1, text.strip()
        elif brace:
            if depth == 1 and re.fullmatch(r"\.[\w-]+", selector):
                rules[selector[1:]] = text
            depth, selector = max(depth - 1, 0), ""
    return rules


def html_blocks(root: Element) -> Iterator[tuple[Element, Block]]:
    """Each block, with the element that it is in."""
    drop_unseen(root)
    etree.strip_elements(root, "head")
    walk, inside, opener = etree.iterwalk(root, events=("start", "end")), [root], ""
    parts: list[str] = []
    numbers: dict[Element, int] = {}  # each list's last
    for event, element in walk:
        starts = event == "start"
        if element.tag in _BLOCKS or element is root:
            if text := re.sub(r"\n{3,}", "\n\n", settle("".join(parts))):
                level = _HEADINGS.get(inside[-1].tag, 0)
                yield inside[-1], Paragraph(text if level else opener + text, level)
                opener = ""
            parts = []
            inside = [*inside, element] if starts else inside[:-1]
        if element.tag == "li":
            opener = _bullet(element, numbers) if starts else ""
        if starts and element.tag == "table" and _is_data(element):
            walk.skip_subtree()
            yield element, _table(element)
        else:
            parts.append(_text_at(element, starts, inside[-1].tag == "pre"))


def _text_at(element: Element, starts: bool, is_preformatted: bool = False) -> str:
    text = (element.text if starts else element.tail) or ""
    text = text if is_preformatted else text.replace("\n", " ")
    if element.tag == "sup":
        return (UP if starts else DOWN) + text
    return f"\n{text}" if element.tag == "br" and not starts else text


def _bullet(item: Element, numbers: dict[Element, int]) -> str:
    if (parent := item.getparent()).tag != "ol":
        return "- "
    step = 1 if parent.get("reversed") is None else -1
    first = _number(parent, "start", 1 if step > 0 else len(parent))
    numbers[parent] = _number(item, "value", numbers[parent] + step if parent in numbers else first)
    return f"{numbers[parent]}. "


def _number(element: Element, attribute: str, default: int) -> int:
    digits = re.match(r"\d{1,6}", element.get(attribute, "").strip())
    return int(digits[0]) if digits else default


def _rows(table: Element) -> list[Element]:
    return [*table.xpath("thead/tr"), *table.xpath("tr | tbody/tr"), *table.xpath("tfoot/tr")]


def _is_data(table: Element) -> bool:
    if "infobox" in table.get("class", ""):
        return True
    if table.get("role") == "presentation" or next(table.iterdescendants("table", "h1", "h2"), None) is not None:
        return False
    rows = _rows(table)
    return any(len(row) > 1 for row in rows) and all(length(cell) <= _LONGEST_CELL for row in rows for cell in row)


def _table(table: Element) -> Grid:
    rows = [[_box(cell, row) for cell in row.iterchildren("td", "th")] for row in _rows(table)]
    return Grid(rows, caption=" ".join(map(_cell_text, table.findall("caption"))))


def _box(cell: Element, row: Element) -> Box:
    is_header = cell.tag == "th" or row.getparent().tag == "thead"
    return Box(_cell_text(cell), _number(cell, "colspan", 1), _number(cell, "rowspan", 1), is_header)


def _cell_text(cell: Element) -> str:
    parts = []
    for event, element in etree.iterwalk(cell, events=("start", "end")):
        if element.tag in _BLOCKS:
            parts.append(
                ", " if event == "start" and element.tag == "li" and element.getprevious() is not None else " "
            )
        if event == "start" or element is not cell:
            parts.append(_text_at(element, event == "start"))
    return re.sub(r" (?=[,;])", "", " ".join(settle("".join(parts)).split()))
