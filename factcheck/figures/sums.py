"""The arithmetic. Each function is given its figures, and checks what the claim says of them."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from statistics import fmean

from factcheck.figures.claims import Claim, Places
from factcheck.figures.quantity import MONEY, RELATIVE, Quantity
from factcheck.figures.working import NOWHERE, Check, Entry, Working, named_by, title

_MOST_SHOWN = 6  # terms in a line


class Operands:
    """Figures in one unit, with the signs that the claim means."""

    def __init__(self, claim: Claim, entries: Sequence[Entry]) -> None:
        self.claim, self.entries, self.named = claim, tuple(entries), named_by(entries)
        self.unit = next((entry.quantity.unit for entry in entries if entry.quantity.unit), "")
        same = [entry.quantity.converted(self.unit) for entry in entries]
        self._quantities = [quantity for quantity in same if quantity]
        self.are_alike = len(self._quantities) == len(entries)
        self.sign = _sign(claim, entries)
        self.values = [self.sign * quantity.value for quantity in self._quantities]
        self.figures = [figure for figure in claim.figures if not _is_named(claim, figure, self.named)]
        self.figures = [f for f in self.figures if not f.counts(len(entries))] or self.figures

    def asks(self, *cues: str) -> Places:
        return self.claim.asks(self.named, *cues)

    def shown(self, i: int) -> str:
        """As the source has it."""
        entry, value = self.entries[i], self.values[i]
        if entry.written.scale > 1 or entry.quantity.is_measure:
            return self.write(value)
        number = self.claim.notation.write(value / entry.quantity.scale, "%" if self.unit == "%" else "")
        return f"({number})" if value < 0 else number

    def write(self, value: float, unit: str | None = None, digits: int = 0) -> str:
        is_scaled = unit is None and self._quantities[0].scale > 1
        digits = digits or (6 if is_scaled or value % 1 else 15)
        return self.claim.notation.write(value, self.unit if unit is None else unit, digits=digits, short=is_scaled)

    def check(
        self, figure: Quantity, rule: Callable[..., float], unit: str | None = None, *, size: bool = False
    ) -> Check | None:
        """The figure against `rule(*values)`. With `size`, a figure with no sign stands for either sign."""
        try:
            value = rule(*self.values)
            slack = self._slack(rule, value)
        except ZeroDivisionError:
            return None
        instead = self.write(value, unit, 0 if unit is None else max(3, figure.digits + (abs(value) >= 1000)))
        result = Quantity(
            abs(value) if size and figure.value > 0 else value, slack or 1, self.unit if unit is None else unit
        )
        same = result.converted(figure.unit)
        if same is None and not {result.unit, figure.unit} <= MONEY:
            return None
        slack = abs(same.step) * bool(slack) if same else 0
        holds = figure.admits(same.value, slack) if same else None
        if same and not holds and unit is None:
            holds = self._rescaled(figure, same.value, slack, holds)
        return Check(
            (figure.start, figure.end), holds, instead, max(1, figure.digits * (figure.bound in ("exact", "about")))
        )

    def working(self, line: str, checks: Sequence[Check | None], used: Places, fit: float = 1) -> Iterator[Working]:
        if checks and all(checks):
            heading, fit = title(self.entries), min(fit, *(entry.fit for entry in self.entries))
            yield Working(
                self.entries, f"{heading}: {line}" if heading else line, tuple(filter(None, checks)), used, fit
            )

    def _slack(self, rule: Callable[..., float], value: float) -> float:
        """How far the rounding of the inputs can move the result."""
        if len(self.values) > 2:  # only totals and averages take more, and they rise with every input
            return abs(rule(*(v + q.slack for v, q in zip(self.values, self._quantities, strict=True))) - value)
        nudged = ([v + q.slack * (i == j) for j, v in enumerate(self.values)] for i, q in enumerate(self._quantities))
        return sum(abs(rule(*values) - value) for values in nudged)

    def _rescaled(self, figure: Quantity, value: float, slack: float, holds: bool | None) -> bool | None:
        """A bare number may be in the source's own scale. And a table that states no scale may still have one."""
        scale = self._quantities[0].scale
        if scale > 1 and figure.scale == 1 and not figure.unit and figure.bound in ("exact", "about"):
            is_bare = figure.admits(value / scale, slack / scale) and (self.unit in MONEY or len(self.values) > 1)
            return True if is_bare else None if figure.admits(value / scale, slack / scale) else holds
        if scale == 1 < figure.scale and self.entries[0].cell:
            close = replace(figure, bound="about") if figure.bound != "exact" else figure
            return None if any(close.admits(value * other) for other in (1e3, 1e6)) else holds
        return holds


