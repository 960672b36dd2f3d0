"""The library's one SQLite file. Each use opens it anew, so threads and forked processes share nothing."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from uuid import uuid4

from filelock import FileLock, Timeout

from factcheck.errors import InputError

FILE = "library.sqlite"
FORMAT = 1
_WAIT_SECONDS = 30

_TABLES = """
CREATE TABLE about (version TEXT NOT NULL, embedder TEXT NOT NULL);
CREATE TABLE files (
    id INTEGER PRIMARY KEY, name TEXT UNIQUE NOT NULL, origin TEXT UNIQUE NOT NULL, stamp TEXT NOT NULL,
    digest TEXT NOT NULL, date TEXT, documents INTEGER NOT NULL, checks INTEGER NOT NULL, embedder TEXT
);
CREATE INDEX files_by_digest ON files (digest);
CREATE TABLE parts (
    id INTEGER PRIMARY KEY, file INTEGER NOT NULL REFERENCES files ON DELETE CASCADE,
    fields TEXT NOT NULL, text TEXT NOT NULL
);
CREATE TABLE checks (
    id INTEGER PRIMARY KEY, file INTEGER NOT NULL REFERENCES files ON DELETE CASCADE,
    fields TEXT NOT NULL, vector BLOB NOT NULL, text TEXT NOT NULL
);
"""
_WORDS = """
CREATE INDEX {0}_by_file ON {0} (file);
CREATE VIRTUAL TABLE {0}_words USING fts5(
    text, content={0}, content_rowid=id, tokenize='porter unicode61 remove_diacritics 2'
);
CREATE TRIGGER {0}_added AFTER INSERT ON {0} BEGIN
    INSERT INTO {0}_words (rowid, text) VALUES (new.id, new.text);
END;
CREATE TRIGGER {0}_removed AFTER DELETE ON {0} BEGIN
    INSERT INTO {0}_words ({0}_words, rowid, text) VALUES ('delete', old.id, old.text);
END;
"""


def create(folder: Path, embedder: str) -> None:
    """An empty library, unless one is there. It takes its name only when it is whole."""
    folder.mkdir(parents=True, exist_ok=True)
    if (folder / FILE).exists():
        return
    with _alone(folder):
        new = folder / f".{FILE}.new"
        new.unlink(missing_ok=True)
        with _explained(folder), closing(sqlite3.connect(new)) as db:
            db.executescript(_TABLES + _WORDS.format("parts") + _WORDS.format("checks"))
            db.execute(f"PRAGMA user_version = {FORMAT}")
            with db:
                db.execute("INSERT INTO about VALUES (?, ?)", (uuid4().hex, embedder))
        if not (folder / FILE).exists():
            new.rename(folder / FILE)


@contextmanager
def writing(folder: Path) -> Iterator[sqlite3.Connection]:
    """A write-ahead log lets searches go on meanwhile. At rest there is none, so a read-only copy opens too."""
    with connected(folder) as db, _alone(folder):
        db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON;")
        db.execute("PRAGMA secure_delete = ON")  # a library may be published after a file is removed
        try:
            yield db
        finally:
            with suppress(sqlite3.OperationalError):  # a search is under way, or the disk is full: the log is kept
                db.execute("PRAGMA journal_mode = DELETE")


@contextmanager
def change(db: sqlite3.Connection) -> Iterator[None]:
    """All of it is kept, under a new version, or none."""
    with db:
        db.execute("UPDATE about SET version = ?", (uuid4().hex,))
        yield


@contextmanager
def connected(folder: Path) -> Iterator[sqlite3.Connection]:
    if not (folder / FILE).is_file():
        raise InputError(f"There is no library in {folder}. Make one with `factcheck library add`.")
    address = f"{(folder / FILE).as_uri()}?mode=rw"
    with _explained(folder), closing(sqlite3.connect(address, uri=True, timeout=_WAIT_SECONDS)) as db:
        db.row_factory = sqlite3.Row
        if (found := db.execute("PRAGMA user_version").fetchone()[0]) != FORMAT:
            advice = "Upgrade factcheck." if found > FORMAT else "It was not made by factcheck."
            raise InputError(f"The library {folder.name} has format {found}, and only {FORMAT} can be read. {advice}")
        yield db


@contextmanager
def _explained(folder: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        raise InputError(f"Cannot use the library {folder.name}: {error}.") from error


@contextmanager
def _alone(folder: Path) -> Iterator[None]:
    try:
        with FileLock(folder / f".{FILE}.lock", timeout=0):
            yield
    except Timeout as error:
        raise InputError(f"Another command is changing the library {folder.name} now.") from error
