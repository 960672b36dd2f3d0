"""Claims against the documents that a search would bring for them, and that say nothing on them."""

from collections.abc import Sequence
from pathlib import Path

from factcheck.options import Language
from factcheck.retrieval.index import Index
from factcheck.text.content import Content
from factcheck.text.sentences import split
from factcheck.worthiness.features import clean
from train.files import json_lines, table
from train.verifier import grounding, sets
from train.verifier.sets import Example, N

SOURCES = 5


class Shelf:
    def __init__(self, documents: Sequence[str], language: Language = Language.EN) -> None:
        self.documents, self.index = documents, Index(documents, language)

    def nearest(self, claim: str, count: int = SOURCES) -> tuple[str, ...]:
        return tuple(self.documents[i] for i in (-self.index.bm25(claim).sum(0)).argsort(kind="stable")[:count])

    def against(self, claims: Sequence[str], count: int = SOURCES) -> list[Example]:
        language = self.index.language
        return [Example(c, (), N, group=c, language=language, sources=self.nearest(c, count)) for c in claims]


def debate_claims(data: Path, part: str) -> list[str]:
    rows = table(data / f"worthiness/ct23_en/CT23_1B_checkworthy_english_{part}.tsv")
    return [row["Text"] for row in rows if row["class_label"] == "Yes"]


def rumours(data: Path) -> list[str]:
    claims = (row["vclaim"].strip() for row in table(data / "library/ct20_snopes/verified_claims.docs.tsv"))
    return [claim for claim in claims if 30 < len(claim) < 130 and not set(claim) & set('"“:')]


def news(data: Path) -> Shelf:
    """For training and tuning. It shares no article with the report's."""
    return Shelf(list(dict.fromkeys(e.sources[0] for e in grounding.cg2c(data) + grounding.ragtruth(data))))


def bbc(data: Path) -> Shelf:
    """Report-only."""
    return Shelf([row["text"] for row in json_lines(data / "library/bbc_2005.jsonl")])


def spanish(data: Path, part: str) -> tuple[list[str], Shelf]:
    """Sentences of tweets that are worth checking, and passages of an encyclopaedia. No Spanish news is at hand."""
    tweets = table(data / f"worthiness/ct21_es/dataset_{part}.tsv")
    texts = (clean(row["tweet_text"]) for row in tweets if row["check-worthiness"] == "1")
    claims = [s.text for text in texts for s in split(Content(text), Language.ES) if 50 < len(s.text) < 200]
    premises = sorted({example.sentences[0] for example in sets.inferes(data, "train")})
    return claims, Shelf(["\n\n".join(premises[i::150]) for i in range(150)], Language.ES)
