"""A figure with its unit and precision, and which values bear it out."""

import math
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, Literal, Self

Bound = Literal["exact", "about", "nearly", "over", "under", "at least", "at most", "between"]

RELATIVE = frozenset({"%", "points", "times"})
MONEY = frozenset({"$", "€", "£", "¥", "CHF"})
TIME = frozenset({"s", "min", "hour", "day", "week", "month", "year", "decade"})

# How far a value may lie from a figure, as a share of it: for a round one, for "about", and before "about" is wrong.
_ROUND, _ABOUT, _FAR = 0.02, 0.06, 0.15


@dataclass(frozen=True)
class Quantity:
    value: float
    step: float = 1  # what its last digit is worth
    unit: str = ""
    scale: float = 1  # the multiplier that was stated for it, which `value` and `step` include
    bound: Bound = "exact"
    high: float = 0  # the other end, if the bound is "between"
    start: int = 0
    end: int = 0

    @property
    def slack(self) -> float:
        """How far rounding may have moved it. A whole number of things was counted, and not rounded."""
        return 0 if self.step == 1 and self.unit in {"", *MONEY} else self.step / 2

    @property
    def digits(self) -> int:
        return len(str(round(abs(self.value) / self.step)).strip("0"))

    @property
    def is_measure(self) -> bool:
        return bool(self.unit) and self.unit not in RELATIVE | MONEY

    def counts(self, things: int) -> bool:
        """Whether it could be how many figures went into a sum, as in "the two fires" or "the three-year average"."""
        return self.value == things > 1 and (not self.unit or self.unit in TIME)

    def scaled(self, scale: float) -> Self:
        return replace(self, value=self.value * scale, step=self.step * scale, high=self.high * scale, scale=scale)

    def admits(self, value: float, slack: float = 0) -> bool | None:
        """None if it is too close to call, given that `value` is only known to within `slack`."""
        verdicts = {self._admits(value - slack), self._admits(value + slack)}
        if (central := self._admits(value)) and self.bound in ("exact", "about", "nearly", "between"):
            return True
        if slack and abs(value - self.value) < slack:
            return None
        return central if not slack or verdicts == {central} or value == self.value else None

    def _admits(self, value: float) -> bool | None:
        gap, size, half = value - self.value, abs(self.value), self.step * 0.500001
        gap = 0 if abs(gap) <= 1e-9 * size else gap
        match self.bound:
            case "over":
                return gap > 0
            case "under":
                return gap < 0
            case "at least":
                return gap >= 0
            case "at most":
                return gap <= 0
            case "between":
                return gap >= 0 and value <= self.high
        # "4,200" may be rounded to the hundred.
        written = str(round(size / self.step))
        rounded = half * 10 ** (len(written) - len(written.rstrip("0"))) if size else half
        if self.bound == "exact":
            near, far = max(half, min(rounded, _ROUND * size)), max(self.step * 0.999, min(rounded, _ABOUT * size))
        elif self.bound == "about":
            near, far = max(min(half, _FAR * size), min(rounded, _FAR * size), _ROUND * size), _FAR * size
            near = max(near, _ABOUT * size) if self.digits <= 2 else near
            far = far if self.digits <= 2 else _ABOUT * size
        else:
            near, far = (min(half, _ROUND * size), _ABOUT * size) if gap > 0 else (0.1 * size, 0.2 * size)
        return True if abs(gap) <= near else None if abs(gap) <= far else False

    def converted(self, unit: str) -> Self | None:
        """In another unit, or None if there is no converting to it. A figure with no unit may count anything."""
        if set(self.unit.split()) & set(unit.split()) or self.unit == unit:
            return self
        if not (self.unit and unit):
            return None if {self.unit, unit} & RELATIVE else self
        mine, other = self.unit.split()[-1], unit.split()[-1]
        if {mine, other} & (RELATIVE | MONEY) or not _registry().Quantity(1, mine).is_compatible_with(other):
            return None
        value, stepped = (_registry().Quantity(v, mine).m_as(other) for v in (self.value, self.value + self.step))
        return replace(self, value=value, step=stepped - value, unit=unit)


@cache
def _registry() -> Any:
    import pint  # it takes half a second, and few claims need it

    registry: Any = pint.UnitRegistry()
    registry.define("decade = 10 * year")
    return registry


def decimals(value: float, digits: int = 3) -> int:
    """The decimal places that show this many digits."""
    return max(0, digits - 1 - math.floor(math.log10(abs(value)))) if value else 0
