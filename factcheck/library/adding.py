"""Put files into a library, each in one transaction, and read only those that changed."""

import hashlib
import json
import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from itertools import count
from pathlib import Path, PurePosixPath
from typing import Literal

from factcheck.errors import FactCheckError, InputError
from factcheck.library import store
from factcheck.library.checks import Check, labelled_check, read_checks
from factcheck.library.parts import parts
from factcheck.library.vectors import stored_vectors
from factcheck.sources.decoding import open_text
from factcheck.sources.files import read_bytes
from factcheck.sources.limits import load
from factcheck.text.content import Content, larger_limits
from factcheck.text.dates import find_date

LARGER = 20  # times a source's limits, since only a part is ever read for a claim
_MAY_HOLD_CHECKS = (".html", ".htm", ".xhtml", ".json", ".jsonld", ".jsonl", ".ndjson", ".csv", ".tsv", ".xlsx")
_ARTICLE_CHARS = 500  # the mean length from which records are articles, and not tweets or a table's rows


@dataclass(frozen=True)
class File:
    path: Path
    name: str  # what evidence cites: its path from the folder that was given
    of_checks: bool


@dataclass(frozen=True)
class Outcome:
    name: str
    state: Literal["added", "updated", "unchanged", "failed"]
    problems: tuple[str, ...] = ()  # why it failed, or why some of its rows were left out


def find_files(paths: Iterable[Path], checks: Iterable[Path], library: Path) -> list[File]:
    """Hidden files and the library's own are passed over. A file that is given as checks is never a document too."""
    found: dict[Path, File] = {}
    for given, of_checks in [*((path, True) for path in checks), *((path, False) for path in paths)]:
        root = Path(os.path.normpath(given.absolute()))  # a link keeps its own name
        for path in _under(root):
            name = path.relative_to(root.parent).as_posix().encode(errors="replace").decode()
            if not (path.name.startswith(store.FILE) and path.parent.resolve() == library):
                found.setdefault(path, File(path, name, of_checks))
    return list(found.values())


def _under(root: Path) -> Iterator[Path]:
    """A folder that cannot be listed comes as a file, so that reading it gives the reason."""
    try:
        inside = sorted(root.iterdir())
    except OSError:
        yield root
        return
    for path in inside:
        if not path.name.startswith((".", "~$")) and not (path.is_symlink() and path.is_dir()):
            yield from _under(path)


def add_file(db: sqlite3.Connection, file: File) -> Outcome:
    """A file that cannot be read leaves what the library had of it."""
    try:
        with larger_limits(LARGER):
            return _add(db, file)
    except InputError as error:
        return Outcome(file.name, "failed", (str(error),))
    except (sqlite3.Error, FactCheckError):  # the disk's fault or a model's, and so every file's
        raise
    except Exception as error:  # one odd file must not stop thousands
        reason = getattr(error, "strerror", None) or f"its reader failed with {type(error).__name__}"
        return Outcome(file.name, "failed", (f"Cannot read {file.name}: {reason}.",))


def _add(db: sqlite3.Connection, file: File) -> Outcome:
    status = file.path.stat()
    if not (file.path.is_file() or file.path.is_dir()):
        raise InputError(f"{file.name} is not an ordinary file.")
    origin = _digest(os.fsencode(file.path.resolve()))  # a library that is published must not show its maker's folders
    stamp = f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
    old = db.execute("SELECT * FROM files WHERE origin = ?", (origin,)).fetchone()
    if old and old["stamp"] == stamp and _is_of_kind(old, file):
        return Outcome(old["name"], "unchanged")
    digest = _digest(data := load(file.path))
    same = old or db.execute("SELECT * FROM files WHERE digest = ?", (digest,)).fetchone()
    if same and same["digest"] == digest and _is_of_kind(same, file):
        if old or same["name"] == file.name:  # touched or moved; under another name it is a copy
            with db:
                db.execute("UPDATE files SET origin = ?, stamp = ? WHERE id = ?", (origin, stamp, same["id"]))
        return Outcome(same["name"], "unchanged")

    name = same["name"] if same else _free_name(db, file.name)
    documents, checks, problems = _read(data, name, file.of_checks or bool(same and same["checks"]))
    pieces = [part for document in documents for part in parts(document)]
    embedder, vectors = stored_vectors(db, name, [check.text for check in checks]) if checks else (None, [])
    date = pieces[0].date if len(documents) == 1 else None
    with store.change(db):
        db.execute("DELETE FROM files WHERE name = ?", (name,))
        row = (name, origin, stamp, digest, date, len(documents), len(checks), embedder)
        key = db.execute("INSERT INTO files VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)", row).lastrowid
        db.executemany(
            "INSERT INTO parts VALUES (NULL, ?, ?, ?)",
            ((key, json.dumps(asdict(replace(p, text=""))), p.text.encode(errors="replace").decode()) for p in pieces),
        )
        db.executemany(
            "INSERT INTO checks VALUES (NULL, ?, ?, ?, ?)",
            ((key, json.dumps(asdict(c)), vector, c.text) for c, vector in zip(checks, vectors, strict=True)),
        )
    return Outcome(name, "updated" if same else "added", tuple(f"{name}: {problem}" for problem in problems))


def _is_of_kind(row: sqlite3.Row, file: File) -> bool:
    return bool(row["checks"]) or not file.of_checks


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _free_name(db: sqlite3.Connection, name: str) -> str:
    """Another file of the same name is another document."""
    path = PurePosixPath(name)
    names = (str(path.with_stem(f"{path.stem} ({n})")) if n > 1 else name for n in count(1))
    return next(one for one in names if not db.execute("SELECT 1 FROM files WHERE name = ?", (one,)).fetchone())


def _read(data: bytes, name: str, of_checks: bool) -> tuple[list[Content], list[Check], list[str]]:
    """A fact-check quotes what it debunks, so it is never a document, however it was given."""
    reason = f"{name} has no ClaimReview, and no row with a claim."
    if of_checks or name.lower().endswith(_MAY_HOLD_CHECKS):
        try:
            checks, problems = read_checks(data, name)
            is_marked = b"claimReviewed" in data
            if checks and (of_checks or is_marked or any(check.rating for check in checks)):
                return [], checks, problems
        except InputError as error:
            reason = str(error)
    documents = _articles(data, name) or [replace(read_bytes(data, name), name=name)]
    labelled = list(map(labelled_check, documents))
    if of_checks and not all(labelled):
        raise InputError(reason)
    return [one for one, check in zip(documents, labelled, strict=True) if not check], list(filter(None, labelled)), []


def _articles(data: bytes, name: str) -> list[Content]:
    """JSON Lines with an article's `text` in each record, as an archive is exported."""
    if name.lower().endswith((".jsonl", ".ndjson")):
        with suppress(ValueError, TypeError, KeyError, AttributeError):
            records = [json.loads(line) for line in open_text(data, name) if line.strip()]
            articles = [
                Content(
                    record["text"].strip(),
                    name=f"{name}: {record.get('title') or record.get('id') or number}",
                    url=str(record.get("url") or "") or None,
                    date=find_date(str(record.get("date"))[:40]),
                )
                for number, record in enumerate(records, 1)
            ]
            if sum(len(article.text) for article in articles) > _ARTICLE_CHARS * len(articles):
                return articles
    return []
