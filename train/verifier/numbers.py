"""Ways to write a number or a date, and true and false things to say of one."""

import math
import random
import tomllib
from collections.abc import Callable
from pathlib import Path

from num2words import num2words

from factcheck.options import Language

PHRASES = tomllib.loads(Path(__file__).with_name("phrases.toml").read_text(encoding="utf-8"))

_RANGES = {
    "small": (3, 120),
    "count": (60, 90_000),
    "large": (8_000, 60_000_000),
    "money": (40_000, 9e9),
    "measure": (3, 1500),
    "percent": (2, 60),
}
_ROMAN = dict(enumerate("XII XIII XIV XV XVI XVII XVIII XIX XX XXI XXII".split(), 12))


def significant(value: float, digits: int) -> float:
    return float(f"{value:.{digits}g}")


class Numbers:
    """Random wordings in one language."""

    def __init__(self, rng: random.Random, language: Language) -> None:
        self.rng = rng
        self.language = language
        self.english = language is Language.EN

    def say(self, kind: str, **slots: object) -> str:
        return self.rng.choice(PHRASES[self.language][kind]).format(**slots)

    def draw(self, scale: str) -> float:
        if scale == "share":
            return round(self.rng.uniform(5, 95), self.rng.choice([0, 1]))
        low, high = _RANGES[scale]
        value = significant(math.exp(self.rng.uniform(math.log(low), math.log(high))), self.rng.choice([2, 3, 3, 4]))
        return round(value, 1 if scale in ("measure", "percent") else 0)

    def other(self, value: float, scale: str) -> float:
        """A clearly different value."""
        while True:
            factor = self.rng.choice([0.3, 0.5, 0.65, 0.75, 1.3, 1.5, 2, 3.1])
            changed = round(significant(value * factor, 3), 0 if value == int(value) else 1)
            if changed >= 2 and changed != value and not (scale == "share" and changed > 99):
                return changed

    def write(self, value: float, scale: str, words: bool = False) -> str:
        text = self._figure(value, words=words or self.rng.random() < (0.3 if scale == "small" else 0.12))
        if scale in ("percent", "share"):
            spelled = " percent" if self.english else " por ciento"
            return text + ("%" if text[-1].isdigit() and self.rng.random() < 0.7 else spelled)
        if scale != "money":
            return text
        if self.english:
            return f"${text}" if text[0].isdigit() else f"{text} dollars"
        return f"{text} de dólares" if text.endswith(("millón", "millones")) else f"{text} dólares"

    def _figure(self, value: float, words: bool) -> str:
        if words and value == int(value) == significant(value, 2):
            hundreds = self.english and 1100 <= value < 10_000 and value % 1000 and self.rng.random() < 0.6
            return f"{num2words(value // 100)} hundred" if hundreds else num2words(int(value), lang=self.language.value)
        unit = ""
        if value >= 1e6 and self.rng.random() < 0.65:
            billions = self.english and value >= 1e9
            value /= 1e9 if billions else 1e6
            unit = " billion" if billions else " million" if self.english else " millón" if value == 1 else " millones"
        text = f"{value:,.3f}".rstrip("0").rstrip(".")
        return (text if self.english else text.translate(str.maketrans(",.", ".,"))) + unit

    def describe(self, value: float, scale: str, true: bool, write: Callable[[float], str] | None = None) -> str:
        """A quantity that `value` meets, or one that it fails."""
        rng = self.rng
        write = write or (lambda number: self.write(number, scale))
        kinds = ["exact", "exact", "bound", "bound", "range", "range", "range", "about", "about"]
        kind = rng.choice(kinds + ["half", "half", "fraction"] * (scale == "share"))
        step = 10 ** math.floor(math.log10(value)) / rng.choice([1, 1, 2, 10])
        step = rng.choice([5, 10, 10]) if scale == "share" else max(step, 1)
        low, high = (math.ceil(value / step) - 1) * step, (math.floor(value / step) + 1) * step
        if kind == "half" and abs(value - 50) > 1:
            return self.say("majority" if (value > 50) == true else "minority")
        if kind == "fraction":
            named = PHRASES[self.language]["fractions"].items()
            fitting = [
                name for at, name in named if (abs(int(at) - value) < 2.5 if true else abs(int(at) - value) > 12)
            ]
            if fitting:
                return self.say("about", q=rng.choice(fitting))
        if kind == "bound" and low > 0:
            above = rng.random() < 0.5
            return self.say("above" if above else "below", q=write(low if above == true else high))
        if kind == "range":
            width = step * rng.choice([1, 1, 2])
            missing = rng.choice([(high, high + width), (low - width, low)])
            a, b = (low - step * (rng.random() < 0.25), high + step * (rng.random() < 0.25)) if true else missing
            if a > 0 and not (scale == "share" and b > 100):
                return self.say("between", a=write(a), b=write(b))
        if kind == "about":
            near = [r for digits in (1, 2) if abs((r := significant(value, digits)) - value) <= 0.05 * value]
            rounded = rng.choice(near or [value]) if true else significant(self.other(value, scale), 2)
            return self.say("nearly" if rounded > value and rng.random() < 0.3 else "about", q=write(rounded))
        if true:
            return write(value)
        if scale in ("money", "large") and rng.random() < 0.5:
            return write(value * rng.choice([1000, 10, 0.1] if value < 1e9 else [0.001, 0.1]))
        return write(self.other(value, scale))

    def date(self, year: int, month: int, day: int) -> str:
        kind = self.rng.choice(["in_year", "in_year", "in_month", "on_day"])
        return self.say(kind, q=year, m=PHRASES[self.language]["months"][month], d=day)

    def describe_year(self, year: int, true: bool) -> str:
        rng = self.rng
        kind = rng.choice(["year", "bound", "century", "century", "decade", "range"])
        shift = 0 if true else rng.choice([-1, 1])
        if kind == "century" and year % 100:
            number = year // 100 + 1 + (0 if true else rng.choice([-1, -1, -1, 1, -2]))
            name = num2words(number, to=rng.choice(["ordinal", "ordinal_num", "ordinal_num"]))
            return self.say("in_century", q=name if self.english else _ROMAN[number])
        if kind == "decade" and year % 100 >= 10:
            return self.say("in_decade", q=(year // 10 + shift * rng.choice([1, 1, 2])) * 10)
        low, high = (year - 1) // 10 * 10, (year // 10 + 1) * 10
        if kind == "bound":
            after = rng.random() < 0.5
            return self.say("after" if after else "before", q=low if after == true else high)
        if kind == "range":
            a, b = {0: (low, high), 1: (high, high + 10), -1: (low - 10, low)}[shift]
            return PHRASES[self.language]["between"][0].format(a=a, b=b)
        return self.say("in_year", q=year + shift * rng.choice([1, 2, 3, 9, 10, 18, 100]))
