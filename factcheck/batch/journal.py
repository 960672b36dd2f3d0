"""An output file that can be resumed after a kill, and that is known for our own.

Beside it lies a journal: a line that names the job, then a line for each record, written before the record is. So
whatever is in the output can be checked against the journal, and anything else is someone's data and is left alone.
"""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from filelock import FileLock, Timeout

from factcheck.errors import InputError

_SIGNATURE = b"factcheck batch "
_FORMAT = b"2 "  # raise it when a row's result changes its shape, so that two shapes never meet in one file
_OPENING = 48  # bytes of each record that the journal keeps, to recognise one that was cut short


class JournaledFile:
    """`records` counts the whole records in the file."""

    def __init__(self, output: BinaryIO, journal: BinaryIO, records: int) -> None:
        self._output, self._journal, self.records = output, journal, records

    def append(self, record: bytes) -> None:
        self._journal.write(_entry(record))
        self._journal.flush()
        self._output.write(record)
        self._output.flush()
        self.records += 1


def journal_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.resume")


@contextmanager
def resume(path: Path, job: str) -> Iterator[JournaledFile]:
    """Open `path` to go on where `job` stopped. Refuse a file that holds anything else."""
    journal_path = journal_of(path)
    title = _SIGNATURE + _FORMAT + job.encode() + b"\n"
    if not path.parent.is_dir():
        raise InputError(f"Cannot write {path}: there is no folder {path.parent}.")
    try:
        with FileLock(path.with_name(f".{path.name}.lock"), timeout=0):
            records, output_end, journal_end = _progress(path, journal_path, title)
            with path.open("ab") as output, journal_path.open("ab") as journal:
                output.truncate(output_end)
                journal.truncate(journal_end)
                journal.write(b"" if journal_end else title)
                yield JournaledFile(output, journal, records)
    except Timeout as error:
        raise InputError(f"Another batch is writing {path} now.") from error


def _progress(path: Path, journal_path: Path, title: bytes) -> tuple[int, int, int]:
    """The number of whole records, and where they end in the output and in the journal."""
    found = b""
    if journal_path.exists():
        with journal_path.open("rb") as journal:
            found = journal.readline(len(title))
    if not _SIGNATURE.startswith(found[: len(_SIGNATURE)]):
        raise _foreign(journal_path)
    if not path.exists() or (path.is_file() and path.stat().st_size == 0):
        return 0, 0, 0
    if found.startswith(_SIGNATURE) and not found.startswith(_SIGNATURE + _FORMAT):
        raise InputError(
            f"{path} was written by another version of factcheck, whose results cannot be mixed with this one's. "
            "It was left as it is. Choose another output, or finish it with that version."
        )
    if found != title:
        raise _foreign(path)
    with path.open("rb") as output, journal_path.open("rb") as journal:
        records, output_end, journal_end = 0, 0, len(journal.readline())
        for entry in journal:
            if not entry.endswith(b"\n"):
                break
            length, _, opening = _fields(entry, journal_path)
            record = output.read(length)
            if len(record) < length and opening.startswith(record[:_OPENING]):
                break
            if _entry(record) != entry:
                raise _foreign(path)
            records, output_end, journal_end = records + 1, output_end + length, journal_end + len(entry)
        if output.read(1):
            raise _foreign(path)
    return records, output_end, journal_end


def _entry(record: bytes) -> bytes:
    return f"{len(record)} {zlib.crc32(record)} {record[:_OPENING].hex()}\n".encode()


def _fields(entry: bytes, journal_path: Path) -> tuple[int, int, bytes]:
    try:
        length, checksum, opening = entry.decode().split()
        return int(length), int(checksum), bytes.fromhex(opening)
    except ValueError as error:
        raise _foreign(journal_path) from error


def _foreign(path: Path) -> InputError:
    return InputError(
        f"{path} already exists, and was not written for this input with these options, or has been changed since. "
        "It was left as it is. Choose another output, or delete it."
    )
