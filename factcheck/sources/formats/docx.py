"""The text of a Word file as it reads with tracked changes accepted: body, tables, text boxes and notes."""

from collections.abc import Iterator

import docx
from docx.oxml import parse_xml
from lxml import etree

from factcheck.sources.limits import office_file
from factcheck.text.content import check_length

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_CHARACTERS = {f"{_W}tab": " ", f"{_W}br": "\n", f"{_W}cr": "\n", f"{_W}noBreakHyphen": "-"}
# Deleted and moved-away text, and the second copy of each text box that is kept for older programs.
_UNSEEN = (f"{_W}del", f"{_W}moveFrom", f"{_W}pPr", "{*}Fallback")


def word_text(data: bytes, name: str) -> str:
    with office_file(data, name) as file:
        document = docx.Document(file)
        notes = [link for link in document.part.rels.values() if link.reltype.endswith(("/footnotes", "/endnotes"))]
        blocks, length = [], 0
        for root in [document.element, *(parse_xml(link.target_part.blob) for link in notes)]:
            etree.strip_elements(root, *_UNSEEN)
            for block in _blocks(root):
                blocks.append(block)
                length += len(block)
                check_length(length, name)
        return "\n\n".join(blocks)


def _blocks(parent: etree._Element) -> Iterator[str]:
    # python-docx's own `paragraphs` leaves out tables, insertions, content controls and text boxes.
    for child in parent:
        if child.tag == f"{_W}p":
            boxes = child.findall(f".//{_W}txbxContent")
            for box in boxes:
                box.getparent().remove(box)
            runs = child.iter(f"{_W}t", *_CHARACTERS)
            if text := "".join(_CHARACTERS.get(run.tag) or run.text or "" for run in runs).strip():
                yield text
            for box in boxes:
                yield from _blocks(box)
        elif child.tag == f"{_W}tr":
            if cells := [cell for cell in (" ".join(_blocks(cell)) for cell in child) if cell]:
                yield " | ".join(cells)
        else:
            yield from _blocks(child)
