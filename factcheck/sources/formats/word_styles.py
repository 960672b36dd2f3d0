"""What a Word file's styles and list definitions make of a paragraph or a run."""

import re
from collections import defaultdict
from functools import cache

from lxml.etree import _Element as Element

Looks = dict[str, str]

_LOOKS = tuple(f"{{*}}{look}" for look in "vanish strike dstrike vertAlign outlineLvl numId ilvl pStyle rStyle".split())
_LEVELS = 9
_ROMAN = {"m": 1000, "cm": 900, "d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50, "xl": 40, "x": 10, "ix": 9, "v": 5}


def value(parent: Element, path: str = ".", attribute: str = "val") -> str | None:
    """None if there is no such element, and empty if it has no such attribute."""
    element = parent if path == "." else parent.find(path)
    if element is None:
        return None
    return next((given for key, given in element.items() if key.rpartition("}")[2] == attribute), "")


def _own(properties: Element | None) -> Looks:
    found = () if properties is None else properties.iter(*_LOOKS)
    return {look.tag.rpartition("}")[2]: value(look) or "" for look in found}


class Styles:
    def __init__(self, root: Element) -> None:
        self._styles = {value(style, attribute="styleId"): style for style in root.iter("{*}style")}
        self._inherited = cache(self._inherit)

    def _inherit(self, key: str | None) -> Looks:
        looks: Looks = {}
        for _ in range(20):  # a style may be based on itself
            if not key or (style := self._styles.get(key)) is None:
                break
            looks = {"name": (value(style, "{*}name") or "").lower()} | _own(style) | looks
            key = value(style, "{*}basedOn")
        return looks

    def of(self, properties: Element | None, paragraph_style: str | None = None) -> Looks:
        own = _own(properties)
        style = own.get("pStyle") or own.get("rStyle") or ""
        return self._inherited(paragraph_style) | self._inherited(style) | own | {"style": style}

    @staticmethod
    def level(looks: Looks) -> int:
        """1 for the title, more for a heading, and 0 for body text."""
        if looks.get("name") == "title":
            return 1
        named = re.fullmatch(r"heading (\d)", looks.get("name", ""))
        depth = int(named[1]) if named else int(looks.get("outlineLvl") or _LEVELS) + 1
        return min(depth + 1, 6) if depth <= _LEVELS else 0


class Numbering:
    """Counts the items of each list, since the file holds no item's number."""

    def __init__(self, root: Element) -> None:
        self._kinds = {value(kind, attribute="abstractNumId"): kind for kind in root.iterchildren("{*}abstractNum")}
        self._lists = {value(each, attribute="numId"): each for each in root.iterchildren("{*}num")}
        self._counts: dict[str | None, dict[int, int]] = defaultdict(dict)
        self._begun: set[str | None] = set()

    def next_label(self, key: str | None, level: str | None) -> str:
        if key not in self._lists or (kind := value(self._lists[key], "{*}abstractNumId")) not in self._kinds:
            return ""
        formats, counts, depth = self._kinds[kind].findall("{*}lvl")[:_LEVELS], self._counts[kind], int(level or 0)
        if depth >= len(formats) or value(formats[depth], "{*}numFmt") == "bullet":
            return "-"
        if key not in self._begun:
            self._begun.add(key)
            for override in self._lists[key].iterfind("{*}lvlOverride/{*}startOverride"):
                counts[int(value(override.getparent(), attribute="ilvl") or 0)] = int(value(override) or 1) - 1
        starts = [int(value(each, "{*}start") or 1) for each in formats]
        counts[depth] = counts.get(depth, starts[depth] - 1) + 1
        for deeper in range(depth + 1, _LEVELS):
            counts.pop(deeper, None)
        label = (value(formats[depth], "{*}lvlText") or "")[:100]
        for index, each in enumerate(formats[: depth + 1]):
            label = label.replace(f"%{index + 1}", _spelt(counts.get(index, starts[index]), value(each, "{*}numFmt")))
        return label


def _spelt(number: int, form: str | None) -> str:
    text = "" if form == "none" else str(number)
    if form in ("lowerLetter", "upperLetter") and 0 < number < 100:
        text = chr(ord("a") + (number - 1) % 26) * ((number + 25) // 26)
    elif form in ("lowerRoman", "upperRoman") and 0 < number < 4_000:
        text = ""
        for numeral, size in (_ROMAN | {"iv": 4, "i": 1}).items():
            count, number = divmod(number, size)
            text += numeral * count
    return text.upper() if form and form.startswith("upper") else text
