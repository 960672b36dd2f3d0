"""OpenDocument text, which is HTML under other names."""

import re
from zipfile import ZipFile

from lxml import etree

from factcheck.sources.formats.html import read_html
from factcheck.sources.limits import office_file, parse_xml
from factcheck.text.content import Content

_TAGS = {"p": "p", "list": "ul", "list-item": "li", "table": "table", "table-row": "tr", "table-cell": "td"}
_TAGS |= {"line-break": "br", "table-header-rows": "thead", "note-citation": "sup", "note-body": "div"}
_UNSEEN = ("tracked-changes", "annotation", "covered-table-cell", "table-column", "desc", "title")
_LOOKS = {"text-line-through-style": "solid", "display": "none"}


def read_odt(data: bytes, name: str) -> Content:
    with office_file(data, name) as file:
        root = parse_xml(ZipFile(file).read("content.xml"))
        tags = {_attributes(style).get("name"): _tag_of(style) for style in root.iter("{*}style", "{*}list-style")}
        body = root.find("{*}body/{*}text")
        etree.strip_elements(body, *(f"{{*}}{tag}" for tag in _UNSEEN), with_tail=False)
        for note in list(body.iter("{*}note")):
            if (text := note.find("{*}note-body")) is not None and len(text):
                text[0].text = f"[{note.findtext('{*}note-citation')}] {text[0].text or ''}"
                body.append(text)
        for element in body.iter():
            _rename(element, tags)
        etree.strip_tags(body, "span")
        etree.cleanup_namespaces(body)
        return read_html(etree.tostring(body, encoding="unicode", method="html"), name)


def _attributes(element: etree._Element) -> dict[str, str]:
    return {key.rpartition("}")[2]: given for key, given in element.items()}


def _tag_of(style: etree._Element) -> str | None:
    looks = {key: given for child in style for key, given in _attributes(child).items()}
    if any(looks.get(key) == given for key, given in _LOOKS.items()):
        return "del"
    if re.match(r"super|[1-9]", looks.get("text-position", "")):
        return "sup"
    return "ol" if len(style) and style[0].tag.endswith("level-style-number") else None


def _rename(element: etree._Element, tags: dict[str | None, str | None]) -> None:
    kind, given = element.tag.rpartition("}")[2], _attributes(element)
    element.attrib.clear()
    element.tag = (kind in ("span", "p", "list") and tags.get(given.get("style-name"))) or _TAGS.get(kind, "span")
    if kind == "h" or given.get("style-name") == "Title":
        element.tag = f"h{min(int(given.get('outline-level', 0)) + 1, 6)}"
    elif kind in ("s", "tab"):
        element.text = " "
    elif kind == "table-cell":
        element.set("colspan", given.get("number-columns-spanned") or given.get("number-columns-repeated", "1"))
        element.set("rowspan", given.get("number-rows-spanned", "1"))
