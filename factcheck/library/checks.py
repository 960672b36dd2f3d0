"""Read earlier fact-checks: schema.org ClaimReview in a feed or a page, a table, or a saved check's own labels."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, fields
from html import unescape
from pathlib import PurePath
from typing import Any

from lxml.html import HtmlElement

from factcheck.batch.workbook import workbook_records
from factcheck.errors import InputError
from factcheck.languages.together import together
from factcheck.options import MAX_CLAIM_CHARS
from factcheck.sources.blocks import title_of
from factcheck.sources.decoding import open_text
from factcheck.sources.formats.html import parse
from factcheck.text.content import Content
from factcheck.text.dates import find_date
from factcheck.text.records import column_name, delimited_records

_LABELS_WITHIN = 5_000  # characters from the top


@dataclass(frozen=True)
class Check:
    claim: str
    title: str | None = None
    rating: str | None = None
    url: str | None = None
    publisher: str | None = None
    date: str | None = None

    @property
    def text(self) -> str:
        """What it is found by."""
        return f"{self.claim} {self.title or ''}".strip()


@dataclass(frozen=True)
class Labels:
    claim: str
    rating: str
    upheld: str


def labels() -> Labels:
    return together("fact_checks", Labels)


def read_checks(data: bytes, name: str) -> tuple[list[Check], list[str]]:
    """A file's checks, and why any of its rows was left out. Raises if it is no feed, page or table of them."""
    if name.lower().endswith((".xlsx", ".xlsm", ".xls")):
        records = workbook_records(data, ["claim"], name, [])
    else:
        text = open_text(data, name).read()
        if text.lstrip().startswith("<"):
            return _gathered(("A ClaimReview", row, None) for row in _in_page(parse(text, name)))
        if text.lstrip().startswith(("{", "[")) and PurePath(name).suffix.lower() not in (".csv", ".tsv"):
            return _gathered(_in_json(text, name))
        records = delimited_records(text.splitlines(keepends=True), ["claim"], name)
    return _gathered((f"Row {record.number}", dict(record.cells), record.problem) for record in records)


def labelled_check(document: Content) -> Check | None:
    """A fact-check saved with no markup, as a PDF is, still has a line for its claim and one for its rating."""
    top, words = document.text[:_LABELS_WITHIN], labels()
    claim, rating = (
        re.search(rf"^[#*> ]*(?:{label})\**(?: ?:\**|$)\s*(\S.*)", top, re.IGNORECASE | re.MULTILINE)
        for label in (words.claim, words.rating)
    )
    if not (claim and rating):
        return None
    said = claim[1][:MAX_CLAIM_CHARS]
    return Check(said, title_of(document), rating[1][:200], document.url, document.publisher, document.date)


_Row = tuple[str, dict[str, Any], str | None]  # its place, its values, and what is wrong with it


def _gathered(rows: Iterable[_Row]) -> tuple[list[Check], list[str]]:
    checks, problems = [], []
    for place, row, problem in rows:
        values: dict[str, Any] = {field.name: _text(row.get(field.name)) for field in fields(Check)}
        if problem or not 0 < len(values["claim"] or "") <= MAX_CLAIM_CHARS:
            problems.append(f"{place}: {problem or f'The claim is empty, or over {MAX_CLAIM_CHARS:,} characters.'}")
        else:
            checks.append(Check(**values | {"date": find_date((values["date"] or "")[:40]) or values["date"]}))
    return list(dict.fromkeys(checks)), problems


def _text(value: object) -> str | None:
    """JSON-LD can give any value as a list, or as an object with a name."""
    if isinstance(value, list):
        return next(filter(None, map(_text, value)), None)
    if isinstance(value, dict):
        return _text([value.get(key) for key in ("@value", "alternateName", "name")])
    words = unescape("" if value is None else str(value)).encode(errors="replace").decode()
    return " ".join(words.split()) or None


def _in_json(text: str, name: str) -> Iterator[_Row]:
    try:
        whole = _loads(text)
        values = whole if isinstance(whole, list) else [whole]
    except ValueError:
        values = [_line(line) for line in text.split("\n")]
        if not any(isinstance(value, dict) for value in values):
            raise InputError(f"{name} is neither valid JSON nor JSON Lines.") from None
    for number, value in enumerate(values, 1):
        if reviews := list(_reviews(value)):
            yield from ((f"Record {number}", review, None) for review in reviews)
        elif isinstance(value, dict):
            yield f"Record {number}", {column_name(key): inner for key, inner in value.items()}, None
        elif value is not None:
            yield f"Record {number}", {}, "It is not a JSON object."


def _loads(text: str) -> Any:
    return json.loads(text, strict=False, parse_constant=lambda _: None)


def _line(line: str) -> Any:
    with suppress(ValueError):
        return _loads(line)
    return line.strip() or None


def _reviews(value: object) -> Iterator[dict[str, Any]]:
    """Each ClaimReview, however deep a feed or a graph holds it."""
    if isinstance(value, dict) and "claimReviewed" in value:
        yield {
            "claim": value["claimReviewed"],
            "title": value.get("headline") or value.get("name"),
            "rating": _rating(value.get("reviewRating")),
            "url": value.get("url"),
            "publisher": [value.get("author"), value.get("publisher")],
            "date": value.get("datePublished"),
        }
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _reviews(inner)


def _rating(rating: object) -> str | None:
    if isinstance(rating, dict) and not _text(rating) and rating.get("ratingValue") is not None:
        return f"{rating['ratingValue']}/{rating.get('bestRating') or 5}"  # schema.org's default scale
    return _text(rating)


def _in_page(page: HtmlElement) -> Iterator[dict[str, Any]]:
    """What the markup leaves out, the page's own tags give."""
    found: list[Any] = [_item(element) for element in page.xpath("//*[contains(@itemtype, '/ClaimReview')]")]
    for script in page.xpath("//script[@type='application/ld+json']/text()"):
        with suppress(ValueError):
            found.append(_loads(script.strip().removeprefix("<![CDATA[").removesuffix("]]>")))
    own = {
        "title": page.xpath("//meta[@property='og:title']/@content") or page.xpath("//head/title/text()"),
        "url": page.xpath("//link[@rel='canonical']/@href | //meta[@property='og:url']/@content"),
        "publisher": page.xpath("//meta[@property='og:site_name']/@content"),
        "date": page.xpath("//meta[@property='article:published_time']/@content"),
    }
    for review in _reviews(found):
        yield {key: [value, own.get(key)] for key, value in review.items()}


def _item(scope: HtmlElement) -> dict[str, Any]:
    """Microdata, as JSON-LD would give it."""
    values: dict[str, Any] = {}
    for element in scope.xpath(".//*[@itemprop]"):
        if element.xpath("ancestor::*[@itemscope or @itemtype][1]") == [scope]:
            given = (element.get(name) for name in ("content", "datetime", "href"))
            is_item = element.xpath("boolean(@itemscope)")
            value = _item(element) if is_item else next(filter(None, given), element.text_content())
            values = dict.fromkeys(element.get("itemprop").split(), value) | values
    return values
