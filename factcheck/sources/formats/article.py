"""A web page's article, with its headline, date and publisher, and without the site around it."""

import json
import re
import warnings
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, replace
from html import unescape
from typing import Any

from lxml.html import HtmlElement as Element

from factcheck.errors import InputError
from factcheck.languages import profile
from factcheck.options import Language
from factcheck.sources.blocks import Block, Paragraph, write_or_speech
from factcheck.sources.formats.html import drop_unseen, html_blocks, length, parse
from factcheck.sources.tables import Grid
from factcheck.text.content import Content, check_length
from factcheck.text.dates import find_date
from factcheck.text.layout_words import layout_words

_FURNITURE = (
    "//nav | //footer[not(ancestor::blockquote)] | //body/header[not(.//h1)] | //aside[not(ancestor::article)]"
    " | //*[@role='navigation' or @role='contentinfo' or @role='dialog' or @role='search']"
)
_FURNITURE_NAMES = re.compile(
    r"(?:^|\s)(?:site-)?(?:nav|navbar|navbox|menu|sidebar|footer|breadcrumbs?|cookies?|consent|comments|related|"
    r"share|newsletter|advert|toc|mw-editsection|reference|references|reflist|noprint|hatnote|sr-only)\b",
    re.IGNORECASE,
)
_SHORT_PAGE = 600  # characters. trafilatura needs more text than this to tell an article from the rest.
_SITE_LINKS = 0.03  # a page with less of its text in links has no site around it
_PHRASE = 5  # words
_STANDFIRST_WITHIN = 12  # blocks of the headline
_PUBLISHED = (
    "//meta[@property='article:published_time' or @property='article:published' or @name='article:published_time'"
    " or @name='date' or @name='DC.date.issued' or @name='citation_publication_date']/@content"
    " | //*[contains(@itemprop, 'datePublished')]/@*[name()='content' or name()='datetime']"
)

Found = list[tuple[Element, Block]]


@dataclass(frozen=True)
class _Review:
    claim_label: str
    rating_label: str


def read_article(page: str, name: str) -> Content:
    tree = parse(page, name)
    records = list(_records(tree))
    date, publisher, titles = _date(tree, records), _publisher(tree, records), _titles(tree)
    summary, is_scripted = _meta(tree, "og:description"), bool(tree.xpath("//noscript | //script[@src]"))
    rating = list(_rating(tree, records))
    has_parts = tree.xpath("boolean(//nav | //footer | //main | //article)")
    _drop_furniture(tree)
    check_length(size := length(tree), name)  # before the slow step
    has_site = has_parts or sum(map(length, tree.iter("a"))) > _SITE_LINKS * size
    phrases = _article_phrases(tree) if size > _SHORT_PAGE and has_site else set()
    found = list(html_blocks(tree.xpath("(//main)[1]")[0] if not phrases and tree.xpath("//main//p") else tree))
    headline = _headline(found, titles)
    body = _body(found, phrases, headline, summary)
    words = " ".join(map(_text, body))
    if not rating and len(words) < _SHORT_PAGE and (layout_words().wall.search(words) or (is_scripted and not words)):
        raise InputError(f"{name} has no article: it needs a browser or a login. Open it, and paste its text.")
    title = _text(found[headline][1]) if headline is not None else titles[0] if titles and body else ""
    source = write_or_speech([Paragraph(title, 1), *rating, *body], name)
    return replace(source, date=date, publisher=publisher)


def _records(tree: Element) -> Iterator[dict[str, Any]]:
    """What the page says of itself in schema.org's terms."""
    for script in tree.xpath("//script[@type='application/ld+json']/text()"):
        with suppress(ValueError, RecursionError):
            found = json.loads(script.strip().removeprefix("<![CDATA[").removesuffix("]]>"), strict=False)
            for record in _listed(found):
                yield from _listed(record.get("@graph", record))


def _listed(value: object) -> list[dict[str, Any]]:
    return [each for each in (value if isinstance(value, list) else [value]) if isinstance(each, dict)]


