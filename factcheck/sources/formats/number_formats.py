"""A spreadsheet's value as its number format shows it."""

import datetime
import re
from decimal import ROUND_HALF_UP, Context, Decimal

_TOKEN = re.compile(r'"[^"]*"|\\.|[_*].|\[[^\]]*\]|(?i:general)|(?:[#0?]|\.(?=[#0?]))[#0?,.]*(?:[eE][+-]0+)?|.')
_DATE_PART = re.compile(r'"[^"]*"|\\.|\[[^\]]*\]|(?i:d+|m+|y+)|.')
_DATE_CODES = {"ddd": "%a", "dddd": "%A", "dd": "%d", "mmm": "%b", "mmmm": "%B", "mm": "%m", "yy": "%Y", "yyyy": "%Y"}
_EXACT = Context(prec=400, rounding=ROUND_HALF_UP)


def format_value(value: object, code: str) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return _number(value, code)
    if isinstance(value, datetime.datetime):
        return _date(value, code.partition(";")[0])
    if isinstance(value, datetime.time):
        return value.isoformat("seconds" if "s" in code else "minutes")
    if isinstance(value, datetime.timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    return "" if value is None else str(value).replace("_x000D_", "")  # Excel's escape for a carriage return


def _date(value: datetime.datetime, code: str) -> str:
    """A date all in figures is written year first, since the order that the sheet shows depends on the computer."""
    parts = _DATE_PART.findall(code)
    used = {part[0].lower() for part in parts}
    if "h" in used or not used & {"d", "m", "y"}:
        return value.isoformat(" ", "seconds" if "s" in used else "minutes")
    if "mmm" not in code.lower() and "d" in used:
        return value.date().isoformat()
    plain = {"d": str(value.day), "m": str(value.month)}
    shown = (
        value.strftime(_DATE_CODES[p.lower()]) if p.lower() in _DATE_CODES else plain.get(p.lower()) for p in parts
    )
    return "".join(text or _literal(part) for text, part in zip(shown, parts, strict=True)).strip()


def _number(value: float, code: str) -> str:
    sections: list[list[str]] = [[]]  # for positive, negative and zero
    for token in _TOKEN.findall(code[:255]):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    index = 1 if value < 0 and len(sections) > 1 else 2 if value == 0 and len(sections) > 2 else 0
    tokens = sections[index]
    digits = [token for token in tokens if token[0] in "#0?" or (token[1:2] in ("#", "0", "?") and token[0] == ".")]
    digits += [token for token in tokens if token.lower() in ("general", "@")]
    if len(digits) > 1 or re.search(r"\[[<>=]", code) or not code:  # fractions, telephone numbers, conditions
        return _general(value)
    size = Decimal(_general(abs(value))) * 100 ** tokens.count("%")
    text = "".join(_digits(size, token) if token in digits else _literal(token) for token in tokens).strip()
    # Red alone may mark a negative number, and text has no colour.
    is_signed = value >= 0 or not digits or (index and re.search(r"[-−(]", text))
    return text if is_signed else f"-{text}"


def _general(value: float) -> str:
    return str(value) if isinstance(value, int) else f"{value:.15g}"


def _digits(size: Decimal, pattern: str) -> str:
    if pattern.lower() in ("general", "@"):
        return _general(int(size) if size == int(size) else float(size))
    mantissa, is_scientific, _ = pattern.upper().partition("E")
    whole, _, fraction = mantissa.rstrip(",").partition(".")
    if is_scientific:
        return f"{float(size):.{len(fraction)}E}"
    size /= 1000 ** (len(mantissa) - len(mantissa.rstrip(",")))
    rounded = _EXACT.quantize(size, Decimal(10) ** -len(fraction))
    before, _, after = format(rounded, ",f" if "," in whole else "f").partition(".")
    after = after.rstrip("0").ljust(fraction.count("0"), "0")
    before = "" if not size and set(pattern) == {"?"} else before.zfill(whole.count("0"))
    return before + (f".{after}" if after else "")


def _literal(token: str) -> str:
    if token.startswith("[$"):
        return token[2:-1].partition("-")[0]
    return "" if token[0] in "_*[" else token.strip('"').removeprefix("\\")
