"""Ask SQLite's FTS5 for the rows that have a claim's words."""

import sqlite3
from dataclasses import dataclass
from typing import Literal

from factcheck.languages import profile
from factcheck.options import Language
from factcheck.retrieval.index import stems, words

# FTS5 scores every row that has any word asked for, so in a large library the commonest words are left out.
MOST_ROWS = 40_000
FEWEST_WORDS, MOST_WORDS = 2, 48
_SHORTEST_PREFIX = 4

Table = Literal["parts", "checks"]


@dataclass(frozen=True)
class Searching:
    by_prefix: bool  # the engine's stemmer does not know this language's endings


def expression(db: sqlite3.Connection, table: Table, text: str, language: Language) -> str:
    """A query in FTS5's syntax, or nothing if no row has a word of the text. Quoted, each word stays a word."""
    by_prefix, found = profile(language, "searching", Searching).by_prefix, words(text)
    stemmed = stems(found, language) or {word: word for word in found}
    terms = {
        stem: f'"{stem}"*' if by_prefix and stem.isalpha() and len(stem) >= _SHORTEST_PREFIX else f'"{word}"'
        for word, stem in list(stemmed.items())[:MOST_WORDS]
    }
    counting = f"SELECT count(*) FROM (SELECT 1 FROM {table}_words(?) LIMIT {MOST_ROWS})"
    kept, total = list[str](), 0
    for rows, term in sorted((db.execute(counting, (term,)).fetchone()[0], term) for term in terms.values()):
        total += rows
        if rows and (total < MOST_ROWS or len(kept) < FEWEST_WORDS):
            kept.append(term)
    return " OR ".join(kept)


def best(db: sqlite3.Connection, table: Table, asked: str, most: int) -> list[sqlite3.Row]:
    """The table's rows with `bm25`, the highest first, and the `embedder` of their file."""
    top = f"SELECT rowid, -bm25({table}_words) AS bm25 FROM {table}_words(?) ORDER BY bm25 DESC, rowid LIMIT ?"
    rows = f"""
        SELECT {table}.*, bm25, embedder FROM ({top}) AS top
        JOIN {table} ON {table}.id = top.rowid JOIN files ON files.id = file ORDER BY bm25 DESC, top.rowid"""
    return db.execute(rows, (asked, most)).fetchall() if asked else []


def passage(db: sqlite3.Connection, part: int, asked: str, length: int) -> str:
    """The run of `length` words in a part that has the most of those asked for."""
    snippet = "SELECT snippet(parts_words, 0, '', '', '', ?) FROM parts_words(?) WHERE rowid = ?"
    return db.execute(snippet, (length, asked, part)).fetchone()[0]
