"""Bytes to text."""

import io

import charset_normalizer

from factcheck.errors import InputError

# What English and Spanish are saved in. Given every code page, the library mistakes short texts for other alphabets.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]


def open_text(data: bytes, name: str) -> io.TextIOWrapper:
    """A text stream with no byte order mark, and "\\n" for every kind of line end."""
    match = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS, threshold=1, preemptive_behaviour=False).best()
    if match is None:
        raise InputError(f"{name} is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
    if "\0" in str(match):
        raise InputError(f"{name} is not text: it holds NUL characters. Save it as plain UTF-8.")
    return io.TextIOWrapper(io.BytesIO(data), "utf-8-sig" if match.encoding == "utf_8" else match.encoding)
