"""A wiki's article as a text, with its infobox and tables, and without what surrounds it."""

import threading
from html import escape

from cachetools import TTLCache, cached
from lxml.html import HtmlElement

from factcheck.options import MAX_SOURCE_CHARS, Language
from factcheck.sources.formats.html import parse, read_html
from factcheck.sources.web.mediawiki import Wiki
from factcheck.sources.web.terms import wiki_words
from factcheck.text.content import Content

_KEPT: TTLCache[object, Content] = TTLCache(2 * MAX_SOURCE_CHARS, ttl=3600, getsizeof=lambda one: len(one.text) + 1000)

# Footnote marks, notes on the article itself, and pointers to other subjects, whose facts are not this one's.
_AROUND = frozenset(
    "reference references mw-ref reflist mw-editsection toc navbox sidebar hatnote rellink ambox metadata noprint "
    "sistersitebox shortdescription geo-nondefault error".split()
)


@cached(_KEPT, key=lambda wiki, title, language: (wiki.endpoint, title), lock=threading.Lock())
def read_article(wiki: Wiki, title: str, language: Language) -> Content:
    """One request, or none if it was read lately. A page that only lists a name's meanings has no text."""
    page = wiki.ask("parse", page=title, prop="text|properties", redirects=1, disablelimitreport=1)
    if "disambiguation" in page.get("properties", ()):
        return Content("")
    tree = parse(f"<h1>{escape(title)}</h1>{page.get('text', '')}", title)
    for element in tree.xpath("//body//*[@class]"):
        if not _AROUND.isdisjoint(element.classes):
            element.drop_tree()
    for heading in tree.xpath("//h2"):
        if wiki_words(language).appendix.fullmatch(heading.text_content().strip()):
            _drop_section(heading)
    return read_html(tree, title, sections=True)


def _drop_section(heading: HtmlElement) -> None:
    first = heading.getparent() if "mw-heading" in heading.getparent().classes else heading
    for element in [first, *first.itersiblings()]:
        if element is not first and next(element.iter("h2"), None) is not None:
            break
        element.drop_tree()
