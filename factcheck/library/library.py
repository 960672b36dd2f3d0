"""Library: what users call."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Self

from factcheck.errors import InputError
from factcheck.library import store
from factcheck.library.vectors import embedder_name, language_of
from factcheck.options import MAX_SOURCES, Language
from factcheck.results import EarlierCheck
from factcheck.sources.source import Source

if TYPE_CHECKING:
    from factcheck.library.adding import Outcome

Place = str | PathLike[str]


@dataclass(frozen=True)
class Entry:
    """A file that the library has read."""

    name: str
    date: str | None
    documents: int
    checks: int


@dataclass(frozen=True)
class Library:
    """Safe to share between threads and processes. It sees what is added while it is open."""

    # Readers and models are imported on use: listing should not wait for them, nor adding documents for torch.

    folder: Path

    @classmethod
    def open(cls, folder: Place, *, create: bool = False) -> Self:
        library = cls(Path(folder).expanduser().resolve())
        if create:
            store.create(library.folder, embedder_name())
        with store.connected(library.folder):
            return library

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def version(self) -> str:
        """It changes whenever the contents do, and stays the same in a copy."""
        with store.connected(self.folder) as db:
            return db.execute("SELECT version FROM about").fetchone()[0]

    @property
    def embedders(self) -> list[str]:
        """The one that it was made with, and any other whose vectors it holds."""
        with store.connected(self.folder) as db:
            rows = db.execute("SELECT embedder FROM about UNION SELECT embedder FROM files WHERE embedder NOT NULL")
            return [name for (name,) in rows]

    def entries(self) -> list[Entry]:
        with store.connected(self.folder) as db:
            return [Entry(*row) for row in db.execute("SELECT name, date, documents, checks FROM files ORDER BY name")]

    def add(
        self,
        *paths: Place,
        checks: Place | Iterable[Place] = (),
        progress: Callable[[int, int, "Outcome"], object] = lambda done, total, outcome: None,
    ) -> list["Outcome"]:
        """Read files and folders of documents, and of earlier `checks`. `progress` is called after each file."""
        from factcheck.library.adding import add_file, find_files

        checks = [checks] if isinstance(checks, str | PathLike) else checks
        files, outcomes = find_files(map(Path, paths), map(Path, checks), self.folder), []
        with store.writing(self.folder) as db:
            for file in files:
                outcomes.append(add_file(db, file))
                progress(len(outcomes), len(files), outcomes[-1])
        return outcomes

    def remove(self, name: str) -> int:
        """Forget a file, or a folder of them, by the name in `entries`. Gives the number of files."""
        with store.writing(self.folder) as db, store.change(db):
            inside = {"name": name, "folder": f"{name.rstrip('/')}/"}
            removed = db.execute("DELETE FROM files WHERE name = :name OR instr(name, :folder) = 1", inside).rowcount
            if not removed:
                raise InputError(f"The library has no file or folder named {name!r}. See `factcheck library list`.")
            for index in ("parts_words", "checks_words"):  # until it is merged, an index still holds the words
                db.execute(f"INSERT INTO {index} ({index}) VALUES ('optimize')")
            return removed

    def search(self, claim: str, k: int = 5, *, language: str | None = None) -> list[Source]:
        """The documents nearest to the claim, the best first. Of a long one, the part that is nearest."""
        from factcheck.library.searching import nearest_parts

        with store.connected(self.folder) as db:
            return nearest_parts(db, *_checked(claim, language, k))

    def earlier_checks(self, claim: str, k: int = 5, *, language: str | None = None) -> list[EarlierCheck]:
        """The nearest checks, the best first. Only those with `same` are of this claim."""
        from factcheck.library.matching import match

        claim, spoken, k = _checked(claim, language, k)
        with store.connected(self.folder) as db:
            return match(db, [claim], spoken, k)[0]

    def checked_before(self, claims: Sequence[str], language: Language) -> list[tuple[EarlierCheck, ...]]:
        """For each claim, the checks of that same claim, as a result shows them."""
        from factcheck.library.matching import match

        with store.connected(self.folder) as db:
            return [tuple(check for check in found if check.same) for found in match(db, claims, language, 5)]


def _checked(claim: str, language: str | None, k: int) -> tuple[str, Language, int]:
    from factcheck.pipeline.inputs import as_text

    if isinstance(k, bool) or k not in range(1, MAX_SOURCES + 1):
        raise InputError(f"k is {k!r}. Give a whole number from 1 to {MAX_SOURCES}.")
    claim = as_text(claim, "The claim")
    return claim, Language(language) if language else language_of(claim), int(k)
