"""Find articles on a claim's subject. Only its names and key terms leave the machine, and only from here."""

from contextlib import closing
from dataclasses import replace
from typing import Any
from urllib.parse import quote, urljoin

from factcheck.errors import InputError
from factcheck.languages.detection import detect
from factcheck.options import MAX_CLAIM_CHARS, Language
from factcheck.sources.source import Source
from factcheck.sources.web.articles import read_article
from factcheck.sources.web.mediawiki import Wiki
from factcheck.sources.web.terms import key_terms
from factcheck.sources.web.titles import Titles

MOST_REQUESTS = 4  # for one claim: one to three to search, and the rest for an article each
_RESULTS = 5
_NAMES = 6


def find_on_wikipedia(claim: str, language: Language | str | None = None) -> list[Source]:
    """The best few articles in the claim's language, with their links. Empty if the search finds none."""
    if len(claim) > MAX_CLAIM_CHARS:
        raise InputError(f"The claim is over the limit of {MAX_CLAIM_CHARS:,} characters. Use Scan for a longer text.")
    language = Language(language) if language else detect(claim)
    names, terms = key_terms(claim, language)
    if not names and not terms:
        raise InputError("The claim has no name or key term to search for. Say who or what it is about.")
    with closing(Wiki(language)) as wiki:
        search = _Search(wiki, names, terms)
        titles = Titles(claim, language, search.titled).choose(search.votes)[: MOST_REQUESTS - wiki.requests]
        articles = [replace(read_article(wiki, t, language), name=t, url=search.link(t)) for t in titles]
    return [Source(**vars(article)) for article in articles if article.text.strip()]


class _Search:
    """A search needs all of its words, and one false word finds nothing. So narrower ones follow, two a request."""

    def __init__(self, wiki: Wiki, names: list[str], terms: list[str]) -> None:
        self._wiki = wiki
        self.votes: dict[str, float] = {}
        everything = " ".join(names[:3] + terms[:3])
        by_title = {"titles": "|".join(names[:_NAMES]), "redirects": 1} if names else {}
        found = self._ask(everything, meta="siteinfo", **by_title)
        self._site = found.get("general", {})
        self.titled = _articles(found)  # those that a name in the claim is the title of, or redirects to
        subject = _leads_to(found, names[0]) if names else None
        narrower = [*names[:2], " ".join(terms[:2]), *" ".join(names).split()[::-1][:2], *terms]
        queries = [query for query in dict.fromkeys(narrower) if query not in ("", everything)]
        while queries and not self.votes and subject not in self.titled and wiki.requests < MOST_REQUESTS - 1:
            first = queries.pop(0)
            second = _search("gsr", queries.pop(0), generator="search") if queries else {}
            self._vote(_articles(self._ask(first, **second)))

    def link(self, title: str) -> str:
        path = self._site.get("articlepath", "/wiki/$1").replace("$1", quote(title.replace(" ", "_"), "/(),:'"))
        return urljoin(self._wiki.endpoint, self._site.get("server", "") + path)

    def _ask(self, query: str, **more: Any) -> dict[str, Any]:
        options = _search("sr", query, list="search") | more
        found = self._wiki.ask("query", prop="pageprops", ppprop="disambiguation", **options)
        lists_of_meanings = {page["title"] for page in found.get("pages", ()) if "pageprops" in page}
        self._vote([page["title"] for page in found.get("search", ()) if page["title"] not in lists_of_meanings])
        return found

    def _vote(self, titles: list[str]) -> None:
        for rank, title in enumerate(titles, 1):
            self.votes[title] = self.votes.get(title, 0) + 1 / rank


def _search(prefix: str, query: str, **more: str) -> dict[str, Any]:
    options = {"search": query.lower()[:250], "what": "text", "limit": _RESULTS, "prop": ""}  # AND is an operator
    return {prefix + name: value for name, value in options.items()} | more


def _articles(found: dict[str, Any]) -> list[str]:
    pages = sorted(found.get("pages", ()), key=lambda page: page.get("index", 0))
    return [page["title"] for page in pages if page.get("ns") == 0 and "pageid" in page and "pageprops" not in page]


def _leads_to(found: dict[str, Any], name: str) -> str:
    return next((redirect["to"] for redirect in found.get("redirects", ()) if redirect["from"] == name), name)
