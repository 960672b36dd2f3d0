"""An email's subject, sender, date and body. Its attachments are not read."""

import email.policy
from dataclasses import replace

from factcheck.errors import InputError
from factcheck.sources.blocks import Paragraph, write
from factcheck.sources.formats.html import html_blocks, parse
from factcheck.text.content import Content
from factcheck.text.dates import find_date


def read_email(data: bytes, name: str) -> Content:
    try:
        message = email.message_from_bytes(
            b"\n".join(line.rstrip() for line in data.splitlines()), policy=email.policy.default
        )
        part = message.get_body(("html", "plain"))
        text = part.get_content().replace("\r\n", "\n") if part else ""
        subject, sender, date = (str(message.get(header, "")) for header in ("Subject", "From", "Date"))
    except (LookupError, ValueError, AttributeError, RecursionError) as error:
        raise InputError(f"{name} is damaged, or is not an email.") from error
    is_html = part and part.get_content_subtype() == "html"
    body = [block for _, block in html_blocks(parse(text, name))] if is_html else [Paragraph(text.strip())]
    source = write([Paragraph(subject, 1), *body], name)
    return replace(source, date=find_date(date[:60]), publisher=sender or None)
