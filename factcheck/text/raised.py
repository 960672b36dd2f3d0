"""Superscripts. Set on the line, 10⁶ would be 106, and 310 with a note's mark 3104."""

import re
import unicodedata

UP, DOWN = "\x0e", "\x0f"  # a reader puts these around raised text

_RAISED = re.compile(f"{UP}([^{UP}{DOWN}]*){DOWN}")
_BASE = re.compile(r"(?:(?<![\w.,])(?:10|[2-9]|[a-zA-Z])|\d[a-z])$")
_UNIT = re.compile(r"(?<![^\W\d])(?:[kcdmµn]?m|ft|mi|yd)$")
_EXPONENT = re.compile(r"[-−–+]?\d{1,3}(?:\.\d+)?|[nx]")
_MARK = re.compile(r"\(?(\d{1,3}(?:\s?[,–-]\s?\d{1,3})*|[a-z])\)?")
_SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"
_TYPED = re.compile(f"(?<=\\d)[{_SUPERSCRIPTS}]+")
_LOWERED = str.maketrans(_SUPERSCRIPTS, "0123456789-")


def settle(text: str) -> str:
    """The text with single spaces, and with what was raised as a power, "10^6", or as a note's mark, "310[4]"."""
    text = _RAISED.sub(lambda match: _written(match, match[1]), text.replace(DOWN + UP, ""))
    lines = (" ".join(line.split()) for line in re.sub(f"[{UP}{DOWN}\xad\u200b\ufeff]", "", text).split("\n"))
    return unicodedata.normalize("NFC", "\n".join(lines).strip())


def spell_powers(text: str) -> str:
    """The same for superscript characters after a figure, which the models' tokenizers take for more digits."""
    return _TYPED.sub(lambda match: _written(match, match[0].translate(_LOWERED)), text)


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
