"""The few blocks that every format gives, and the plain text that they are written as.

The text alone keeps the structure, so it survives an export or a paste: `# Title`, `## Heading`, `- item`, `1. item`,
`| a | b |` and `[4] note`. `factcheck.text` reads it back.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from factcheck.errors import InputError
from factcheck.sources.formats.spoken import spoken_table
from factcheck.sources.tables import Grid, table_lines
from factcheck.text.content import Content, check_length
from factcheck.text.excerpt import Excerpt


@dataclass(frozen=True)
class Paragraph:
    """An item or a note starts with its bullet or number."""

    text: str
    level: int = 0  # 1 for a title, and 2 to 6 for a heading
    location: str | None = None
    turns_page: tuple[tuple[int, str], ...] = ()  # each offset from which it is at another location


Block = Paragraph | Grid


def write(blocks: Iterable[Block], name: str) -> Content:
    text, length, marked = Excerpt(), 0, None
    for block in blocks:
        for gap, piece, location in _pieces(block, name):
            length += len(gap) + len(piece)
            check_length(length, name)
            text.separate(gap)
            if location != marked:
                text.mark(marked := location)
            text.add(piece)
    if not length:
        raise InputError(f"{name} has no text.")
    return text.content()


def _pieces(block: Block, name: str) -> Iterable[tuple[str, str, str | None]]:
    if isinstance(block, Grid):
        yield from table_lines(block, name)
    elif block.level and block.text:
        yield "\n\n", f"{'#' * block.level} {' '.join(block.text.split())}", block.location
    elif block.text:
        places = [(0, block.location), *block.turns_page]
        for (start, location), (end, _) in zip(places, [*places[1:], (None, None)], strict=True):
            yield "" if start else "\n\n", block.text[start:end], location


def write_or_speech(blocks: Iterable[Block], name: str) -> Content:
    """For a document that may be little but a table of speakers and their words."""
    blocks = list(blocks)
    source = write(blocks, name)
    grids = [block for block in blocks if isinstance(block, Grid)]
    spoken = len(grids) == 1 and spoken_table(([box.text for box in row] for row in grids[0].rows), name)
    outside = sum(len(block.text) for block in blocks if isinstance(block, Paragraph))
    return spoken if spoken and outside < len(spoken.text) / 4 else source


def title_of(source: Content) -> str | None:
    heading = re.match(r"# (.+)", source.text)
    return heading[1] if heading else None
