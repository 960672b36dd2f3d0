"""An EPUB book's chapters, in order."""

import posixpath
import re
from collections.abc import Iterator
from urllib.parse import unquote
from zipfile import ZipFile

from factcheck.sources.blocks import Block, Paragraph, write
from factcheck.sources.decoding import open_text
from factcheck.sources.formats.html import html_blocks, parse
from factcheck.sources.limits import office_file, parse_xml
from factcheck.text.content import Content


def read_epub(data: bytes, name: str) -> Content:
    with office_file(data, name) as file:
        return write(_blocks(ZipFile(file), name), name)


def _blocks(archive: ZipFile, name: str) -> Iterator[Block]:
    path = parse_xml(archive.read("META-INF/container.xml")).find(".//{*}rootfile").get("full-path")
    package = parse_xml(archive.read(path))
    files = {item.get("id"): unquote(item.get("href")) for item in package.iter("{*}item")}
    yield Paragraph(package.findtext(".//{*}title") or "", 1)
    for file in dict.fromkeys(files[chapter.get("idref")] for chapter in package.iter("{*}itemref")):
        page = open_text(archive.read(posixpath.normpath(posixpath.join(posixpath.dirname(path), file))), name).read()
        # Read as HTML, an empty "<title/>" would swallow the chapter.
        page = re.sub(r"<(?!br)(\w+)(\s[^<>]*)?/>", r"<\1\2></\1>", page)
        yield from (block for _, block in html_blocks(parse(page, name)))
