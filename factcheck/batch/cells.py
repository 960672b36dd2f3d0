"""What one cell of a table holds: text, links, or something that cannot be checked."""

import json
import re
from typing import Any, Self

from factcheck.errors import InputError

_UNWRITABLE = re.compile("[\ud800-\udfff]")
_FAILED_FORMULA = re.compile(r"#(N/[AD]|[¡¿]?[A-Z][A-Z/0]+[!?])")  # #N/A, #REF!, #¿NOMBRE?
_TYPED_FORMULA = re.compile(r"=[A-Z][A-Z.]*\(.*\)")
_FILE = re.compile(r"(?:[A-Z]:\\[^\n]*|(?!www\.|\w+://)\S+)\.(?:pdf|docx?|xlsx?|csv|txt|md|html?)", re.IGNORECASE)
_LINK = re.compile(r"(?:[a-z]+://|www\.)\S+|(?:[a-z\d-]{1,63}\.){1,5}[a-z]{2,12}(?:/\S*)?", re.IGNORECASE)
_MARKDOWN_LINK = re.compile(r"\[[^]\n]{0,300}\]\((\S+)\)")
_SENTENCE = re.compile(r"\s\S+[.!?][\"”»]?\s*$|.{200}", re.DOTALL)  # a quoted passage may link to its origin
_LONGEST_LINKS = 10_000


class Formula(str):
    """A workbook's formula that has no stored value."""


class Label(str):
    """The words of a workbook's cell that is a hyperlink."""

    url: str

    def __new__(cls, words: str, url: str) -> Self:
        label = super().__new__(cls, words)
        label.url = url
        return label


def text(value: object, column: str) -> str:
    if value is None:
        return ""
    if not isinstance(value, str):
        raise InputError(f'The "{column}" should be text, not {json.dumps(value)[:40]}.')
    if _UNWRITABLE.search(value):
        raise InputError(f'The "{column}" holds half of a Unicode character, as when an emoji is cut in two.')
    if isinstance(value, Formula) or _TYPED_FORMULA.fullmatch(value):
        raise InputError(
            f'The "{column}" is a formula with no stored value. Open the file in a spreadsheet program, and save it.'
        )
    if _FAILED_FORMULA.fullmatch(value.strip()):
        raise InputError(f'The "{column}" is a formula that failed: {value.strip()}')
    return value.strip()


def links(source: str) -> list[str]:
    """The addresses in a cell that holds nothing else."""
    if isinstance(source, Label) and not _SENTENCE.search(source):
        source = source.url
    source = source.strip()
    if len(source) > _LONGEST_LINKS:
        return []
    words = [word.strip('<>";,') for word in _MARKDOWN_LINK.sub(r"\1", source).split()]
    words = [word for word in words if any(map(str.isalnum, word))]  # not the bullets and bars between links
    if _FILE.fullmatch(source) and not ("/" in source and _LINK.fullmatch(source)):
        raise InputError(f'The source "{source[:80]}" is the name of a file. Put the text of the file in the cell.')
    if not all(map(_LINK.fullmatch, words)):
        return []
    return [word if "://" in word else f"https://{word}" for word in words]


def writable(value: Any) -> Any:
    """A value that is only passed on, made fit for a file: half a character is replaced, and infinity is empty."""
    if isinstance(value, str):
        return _UNWRITABLE.sub("\ufffd", str(value))
    return json.loads(writable(json.dumps(value, ensure_ascii=False)), parse_constant=lambda _: None)
