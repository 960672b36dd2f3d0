"""A Word file as it reads with tracked changes accepted: body, lists, tables, equations, text boxes and notes."""

from collections.abc import Iterator
from itertools import chain, islice
from zipfile import ZipFile

from lxml import etree
from lxml.etree import _Element as Element

from factcheck.errors import InputError
from factcheck.sources.blocks import Block, Paragraph, write_or_speech
from factcheck.sources.formats.word_styles import Numbering, Styles, value
from factcheck.sources.limits import office_file, parse_xml
from factcheck.sources.tables import EMPTY, Box, Grid
from factcheck.text.content import Content
from factcheck.text.raised import DOWN, UP, settle

MAX_RUNS = 400_000

# Any namespace matches, since Strict Open XML has the same names in another.
# These are deleted and moved-away text, and the second copy of each text box that is kept for older programs.
_UNSEEN = ("{*}del", "{*}moveFrom", "{*}Fallback", "{*}rPrChange", "{*}pPrChange")
_CHARACTERS = {"tab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_AROUND = {"sup": ("^", ""), "num": ("", "/"), "d": ("(", ")"), "rad": ("√", "")}  # the parts of an equation
_NOTES = ("footnote", "endnote")


def read_word(data: bytes, name: str) -> Content:
    with office_file(data, name) as file:
        archive = ZipFile(file)
        main = parse_xml(archive.read("_rels/.rels")).xpath("*[contains(@Type, 'ships/officeDocument')]/@Target")[0]
        parts = [
            parse_xml(archive.read(path) if path in archive.namelist() else b"<none/>")
            for path in (f"word/{part}.xml" for part in ("styles", "numbering", "footnotes", "endnotes"))
        ]
        reader = _Reader(Styles(parts[0]), Numbering(parts[1]))
        body = parse_xml(archive.read(main.lstrip("/")))
        runs = chain.from_iterable(root.iter("{*}p", "{*}r", "{*}tc") for root in [body, *parts[2:]])
        if next(islice(runs, MAX_RUNS, None), None) is not None:
            raise InputError(
                f"{name} has more paragraphs and runs than the limit of {MAX_RUNS:,}. Split it into parts."
            )
        return write_or_speech(reader.document(body, parts[2:]), name)


def _name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


class _Reader:
    def __init__(self, styles: Styles, numbering: Numbering) -> None:
        self._styles, self._numbering = styles, numbering
        self._cited: dict[tuple[str, str | None], int] = {}

    def document(self, body: Element, notes: list[Element]) -> Iterator[Block]:
        for root in [body, *notes]:
            for deleted in [row for row in root.iter("{*}tr") if row.find("{*}trPr/{*}del") is not None]:
                deleted.getparent().remove(deleted)
            etree.strip_elements(root, *_UNSEEN)
        yield from self._blocks(body)
        for note in (note for root in notes for note in root):
            if number := self._cited.get((_name(note), value(note, attribute="id"))):
                yield Paragraph(f"[{number}] {self._flat(note)}")

    def _blocks(self, parent: Element) -> Iterator[Block]:
        for child in filter(len, parent):
            if (kind := _name(child)) == "p":
                yield from self._paragraph(child)
            elif kind == "tbl":
                yield from self._table(child)
            else:
                yield from self._blocks(child)

    def _paragraph(self, paragraph: Element) -> Iterator[Block]:
        boxes = list(paragraph.iter("{*}txbxContent"))
        for box in boxes:
            box.getparent().remove(box)
        looks = self._styles.of(paragraph.find("{*}pPr"))
        if text := settle("".join(self._pieces(paragraph, looks.get("style")))):
            level = self._styles.level(looks)
            label = self._numbering.next_label(looks.get("numId"), looks.get("ilvl"))
            yield Paragraph(f"{label} {text}".lstrip(), level if len(text) < 300 else 0)
        for box in boxes:
            yield from self._blocks(box)

    def _pieces(self, parent: Element, style: str | None) -> Iterator[str]:
        for child in parent:
            kind = _name(child)
            if kind == "t":
                yield child.text or ""
            elif kind in _CHARACTERS:
                yield _CHARACTERS[kind]
            elif (note := kind.removesuffix("Reference")) in _NOTES:
                number = self._cited.setdefault((note, value(child, attribute="id")), len(self._cited) + 1)
                yield f"[{number}]"
            elif kind == "r":
                looks = self._styles.of(child.find("{*}rPr"), style)
                if not any(
                    looks.get(look) not in (None, "0", "false", "off") for look in ("vanish", "strike", "dstrike")
                ):
                    text = "".join(self._pieces(child, style))
                    yield f"{UP}{text}{DOWN}" if looks.get("vertAlign") == "superscript" else text
            elif not kind.endswith("Pr"):
                before, after = _AROUND.get(kind, ("", ""))
                yield from (before, *self._pieces(child, style), after)

    def _flat(self, parent: Element) -> str:
        texts = (
            block.text if isinstance(block, Paragraph) else "; ".join(" ".join(b.text for b in r) for r in block.rows)
            for block in self._blocks(parent)
        )
        return " ".join(texts)

    def _table(self, table: Element) -> Iterator[Block]:
        rows = [(row, list(_children(row, "tc"))) for row in _children(table, "tr")]
        if all(len(cells) < 2 for _, cells in rows) or table.find(".//{*}tbl") is not None:  # a frame, not data
            yield from (block for _, cells in rows for cell in cells for block in self._blocks(cell))
            return
        grid: list[list[Box]] = [[]]
        for row, cells in rows:
            boxes = [EMPTY] * _count(row, "{*}trPr/{*}gridBefore", 0)
            is_header = value(row, "{*}trPr/{*}tblHeader") not in (None, "0", "false")
            for cell in cells:
                is_merged = value(cell, "{*}tcPr/{*}vMerge") in ("", "continue") and len(boxes) < len(grid[-1])
                box = grid[-1][len(boxes)] if is_merged else Box(self._flat(cell), is_header=is_header)
                boxes += [box] * _count(cell, "{*}tcPr/{*}gridSpan", 1)
            grid.append(boxes)
        yield Grid(grid)


def _children(parent: Element, kind: str) -> Iterator[Element]:
    """Also those inside a content control."""
    for child in parent:
        yield from [child] if _name(child) == kind else _children(child, kind)


def _count(parent: Element, path: str, default: int) -> int:
    return min(int(value(parent, path) or default), 63)  # Word's most columns