def look_up(claim: Claim, entries: Sequence[Entry]) -> Iterator[Working]:
    """One figure for each entry, in order."""
    both = Operands(claim, entries)
    if len(both.figures) != len(entries) or claim.cue("every"):
        return
    parts = [Operands(claim, [entry]) for entry in entries]
    checks = [part.check(figure, float) for part, figure in zip(parts, both.figures, strict=True)]
    line = " / ".join(part.write(part.sign * part.values[0]) for part in parts)
    for working in both.working(line, checks, both.asks("than") if len(entries) > 1 else NOWHERE):
        yield replace(working, kind="cell")


def stated_change(claim: Claim, entry: Entry) -> Iterator[Working]:
    """A figure that is itself a change, as under "Growth"."""
    one = Operands(claim, [entry])
    if len(one.figures) == 1 and not claim.follows("new", one.figures[0].start) and one.asks("rise", "fall"):
        value = entry.quantity.value
        checks = [one.check(one.figures[0], lambda _: value, size=True), *_direction(one, value, ("rise",), ("fall",))]
        yield from one.working(one.write(value), checks, one.asks("rise", "fall", "earlier"))


def as_multiple(claim: Claim, entry: Entry, sign: int) -> Iterator[Working]:
    """A rise or a fall in percent, where the claim says "doubled" or "halved"."""
    one = Operands(claim, [entry])
    if [figure.unit for figure in one.figures] == ["times"]:
        factor, is_inverse = _factor(one.figures[0], bool(one.asks("fall")))
        check = one.check(factor, lambda percent: (1 + sign * percent / 100) ** (-1 if is_inverse else 1), "times")
        line = f"(1 {'+' if sign > 0 else '−'} {one.shown(0)})"
        yield from one.working(f"{'1 ÷ ' * is_inverse}{line} = {_bare(check)}", [check], one.asks("rise", "fall"))


def change(claim: Claim, old: Entry, new: Entry, fit: float = 1) -> Iterator[Working]:
    pair = Operands(claim, [new, old])
    up, down = (("rise", "more"), ("fall", "less")) if pair.asks("earlier") else (("rise",), ("fall",))
    moves = pair.asks(*up, *down, "change")
    is_multiplied = any(figure.unit == "times" for figure in pair.figures) and not claim.cue("ratio")
    if not pair.are_alike or not (moves or is_multiplied or (pair.asks("earlier") and claim.cue("ratio"))):
        return
    first = min((claim.words[i].start for i in moves), default=0)
    checks, lines = [], []
    for figure in pair.figures:
        if (at := _level(pair, figure, first)) is not None:
            checks.append(pair.check(figure, lambda *values, at=at: values[at]))
        else:
            check, line = _gap(pair, figure, bool(pair.asks(*down)))
            # "Inflation rose 5%" may mean that it reached 5%.
            is_level = (
                check and check.holds is False and pair.unit == figure.unit == "%" and figure.admits(pair.values[0])
            )
            checks.append(replace(check, holds=None) if check and is_level else check)
            lines.append(line)
    checks += _direction(pair, pair.values[0] - pair.values[1], up, down)
    used = moves | pair.asks("earlier", "since", "than", "difference")
    yield from pair.working("; ".join(lines) or _order(pair), checks, used, fit)


def compare(claim: Claim, first: Entry, second: Entry) -> Iterator[Working]:
    """Two figures, in the order in which the claim names them."""
    pair = Operands(claim, [first, second])
    if not pair.are_alike or len(pair.figures) > 1:
        return
    figure = pair.figures[0] if pair.figures else None
    gap = pair.values[0] - pair.values[1]
    if claim.cue("than") and pair.asks("more", "less") and not claim.vocabulary.has("place", " ".join(first.names[1:])):
        check, line = _gap(pair, figure, bool(pair.asks("less"))) if figure else (None, _order(pair))
        checks = [*[check] * bool(figure), *_direction(pair, gap, ("more",), ("less",))]
        yield from pair.working(line, checks, pair.asks("than", "more", "less"))
    elif not figure and (same := pair.asks("same")):
        yield from pair.working(_order(pair), [Check(claim.around(same), not gap, _order(pair))], same)
    elif figure and pair.asks("difference"):
        check, line = _gap(pair, replace(figure, value=abs(figure.value)), False)
        yield from pair.working(line, [check], pair.asks("difference"))
    elif figure and (
        figure.unit == "times" or (figure.unit == "%" and pair.unit != "%") or (claim.cue("ratio") and not figure.unit)
    ):
        yield from divide(pair, figure)


def divide(pair: Operands, figure: Quantity, fit: float = 1) -> Iterator[Working]:
    """The first as a share or a multiple of the second."""
    scale = 100 if figure.unit == "%" else 1
    check = pair.check(figure, lambda part, whole: scale * part / whole, figure.unit, size=True)
    line = f"{pair.shown(0)} ÷ {pair.shown(1)} = {_bare(check)}"
    yield from pair.working(line, [check], pair.claim.inside(pair.claim.cue("ratio", "share", "total")), fit)


