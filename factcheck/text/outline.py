"""Say what each sentence is (a title, heading, list item, row or note), and what it stands under."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from factcheck.text.content import Kind, Sentence
from factcheck.text.dates import find_date
from factcheck.text.grids import Grid
from factcheck.text.layout_words import layout_words
from factcheck.text.raised import spell_powers
from factcheck.text.table import Table, write_row

_HASHES = re.compile(r"#{1,6}[ \t]+")
_ITEM = re.compile(r"[•◦▪●‣·\uf0b7]|[-*+–]\s|\(?(?:\d{1,3}(?:\.\d{1,2}){0,3}|[a-z]|[ivx]{2,4})[.)]\s")
_NOTE = re.compile(r"\[\^?\w{1,4}\]:?\s")
_BREAK = re.compile(r"[\n\r\v\f\x85\u2028\u2029]")
_STOP = re.compile(r"[.!…,;][\"'”’»)*_]{0,3}(?:\[\w{1,4}\])*$")
_HEADING_WORDS, _TITLE_WORDS, _CAPTION_CHARS = 8, 25, 400


@dataclass
class _Block:
    """The sentences from the start of a line to the end of one."""

    sentences: list[Sentence]
    text: str
    kind: Kind = "sentence"
    level: int = 0  # of a heading marked with "#"

    @property
    def is_open(self) -> bool:
        """Whether it is one short phrase with no full stop."""
        is_plain = self.kind == "sentence" and len(self.sentences) == 1 and not _STOP.search(self.text[-40:])
        return is_plain and len(self.text) < _CAPTION_CHARS and len(self.text.split()) <= _TITLE_WORDS

    @property
    def name(self) -> str:
        return self.text.strip("*_: ")

    @property
    def is_label(self) -> bool:
        return bool(layout_words().labels.fullmatch(self.name))


@dataclass(frozen=True)
class Outline:
    sentences: tuple[Sentence, ...]
    tables: tuple[Table, ...] = ()
    title: str | None = None


def outline(text: str, sentences: Sequence[Sentence], grids: Sequence[Grid], *, guess: bool = True) -> Outline:
    """Each line of a grid is one of the sentences. With `guess`, a heading needs no "#" to be taken for one."""
    blocks = list(_blocks(text, sentences, grids))
    _find_headings(blocks, guess)
    waiting = iter(grids)
    placed: list[Sentence] = []
    tables: list[Table] = []
    section = lead_in = label = None
    for index, block in enumerate(blocks):
        if block.kind == "row":
            grid = next(waiting)
            caption = _caption(blocks[max(0, index - 3) : index]) or section or ""
            tables.append(replace(grid.table, caption=caption))
            placed += _rows(block.sentences, grid, caption)
            lead_in = label = None
            continue
        if label and block.level and not block.is_label:  # a rating may be set as a heading
            block.kind = "sentence"
        field = block.text.partition(": ")[0]
        label = field if field != block.text and layout_words().labels.fullmatch(field) else label
        is_heading = block.kind in ("title", "heading")
        lead_in = lead_in if block.kind == "item" or block.is_open else None
        heading = None if is_heading or block.kind == "note" else lead_in or label or section
        placed += [_placed(sentence, block.kind, heading) for sentence in block.sentences]
        label = block.name if block.is_label else label if block.kind == "item" else None
        if is_heading and not label:
            section = block.name if block.kind == "heading" else None
        elif block.text.endswith(":") and block.kind == "sentence":
            lead_in = _one_line(block.sentences[-1].text)
    title = next((block.name for block in blocks[:3] if block.kind == "title"), None)
    return Outline(tuple(map(_with_powers, placed)), tuple(tables), title)


def _blocks(text: str, sentences: Sequence[Sentence], grids: Sequence[Grid]) -> Iterator[_Block]:
    numbers, number, end, grid = [], 0, 0, 0
    for sentence in sentences:
        while grid < len(grids) and grids[grid].table.end <= sentence.start:
            grid += 1
        number += bool(_BREAK.search(text, end, sentence.start))
        is_row = grid < len(grids) and grids[grid].table.start <= sentence.start
        numbers.append(-1 - grid if is_row else number)
        end = sentence.end
    for number, pairs in groupby(zip(numbers, sentences, strict=True), key=lambda pair: pair[0]):
        first, *rest = (sentence for _, sentence in pairs)
        if number < 0:
            yield _Block([first, *rest], "", "row")
            continue
        kind: Kind = "item" if _ITEM.match(first.text) else "note" if _NOTE.match(first.text) else "sentence"
        if hashes := _HASHES.match(first.text):
            first, kind = replace(first, text=first.text[hashes.end() :], start=first.start + hashes.end()), "heading"
        words = _one_line(" ".join(sentence.text for sentence in [first, *rest]))
        yield _Block([first, *rest], words, kind, hashes[0].count("#") if hashes else 0)


def _placed(s: Sentence, kind: Kind, heading: str | None) -> Sentence:
    return Sentence(s.text, s.start, s.end, s.location, s.speaker, kind, heading, s.written)  # `replace` is slow


def _with_powers(sentence: Sentence) -> Sentence:
    written = sentence.written or sentence.text
    return sentence if (spelt := spell_powers(written)) == written else replace(sentence, written=spelt)


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _find_headings(blocks: list[_Block], guess: bool) -> None:
    if marked := next((block for block in blocks[:3] if block.level), None):
        marked.kind = "title" if marked.level == 1 and not marked.is_label else "heading"
    if not guess or len(blocks) < 2:
        return
    is_open = [block.is_open for block in blocks]
    first = blocks[0]
    if not marked and is_open[0] and not all(is_open) and _may_head(first, _TITLE_WORDS) and not first.is_label:
        first.kind = "title"
    for index, block in enumerate(blocks[:-1]):
        if block.kind != "sentence" or (index and blocks[index - 1].is_label):
            continue
        # In a run of short lines, such as a list with no bullets, none heads what follows.
        above = blocks[index - 1]
        is_alone = not is_open[index + 1] and not (index and is_open[index - 1] and above.kind == "sentence")
        is_over_text = blocks[index + 1].kind in ("sentence", "item", "row") and not above.text.endswith(":")
        is_section = is_open[index] and is_alone and is_over_text
        if block.is_label or (is_section and _may_head(block, _HEADING_WORDS)):
            block.kind = "heading"


def _may_head(block: _Block, most_words: int) -> bool:
    words, name = layout_words(), block.name
    is_aside = words.byline.match(name) or words.units.match(name) or find_date(name) or not name[:1].isalnum()
    is_field = ": " in name and (most_words == _HEADING_WORDS or words.labels.fullmatch(name.partition(":")[0]))
    is_phrase = len(name.split()) <= most_words and not name[:1].islower() and not block.text.endswith(":")
    return is_phrase and not is_aside and not is_field


def _caption(above: list[_Block]) -> str:
    """The line over a table, with those over that if it gives only the units or the period."""
    if not above or above[-1].kind in ("row", "item", "note"):
        return ""
    words, block = layout_words(), above[-1]
    name = block.name[:_CAPTION_CHARS]
    is_period = block.is_open and len(name.split()) < 10 and re.search(r"\b(?:19|20)\d\d$", name)
    if words.units.match(name) or (name.startswith("(") and name.endswith(")")):
        return f"{_caption(above[:-1])} {name}".strip()
    if is_period and len(above) > 1 and (above[-2].is_open or above[-2].kind in ("title", "heading")):
        return f"{above[-2].name[:_CAPTION_CHARS]}, {name}"
    if block.kind != "sentence" or block.is_open or words.caption.match(name):
        return name
    last = _one_line(block.sentences[-1].text)
    return last.rstrip(":.") if last.endswith(":") or words.announces.search(last) else ""


def _rows(lines: list[Sentence], grid: Grid, caption: str) -> Iterator[Sentence]:
    """A row that is a label alone, such as "Current assets", heads those under it as far as their total."""
    table, group = grid.table, ""
    rows = {end: [cell.text for cell in row] for (_, end), row in zip(grid.row_lines, table.rows, strict=True)}
    for line in lines:
        if not (cells := rows.get(line.end)):
            yield replace(line, kind="heading", heading=caption or None)
            continue
        is_group = len(cells) > 1 and not any(cells[1:]) and not any(map(str.isdigit, cells[0][-1:]))
        heading = ": ".join(filter(None, [caption, "" if is_group else group]))
        written = cells[0] if is_group else write_row(table.columns, cells)
        yield replace(line, kind="row", heading=heading or None, written=written)
        group = cells[0].rstrip(":") if is_group else "" if layout_words().total.match(cells[0]) else group
