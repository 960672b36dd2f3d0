"""Read the figures in a text, and write figures, as a language does."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache

from text_to_num import Token, find_numbers

from factcheck.figures.patterns import Phrases, fold
from factcheck.figures.quantity import MONEY, Bound, Quantity, decimals
from factcheck.languages import profile
from factcheck.options import Language

YEAR = re.compile(r"(?:1[5-9]|20)\d\d")

# Not part of a code, a time, a score or a date in figures.
_DIGITS = re.compile(
    r"(?<![\d.,:/_^[])(?:\d{1,3}(?:[\xa0’']\d{3}){1,5}(?:[.,]\d{1,9})?|\d{1,18}(?:[.,]\d{1,9}){0,6}|\.\d{1,9})(?![.,:/^]?\d)"
)
_DECIMAL_MARKS = {
    mark: re.compile(rf"\d[{mark}]\d\d?(?![.,]?\d)|\d[{other}]\d{{3}}[{other}]\d") for mark, other in (".,", ",.")
}
_TOKEN = re.compile(r"\w+|\S")
_MINUS = re.compile(r"(?<![\w%)])[-–]$")
_NEAR = 30  # characters


@dataclass(frozen=True)
class QuantityWords:
    decimal: str
    group: str
    article: re.Pattern[str]
    range: str
    scale_note: re.Pattern[str]
    unscaled: re.Pattern[str]
    large: tuple[tuple[float, str], ...]
    points: str
    money: str
    scales: dict[str, float]
    money_scales: dict[str, float]
    units: dict[str, str]
    bounds: dict[str, Bound]
    named: dict[str, tuple[float, str]]


class _Token(Token):
    def __init__(self, match: re.Match[str]) -> None:
        self.match = match

    def text(self) -> str:
        return self.match[0]


class Notation:
    def __init__(self, language: Language, decimal: str) -> None:
        self.language, self.decimal = language, decimal
        self.words = words = profile(language, "quantities", QuantityWords)
        self.scales, self._money_scales = Phrases(words.scales), Phrases(words.money_scales)
        self.units, self._named = Phrases(words.units), Phrases(words.named)
        self._bounds = Phrases(words.bounds, after=r"\s*$")
        self._currencies = Phrases(
            {p: unit for p, unit in words.units.items() if unit in MONEY and "|" in p}, after=r"\s?$"
        )
        self._range = re.compile(words.range.replace("#", "\0") + "$")

    def read(self, text: str) -> list[Quantity]:
        """Offsets take in the words that bound a figure, its scale and its unit. Years are left out."""
        folded = fold(text)
        found: list[Quantity] = []
        for number in sorted(self._numbers(text, folded), key=lambda number: (number.start, -number.end)):
            if found and number.start < found[-1].end:
                continue
            if quantity := self._whole(folded, number, found[-1].end if found else 0):
                joined = self._as_range(folded, found[-1], quantity) if found else None
                found[len(found) - bool(joined) :] = [joined or quantity]
        return [quantity for quantity in found if quantity.unit or not _is_code(folded, quantity)]

    def number(self, digits: str) -> Quantity | None:
        """Only a single mark before three digits is ambiguous, and then the text's custom decides."""
        parts = re.split(r"[.,]", re.sub(r"[\s’']", "", digits))
        marks = re.findall(r"[.,]", digits)
        is_grouping = len(parts[-1]) == 3 and parts[0] not in ("", "0") and len(parts[0]) <= 3
        is_whole = not marks or (
            len(set(marks)) == 1 and (len(marks) > 1 or (is_grouping and marks[0] != self.decimal))
        )
        whole, fraction = (parts, "") if is_whole else (parts[:-1], parts[-1])
        if any(len(part) not in (2, 3) for part in whole[1:]) or (len(whole) > 1 and len(whole[-1]) != 3):
            return None
        return Quantity(float(f"{''.join(whole)}.{fraction}"), 10 ** -len(fraction))

    def stated_scale(self, heading: str) -> float:
        """The scale that a caption or header sets, as "in thousands" does."""
        match = self.words.scale_note.search(fold(heading))
        word = match[match.lastindex or 0] if match else ""
        return (self.scales.at(word) or self._money_scales.at(word) or (1, 0))[0]

    def is_unscaled(self, label: str) -> bool:
        return bool(self.words.unscaled.search(fold(label)))

    def stated_unit(self, heading: str) -> str:
        """The unit that a caption or header sets: any in brackets, or a currency or percent that is not a name."""
        folded = fold(heading)
        for unit, start, end in self.units.find(folded):
            before = YEAR.sub("", folded[:start]).rstrip()
            if before.endswith("(") and folded[end : end + 1] == ")" and unit != "times":
                return unit
            is_name = folded[start].isalpha() and before[-3:].isalpha() and len(before) > 2  # "Zone EUR", not "in EUR"
            if unit in {"%", *MONEY} and not before[-1:].isdigit() and (not is_name or self.stated_scale(heading) > 1):
                return unit
        return ""

    def write(self, value: float, unit: str = "", *, digits: int = 12, short: bool = False) -> str:
        """With `short`, a large value is written in millions and so on."""
        scale, word = next(((s, f" {w}") for s, w in self.words.large[::-1] if short and abs(value) >= s), (1, ""))
        number = f"{abs(value) / scale:,.{decimals(value / scale, digits)}f}"
        number = number.rstrip("0").rstrip(".") if "." in number else number
        number = number.translate({ord("."): self.words.decimal, ord(","): self.words.group}) + word
        sign = "−" if value < 0 else ""
        if unit in MONEY:
            return sign + self.words.money.format(number=number, currency=unit + " " * unit.isalpha()).strip()
        name = {"": "", "times": "×", "%": "%", "points": f" {self.words.points}"}.get(unit, f" {unit.split(' ')[-1]}")
        return sign + number + name.replace("**2", "²").replace("deg", "°")

    def _numbers(self, text: str, folded: str) -> Iterator[Quantity]:
        for (value, unit), start, end in self._named.find(folded):
            yield Quantity(value, 0.1 if unit else 1, unit, bound="about" if unit else "exact", start=start, end=end)
        for match in _DIGITS.finditer(folded):
            if number := self.number(match[0]):
                yield replace(number, start=match.start(), end=match.end())
        tokens = [_Token(match) for match in _TOKEN.finditer(text.replace("-", " "))]
        for found in find_numbers(tokens, self.language.value, 0):
            start, end = tokens[found.start].match.start(), tokens[found.end - 1].match.end()
            if (not found.is_ordinal and not self.scales.at(folded, start)) or found.value == 1000:
                yield Quantity(found.value, start=start, end=end)

    def _whole(self, text: str, number: Quantity, free: int) -> Quantity | None:
        """The number with the words that belong to it. Those before offset `free` are another's."""
        start, end, unit, scale = number.start, number.end, number.unit, 1.0
        written = text[start:end]
        start = _sign_start(text, start, free)
        is_negative = start < number.start
        if money := next(self._currencies.find(text, max(free, start - _NEAR), start), None):
            unit, start = money[0], _sign_start(text, money[1], free)
            is_negative |= start < money[1]
        elif text[start - 1 : start].isalpha():
            return None
        if not number.unit:
            gap = _after_gap(text, end)
            scale, end = self.scales.at(text, gap) or (unit and self._money_scales.at(text, gap)) or (1, end)
            stated, stop = self.units.at(text, _after_gap(text, end)) or ("", end)
            unit, end = (stated, stop) if not unit or stated == unit else (unit, end)
        is_bare = (start, end) == (number.start, number.end)
        if (is_bare and YEAR.fullmatch(written)) or text[end : end + 1].isalpha():
            return None
        bound, start, _ = next(self._bounds.find(text, max(free, start - _NEAR), start), (number.bound, start, 0))
        if is_bare and start == number.start and self.words.article.fullmatch(written):
            return None
        value = -number.value if is_negative else number.value
        return replace(number, value=value, unit=unit, bound=bound, start=start, end=end).scaled(scale)

    def _as_range(self, text: str, low: Quantity, high: Quantity) -> Quantity | None:
        before = text[max(0, low.start - _NEAR) : low.start]
        match = self._range.search(f"{before}\0{text[low.end : high.start]}\0")
        low = low.scaled(high.scale) if low.scale == 1 and low.value * high.scale < high.value else low
        if not match or low.value >= high.value or (low.unit and high.unit and low.unit != high.unit):
            return None
        # Two bare numbers round a dash are as often a score, and "12% to $5m" is no range at all.
        if not (low.unit or high.unit or match.start() < len(before)) or (low.unit == "%" and not high.unit):
            return None
        start = low.start - len(before) + match.start()
        return replace(low, unit=low.unit or high.unit, bound="between", high=high.value, start=start, end=high.end)


def _after_gap(text: str, offset: int) -> int:
    return offset + (text[offset : offset + 1] in (" ", "\xa0", "-"))


def _sign_start(text: str, start: int, free: int) -> int:
    """Where the minus sign before `start` is, if there is one. Straight after another figure, it is a dash."""
    is_sign = _MINUS.search(text, max(0, start - 2), start) and (not free or start - free > 2)
    return start - 1 if is_sign else start


def _is_code(text: str, number: Quantity) -> bool:
    """As in "COVID-19", "2018-19" and "won 3-1"."""
    return bool(re.fullmatch(r"\w[-–]", text[max(0, number.start - 2) : number.start])) or bool(
        re.fullmatch(r"[-–]\d", text[number.end : number.end + 2])
    )


@cache
def notation(language: Language, decimal: str = "") -> Notation:
    return Notation(language, decimal or profile(language, "quantities", QuantityWords).decimal)


def notation_of(text: str, language: Language, usual: Notation | None = None) -> Notation:
    """Countries that share a language differ in their decimal mark, so the text's own clear cases come first."""
    point, comma = (len(pattern.findall(text, 0, 20_000)) for pattern in _DECIMAL_MARKS.values())
    return notation(language, "." if point > comma else ",") if point != comma else usual or notation(language)