def _field(records: list[dict[str, Any]], *path: str) -> str:
    for key in path[:-1]:
        records = [inner for record in records for inner in _listed(record.get(key))]
    values = (record.get(path[-1]) for record in records)
    return next((" ".join(unescape(value).split()) for value in values if isinstance(value, str)), "")


def _meta(tree: Element, key: str) -> str:
    return str(tree.xpath("normalize-space(//meta[@property=$key or @name=$key]/@content)", key=key))


def _date(tree: Element, records: list[dict[str, Any]]) -> str | None:
    if _meta(tree, "generator").startswith("MediaWiki"):  # a wiki's page is as new as its last change
        return find_date(_field(records, "dateModified")[:40])
    given = [_field(records, "datePublished"), *tree.xpath(_PUBLISHED), *tree.xpath("//*[h1]//time/@datetime")]
    return next(filter(None, (find_date(value[:40]) for value in given)), None)


def _publisher(tree: Element, records: list[dict[str, Any]]) -> str | None:
    return (_meta(tree, "og:site_name") or _field(records, "publisher", "name"))[:200] or None


def _titles(tree: Element) -> list[str]:
    """Its name for sharing, and its tab's name without the site's. A program may put a file's name there."""
    tab = str(tree.xpath("normalize-space(//head/title)")).split(" | ")[0]
    return [title[:300] for title in (_meta(tree, "og:title"), tab) if " " in title]


def _rating(tree: Element, records: list[dict[str, Any]]) -> Iterator[Paragraph]:
    """A fact-check's finding, which its page often shows only as a picture."""
    reviews = [(_field([r], "claimReviewed"), _field([r], "reviewRating", "alternateName")) for r in records]
    for review in tree.xpath("//*[contains(@itemtype, 'schema.org/ClaimReview')]"):
        claim = review.xpath(".//*[@itemprop='claimReviewed']")
        rating = review.xpath(".//*[@itemprop='reviewRating']//*[@itemprop='alternateName']")
        if claim and rating:
            reviews.append((_given(claim[0]), _given(rating[0])))
    form = profile(_language(tree), "layout", _Review)
    for claim, rating in dict.fromkeys(reviews):
        if claim and rating:
            yield Paragraph(f"{form.claim_label}: {claim}")
            yield Paragraph(f"{form.rating_label}: {rating}")


def _given(element: Element) -> str:
    return " ".join((element.get("content") or element.text_content()).split())


def _language(tree: Element) -> Language:
    return next((language for language in Language if tree.get("lang", "").lower().startswith(language)), Language.EN)


def _drop_furniture(tree: Element) -> None:
    drop_unseen(tree)
    whole = length(tree)
    named = [
        element
        for element in tree.xpath("//body//*[@class or @id]")
        # An id may be made from a section's heading, such as "related-parties".
        if _FURNITURE_NAMES.search(element.get("class", "")) or _FURNITURE_NAMES.fullmatch(element.get("id", ""))
    ]
    for element in tree.xpath(_FURNITURE):
        element.drop_tree()
    for element in named:
        holds_article = element.xpath("boolean(.//main | .//h1)") or (length(element) > max(whole / 2, _SHORT_PAGE))
        if element.getparent() is not None and not holds_article:
            element.drop_tree()


def _phrases(text: str) -> set[tuple[str, ...]]:
    words = re.findall(r"[^\W\d_]+", text)
    return set(zip(*(words[start:] for start in range(_PHRASE)), strict=False))


def _article_phrases(tree: Element) -> set[tuple[str, ...]]:
    """trafilatura finds an article well, but loses its structure. So it only says which words are the article's."""
    warnings.filterwarnings("ignore", "SOCKS support")  # from its downloader, which is not used
    import trafilatura  # slow to import

    tree = deepcopy(tree)
    for element in tree.xpath("//article[../article[2]]"):  # it would keep only the first of a live blog's posts
        element.tag = "div"
    return _phrases(trafilatura.extract(tree, include_comments=False, favor_recall=True) or "")


