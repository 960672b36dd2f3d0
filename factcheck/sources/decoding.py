"""Bytes to text."""

import io

import charset_normalizer

from factcheck.errors import InputError

# What English and Spanish are saved in. Given every code page, the library mistakes short texts for other alphabets.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
_UNASSIGNED = b"\x81\x8d\x8f\x90\x9d"  # in Windows-1252


def open_text(data: bytes, name: str) -> io.TextIOWrapper:
    """A text stream with no byte order mark, and "\\n" for every kind of line end. A stray byte becomes U+FFFD."""
    return io.TextIOWrapper(
        io.BytesIO(data), "utf-8-sig" if _is_nearly_utf8(data) else _detected(data, name), "replace"
    )


def _is_nearly_utf8(data: bytes) -> bool:
    """The library would refuse UTF-8 for one bad byte, or read all of it as Windows-1252."""
    text = data.decode("utf-8", "replace")
    stray = text.count("\ufffd")
    sound = len(text) - len(text.encode("ascii", "ignore")) - stray
    return "\0" not in text and stray <= sound


def _detected(data: bytes, name: str) -> str:
    assigned = data.translate(None, _UNASSIGNED)
    data = assigned if b"\0" not in data and len(data) - len(assigned) <= 1 + len(data) // 1_000 else data
    match = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS, threshold=1, preemptive_behaviour=False).best()
    if match is None:
        raise InputError(f"{name} is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
    if "\0" in str(match):
        raise InputError(f"{name} is not text: it holds NUL characters. Save it as plain UTF-8.")
    return "utf-8-sig" if match.encoding == "utf_8" else match.encoding