def add_up(claim: Claim, entries: Sequence[Entry], fit: float = 1) -> Iterator[Working]:
    """Their average if the claim asks for one, or else their total."""
    terms = Operands(claim, entries)
    if not terms.are_alike or len(terms.figures) != 1 or len(entries) < 2:
        return
    count, is_average = len(entries), bool(terms.asks("average"))
    shown = [terms.shown(i) for i in range(min(count, _MOST_SHOWN))]
    line = " + ".join(shown if count <= _MOST_SHOWN else [*shown[:3], "…", terms.shown(count - 1)])
    check = terms.check(terms.figures[0], lambda *values: fmean(values) if is_average else math.fsum(values))
    line = f"({line}) ÷ {count}" if is_average else line
    # With no word for a total, the claim may mean each of them.
    is_label = claim.inside(claim.cue("total")) and not terms.asks("total")
    is_total = claim.cue("total") and (not is_label or len(claim.periods) > 1)
    fit = fit if is_average or is_total else min(fit, 0.4)
    used = terms.asks("total", "average")
    yield from terms.working(f"{line} = {_bare(check)}", [check], used, fit)


def _gap(pair: Operands, figure: Quantity, is_down: bool) -> tuple[Check | None, str]:
    """How far the first lies from the second, in the way that the figure's unit asks for."""
    a, b = pair.shown(0), pair.shown(1)
    if figure.unit == "times":
        factor, is_inverse = _factor(figure, is_down)
        check = pair.check(factor, lambda a, b: b / a if is_inverse else a / b, "times")
        line = f"{b} ÷ {a}" if is_inverse else f"{a} ÷ {b}"
        return check if min(pair.values) > 0 else None, f"{line} = {_bare(check)}"
    is_points = pair.unit == "%" and figure.unit in ("%", "points", "")
    unit = "points" if is_points else None
    difference = pair.check(
        replace(figure, unit="points") if is_points else figure, lambda a, b: a - b, unit, size=True
    )
    if figure.unit != "%" or (difference and difference.holds):
        return difference, f"{a} − {b} = {_bare(difference)}"
    percent = pair.check(figure, lambda a, b: 100 * (a - b) / abs(b), "%", size=True)
    return percent, f"({a} − {b}) ÷ {b} = {_bare(percent)}"


def _factor(figure: Quantity, is_down: bool) -> tuple[Quantity, bool]:
    """The multiple, and whether it is a fall: "more than halved" is a fall of more than twofold."""
    is_fraction = 0 < figure.value < 1
    return replace(figure, value=1 / figure.value, step=0.1) if is_fraction else figure, is_fraction or is_down


def _bare(check: Check | None) -> str:
    return check.instead.removesuffix("×") if check else ""


def _direction(pair: Operands, gap: float, up: tuple[str, ...], down: tuple[str, ...]) -> list[Check | None]:
    rises, falls = pair.asks(*up), pair.asks(*down)
    if rises and falls and not rises <= falls:  # "más bajo" holds the word for more
        return [None]
    instead = _order(pair) if len(pair.values) == 2 else pair.write(gap)
    return [Check(pair.claim.around(falls or rises), gap < 0 if falls else gap > 0, instead)] if rises | falls else []


def _order(pair: Operands) -> str:
    first, second = pair.values
    return f"{pair.shown(0)} {'>' if first > second else '<' if first < second else '='} {pair.shown(1)}"


def _level(pair: Operands, figure: Quantity, move: int) -> int | None:
    """0 if the figure is the new one, 1 if the old, None if the step. `move` is where the claim says "rose"."""
    claim = pair.claim
    if figure.unit != pair.unit and {figure.unit, pair.unit} & RELATIVE:
        return None
    if claim.follows("old", figure.start):  # one word can mean both "from" and "of", as in "a rise of 5"
        return None if claim.follows("whole", figure.start) and len(pair.figures) == 1 else 1
    is_noun = claim.follows("is", figure.start) and move < figure.start  # "the rise was $5m"
    return 0 if not is_noun and (claim.follows("new", figure.start) or figure.end < move - 1) else None


def _is_named(claim: Claim, figure: Quantity, named: Places) -> bool:
    """A figure that a label has, as in "Week 3", says which figure is meant."""
    return bool(claim.of(figure) & named)


def _sign(claim: Claim, entries: Sequence[Entry]) -> int:
    """Accounts write a loss or an expense as negative, and people speak of its size."""
    if any(figure.value < 0 and figure.unit not in RELATIVE for figure in claim.figures):
        return 1
    has, label = claim.vocabulary.has, " ".join(name for entry in entries[:1] for name in entry.names)
    is_gain, is_loss = bool(claim.cue("gain")), bool(claim.cue("loss"))
    if is_gain != is_loss and "(" in label and has("gain", label) and has("loss", label):
        # In "Income (loss)", the word in brackets is the negative one.
        return -1 if has("loss" if is_loss else "gain", " ".join(re.findall(r"\((.*?)\)", label))) else 1
    are_debits = all(entry.quantity.value < 0 and entry.quantity.unit in {"", *MONEY} for entry in entries)
    return -1 if are_debits and (is_loss or not is_gain) else 1
