"""Superscripts. Set on the line, 10⁶ would be 106, and 310 with a note's mark 3104."""

import re
import unicodedata
from decimal import Decimal

UP, DOWN = "\x0e", "\x0f"  # a reader puts these around raised text

_RAISED = re.compile(f"{UP}([^{UP}{DOWN}]*){DOWN}")
_BASE = re.compile(r"(?:(?<![\w.,])(?:10|[2-9]|[a-zA-Z])|\d[a-z])$")
_UNIT = re.compile(r"(?<![^\W\d])(?:[kcdmµn]?m|ft|mi|yd)$")
_EXPONENT = re.compile(r"[-−–+]?\d{1,3}(?:\.\d+)?|[nx]")
_MARK = re.compile(r"\(?(\d{1,3}(?:\s?[,–-]\s?\d{1,3})*|[a-z])\)?")
_SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"
_TYPED = re.compile(f"(?<=\\d)[{_SUPERSCRIPTS}]+")
_POWER_OF_TEN = re.compile(
    r"(?<![\w.,])(?:(?P<times>\d(?:[.,]\d{1,6})?) ?[×x·] ?)?10\^(?P<exponent>[-−–]?(?:1[0-5]|\d))(?![.,]?\d)"
)
_LOWERED = str.maketrans(_SUPERSCRIPTS, "0123456789-")


def settle(text: str) -> str:
    """The text with single spaces, and with what was raised as a power, "10^6", or as a note's mark, "310[4]"."""
    text = _RAISED.sub(lambda match: _written(match, match[1]), text.replace(DOWN + UP, ""))
    lines = (" ".join(line.split()) for line in re.sub(f"[{UP}{DOWN}\xad\u200b\ufeff]", "", text).split("\n"))
    return unicodedata.normalize("NFC", "\n".join(lines).strip())


def spell_powers(text: str) -> str:
    """For the models, which take "10⁶" for 106 and do not know "10^6": a power of ten is written in full."""
    if text.isascii() and "^" not in text:
        return text
    text = _TYPED.sub(lambda match: _written(match, match[0].translate(_LOWERED)), text)
    return _POWER_OF_TEN.sub(_in_full, text)


def _in_full(power: re.Match[str]) -> str:
    exponent = int(re.sub("[−–]", "-", power["exponent"]))
    return f"{Decimal((power['times'] or '1').replace(',', '.')).scaleb(exponent):f}"


def _written(match: re.Match[str], spaced: str) -> str:
    before, raised = match.string[max(0, match.start() - 8) : match.start()], spaced.strip()
    if raised == "o":  # typed for an ordinal's or a degree's sign
        written = "º"
    elif raised in ("2", "3") and _UNIT.search(before):
        written = "²" if raised == "2" else "³"
    elif _EXPONENT.fullmatch(raised) and (raised[0] in "-−–+" or _BASE.search(before)):
        written = f"^{raised}"
    elif mark := _MARK.fullmatch(raised):
        written = f"[{mark[1]}]" + ("" if before.strip() else " ")
    else:
        written = f" {raised}" if raised[:1].isdigit() else raised
    return spaced.replace(raised, written, 1)
