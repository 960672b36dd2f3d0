"""The limits on files: their size, what they unpack to, and the text that they hold."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from itertools import accumulate
from pathlib import Path
from zipfile import ZipFile

from lxml import etree

from factcheck.errors import InputError
from factcheck.options import MAX_FILE_BYTES
from factcheck.text.content import limit

MAX_UNPACKED_BYTES = 100_000_000
MAX_XML_TAGS = 3_000_000
_OLE = b"\xd0\xcf\x11\xe0"  # Office's container for its old formats, and for encrypted new ones


def load(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit(MAX_FILE_BYTES) + 1)
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot read {path}: {getattr(error, 'strerror', None) or error}.") from error
    check_size(len(data), path.name)
    return data


def check_size(size: int, name: str) -> None:
    if size > (most := limit(MAX_FILE_BYTES)):
        raise InputError(f"{name} is over the limit of {most // 10**6} MB a file. Split it into parts.")


def check_unpacked(size: int, name: str) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise InputError(f"{name} unpacks to more than the limit of {MAX_UNPACKED_BYTES // 10**6} MB.")


@contextmanager
def office_file(data: bytes, name: str) -> Iterator[BytesIO]:
    """A zipped document within the limits. Whatever its library raises inside the block is put down to the file."""
    if data.startswith(_OLE):
        raise InputError(
            f"{name} is locked with a password or in an old Office format. Save it unlocked, in a new one."
        )
    try:
        archive = ZipFile(BytesIO(data))
        # zipfile never returns more than an entry's declared size, so the declared sizes are a true bound.
        check_unpacked(sum(entry.file_size for entry in archive.infolist()), name)
        if any(tags > MAX_XML_TAGS for tags in accumulate(_tags(archive))):
            raise InputError(f"{name} has more XML tags than the limit of {MAX_XML_TAGS:,}. Split it into parts.")
        yield BytesIO(data)
    except InputError:
        raise
    except Exception as error:
        raise InputError(f"{name} is damaged, or is not the kind of file that its name says.") from error


def _tags(archive: ZipFile) -> Iterator[int]:
    for entry in archive.infolist():
        with archive.open(entry) as part:
            while chunk := part.read(1 << 20):
                yield chunk.count(b"<")


def parse_xml(data: bytes) -> etree._Element:
    return etree.fromstring(data, etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True))
