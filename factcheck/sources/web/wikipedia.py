"""Find articles on a claim's subject. Only its names and key terms leave the machine, and only from here."""

import os
import re
from collections import defaultdict
from contextlib import closing
from itertools import dropwhile

from factcheck.errors import InputError
from factcheck.languages.detection import detect
from factcheck.options import MAX_CLAIM_CHARS, Language
from factcheck.sources.source import Source
from factcheck.sources.web.mediawiki import Wiki
from factcheck.text.abbreviations import word_set, words_of
from factcheck.text.excerpt import Excerpt

DEFAULT_API = "https://{language}.wikipedia.org/w/api.php"
ARTICLES = 3

_SEARCHES = 4  # and as many again, one word each, if those find nothing
_WORD = re.compile(r"[^\W_]+")  # no quotes, colons or dashes reach the search, where they are operators
_CAPITALISED = r"[A-ZÀ-ÖØ-Þ][^\W_]*"
_NAME = re.compile(  # "Statue of Liberty", "Apollo 11", "COVID-19"
    rf"\b{_CAPITALISED}(?:(?:[ -]| (?:of|de|del|de la) ){_CAPITALISED}){{0,5}}(?:[ -]\d{{1,2}}(?![\w%]|[.,]\d))?"
)
_CALENDAR = word_set(
    "january february march april may june july august september october november december "
    "monday tuesday wednesday thursday friday saturday sunday yesterday today"
)
_HEADING = re.compile(r"^(={2,6}) (.{1,200}) \1$", re.MULTILINE)
_APPENDIX = re.compile(
    r"references|see also|external links|further reading|bibliography|"
    r"referencias|véase también|enlaces externos|bibliografía",
    re.IGNORECASE,
)


def find_on_wikipedia(claim: str, language: Language | str | None = None) -> list[Source]:
    """The best few articles in the claim's language, with their links. Empty if the search finds none."""
    if len(claim) > MAX_CLAIM_CHARS:
        raise InputError(f"The claim is over the limit of {MAX_CLAIM_CHARS:,} characters. Use Scan for a longer text.")
    language = Language(language) if language else detect(claim)
    names, terms = key_terms(claim, language)
    if not names and not terms:
        raise InputError("The claim has no name or key term to search for. Say who or what it is about.")
    endpoint = (os.environ.get("FACTCHECK_WIKI_API") or DEFAULT_API).replace("{language}", language)
    with closing(Wiki(endpoint)) as wiki:
        articles = (_article(wiki, page) for page in _search(wiki, claim, names, terms))
        return [article for article in articles if article.text]


def key_terms(claim: str, language: Language) -> tuple[list[str], list[str]]:
    """The claim's names in order, and its other content words, longest first.

    Figures are left out: they are what a false claim most often changes.
    """
    common = words_of(language).common | _CALENDAR
    claim = re.sub(r"https?://\S+|(?<=\b[A-Z])\.|['’]s\b", "", claim.lower() if claim.isupper() else claim)
    names = []
    for name in _NAME.findall(claim):
        words = list(dropwhile(lambda word: word.lower() in common and not word[1:].isupper(), _WORD.findall(name)))
        if words and not words[0].isdigit():
            names.append(" ".join(words).lower())
    others = _WORD.findall(_NAME.sub(" ", claim).lower())
    terms = [word for word in others if len(word) > 2 and word[0].isalpha() and word not in common]
    return list(dict.fromkeys(names)), sorted(dict.fromkeys(terms), key=len, reverse=True)


def _search(wiki: Wiki, claim: str, names: list[str], terms: list[str]) -> list[int]:
    """A search needs all of its words, and one false word finds nothing. So several narrow searches vote."""
    subjects = names[:2] if names else [" ".join(terms[:2])]
    queries = [
        " ".join(names[:3] + terms[:3]),
        *subjects,
        " ".join(terms[:2]) if len(names) < 2 else " ".join(subjects),
    ]
    single_words = [*" ".join(names).split()[::-1][:2], *terms]
    claim_words = set(_WORD.findall(claim.lower()))
    scores: dict[int, float] = defaultdict(float)
    asked = {""}
    for attempt in (queries, single_words):
        for query in [query for query in dict.fromkeys(attempt) if query not in asked][:_SEARCHES]:
            asked.add(query)
            found = wiki.query(list="search", srsearch=query[:250], srwhat="text", srlimit=5, srprop="")
            for rank, page in enumerate(found.get("search", []), 1):
                is_named = set(_WORD.findall(page["title"].lower().partition(" (")[0])) <= claim_words
                scores[page["pageid"]] += 1 / rank + is_named
        if scores:
            break
    return sorted(scores, key=scores.__getitem__, reverse=True)[:ARTICLES]


def _article(wiki: Wiki, page_id: int) -> Source:
    """The API gives one whole extract a request. A page that only lists meanings gives no text."""
    found = wiki.query(
        pageids=page_id,
        prop="extracts|info|pageprops",
        explaintext=1,
        inprop="url",
        ppprop="disambiguation",
        redirects=1,
    )
    page = found.get("pages", [{"missing": True}])[0]
    if page.get("missing") or "disambiguation" in page.get("pageprops", {}):
        return Source("")
    if "extract" not in page:
        raise InputError("The wiki gives no article text. It needs the TextExtracts extension.")
    parts = ["", "", *_HEADING.split(page["extract"])]
    text = Excerpt()
    for heading, body in zip(parts[1::3], parts[2::3], strict=True):
        if body.strip() and not _APPENDIX.fullmatch(heading):
            text.separate("\n\n")
            text.mark(f"§ {heading}" if heading else None)
            text.add("\n\n".join(line.strip() for line in body.splitlines() if line.strip()))
    source = text.content()
    return Source(source.text, page["title"], page["fullurl"], source.marks)