def _headline(found: Found, titles: list[str]) -> int | None:
    headings = [(i, block) for i, (_, block) in enumerate(found) if isinstance(block, Paragraph) and block.level]
    named = [(i, block) for i, block in headings if any(title.startswith(block.text) for title in titles)]
    return next((i for i, block in named + headings if block.level == 1), named[0][0] if named else None)


def _body(found: Found, phrases: set[tuple[str, ...]], headline: int | None, summary: str) -> list[Block]:
    """The article's paragraphs, and what stands among them: headings, lists, tables, captions and short lines."""
    sure = {i for i, (_, block) in enumerate(found) if isinstance(block, Paragraph) and _is_in(block.text, phrases)}
    container = _container([found[i][0] for i in sure])
    inside = {element for element, _ in found} if container is None else set(container.iter())
    posts = _posts(container)
    parents = {found[i][0].getparent() for i in sure}
    first, last = min(sure, default=0), max(sure, default=len(found))
    standfirst = range(0) if headline is None else range(headline, min(first, headline + _STANDFIRST_WITHIN))
    kept: list[Block] = []
    headings: list[Paragraph] = []  # each waits for something to stand under it
    is_led_in = False
    for index, (element, block) in enumerate(found):
        if isinstance(block, Grid):
            is_kept = element in inside
        elif (headline is not None and block.text == _text(found[headline][1])) or _leads_away(block.text):
            is_kept, headings = False, []
        elif block.level and not block.text.endswith("."):
            headings = [above for above in headings if above.level < block.level and element in inside]
            headings += [replace(block, level=max(block.level, 2))] if element in inside else []
            continue
        else:
            block = replace(block, level=0)
            is_among = element in inside and (first <= index <= last or element.getparent() in parents)
            is_standfirst = index in standfirst and (len(block.text.split()) > 7 or block.text == summary)
            is_kept = index in sure or is_among or is_standfirst or element in posts
            is_kept = is_kept or (element.tag == "figcaption" and element in inside)
            is_kept = (is_kept and (index in sure or not _is_link(element, block))) or (is_led_in and _is_item(element))
        if is_kept:
            kept += [*headings, block]
            headings = []
        is_led_in = is_kept and (_text(block).endswith(":") or (is_led_in and _is_item(element)))
    return kept


def _text(block: Block) -> str:
    return block.text if isinstance(block, Paragraph) else " ".join(box.text for row in block.rows for box in row)


def _leads_away(text: str) -> bool:
    return bool(layout_words().elsewhere.fullmatch(text.rstrip(":")))


def _is_item(element: Element) -> bool:
    return bool(element.xpath("self::li | parent::li"))


def _is_link(element: Element, block: Paragraph) -> bool:
    """Whether a short block is all a link's words. One that shares its element with other blocks is not judged."""
    return len(block.text) < 200 and len(element) < 10 and sum(map(length, element.iter("a"))) > 0.8 * length(element)


def _is_in(text: str, phrases: set[tuple[str, ...]]) -> bool:
    own = _phrases(text) if phrases else set()
    return len(own & phrases) > len(own) / 2


def _posts(container: Element | None) -> set[Element]:
    """What is in the other posts of a live blog."""
    alike = "self::article/../article[string(@class) = $kind]"
    posts = [] if container is None else container.xpath(alike, kind=container.get("class", ""))
    return {element for post in posts if post is not container for element in post.iter()}


def _container(elements: list[Element]) -> Element | None:
    """The innermost element that holds nearly all of them."""
    counts = Counter(ancestor for element in elements for ancestor in element.iterancestors())
    holders = [ancestor for ancestor, count in counts.items() if count >= 0.9 * len(elements)]
    inner = max(holders, key=lambda holder: len(list(holder.iterancestors())), default=None)
    return inner if inner is None else next(inner.iterancestors("article"), inner)
