"""The slides of a PowerPoint file, without those that are hidden or the speaker's notes."""

from collections.abc import Iterable, Iterator
from typing import Any

import pptx

from factcheck.sources.blocks import Block, Paragraph, write
from factcheck.sources.limits import office_file
from factcheck.sources.tables import Box, Grid
from factcheck.text.content import Content
from factcheck.text.raised import DOWN, UP, settle


def read_slides(data: bytes, name: str) -> Content:
    with office_file(data, name) as file:
        return write(_slides(pptx.Presentation(file).slides), name)


def _slides(slides: Iterable[Any]) -> Iterator[Block]:
    for number, slide in enumerate(slides, 1):
        if slide.element.get("show") != "0":
            title, location = slide.shapes.title, f"slide {number}"
            if title is not None:
                yield Paragraph(_text(title.text_frame.paragraphs), 2 if number > 1 else 1, location)
            yield from _shapes([shape for shape in slide.shapes if shape != title], location)


def _shapes(shapes: Iterable[Any], location: str) -> Iterator[Block]:
    for shape in shapes:
        if hasattr(shape, "shapes"):
            yield from _shapes(shape.shapes, location)
        elif shape.has_text_frame:
            yield from (Paragraph(_text([each]), location=location) for each in shape.text_frame.paragraphs)
        elif getattr(shape, "has_table", False):
            yield Grid([[_box(c, location) for c in row.cells if not c.is_spanned] for row in shape.table.rows])


def _box(cell: Any, location: str) -> Box:
    return Box(_text(cell.text_frame.paragraphs), cell.span_width, cell.span_height, location=location)


def _text(paragraphs: Iterable[Any]) -> str:
    return settle(" ".join("".join(map(_run, paragraph._p.content_children)) for paragraph in paragraphs))


def _run(run: Any) -> str:
    looks = {} if run.rPr is None else run.rPr.attrib
    if looks.get("strike", "noStrike") != "noStrike" or run.get("type") == "slidenum":
        return ""
    return f"{UP}{run.text}{DOWN}" if looks.get("baseline", "0")[0] not in "0-" else str(run.text)
