"""Fetch a link as a source, from public addresses only."""

import mimetypes
import os
import socket
import ssl
from dataclasses import replace
from pathlib import PurePosixPath

import httpx

from factcheck.errors import InputError
from factcheck.sources.files import SOURCE_ENDINGS, read_bytes
from factcheck.sources.web.addresses import is_public
from factcheck.sources.web.requests import TIMEOUT, headers, read_body, within
from factcheck.text.content import Content

MAX_SECONDS = 20
MAX_REDIRECTS = 5

_PORTS = {"http": 80, "https": 443}
_REASONS = {
    socket.gaierror: "its name was not found",
    ConnectionRefusedError: "it refused the connection",
    ssl.SSLCertVerificationError: "its certificate is not valid",
}
_ENDINGS = {
    "text/html": ".html",
    "application/xhtml+xml": ".html",
    "text/markdown": ".md",
    "application/vnd.openxmlformats-officedocument.wordprocessingml.document": ".docx",
    "application/vnd.openxmlformats-officedocument.presentationml.presentation": ".pptx",
    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": ".xlsx",
    "application/vnd.oasis.opendocument.text": ".odt",
    "application/epub+zip": ".epub",
    "application/rtf": ".rtf",
    "text/csv": ".csv",
}


def read_url(url: str, *, seconds: float = MAX_SECONDS) -> Content:
    link = parse_link(url)
    # No proxy from the environment, which would look the name up again. No connection is kept, since the pool
    # knows hosts by address, and would reuse one host's certificate for another.
    limits = httpx.Limits(max_keepalive_connections=0)
    trusted = httpx.create_ssl_context()  # but SSL_CERT_FILE still counts
    try:
        with httpx.Client(headers=headers(), timeout=TIMEOUT, limits=limits, verify=trusted, trust_env=False) as client:
            final, media_type, body = within(seconds, lambda: _follow(client, link))
    except (TimeoutError, httpx.TimeoutException) as error:
        raise InputError(f"{link.host} did not answer in time. The limit for a link is {seconds:g} seconds.") from error
    except (httpx.HTTPError, httpx.InvalidURL, OSError, UnicodeError) as error:
        raise InputError(
            f"Could not reach {link.host}: {_reason(error)}. Check the link, or paste the text."
        ) from error
    name = f"{final.host}{final.path}".rstrip("/")
    return replace(read_bytes(body, name, _ending(final, media_type)), url=str(final))


def parse_link(url: str) -> httpx.URL:
    try:
        link = httpx.URL(url.strip())
        is_link = link.scheme in _PORTS and link.host and 0 <= (link.port or 0) < 2**16
    except (httpx.InvalidURL, UnicodeError):
        is_link = False
    if not is_link:
        raise InputError(f"{url[:100]!r} is not an http:// or https:// link.")
    if link.userinfo:
        raise InputError("A link cannot hold a user name or password. Save the page, and use the file.")
    return link


def _follow(client: httpx.Client, link: httpx.URL) -> tuple[httpx.URL, str, bytes]:
    cookies = httpx.Cookies()  # by name: the client's own would go by address, which hosts can share
    for _ in range(MAX_REDIRECTS + 1):
        named = httpx.Request("GET", link, cookies=cookies)
        response = _open(client, named)
        cookies.extract_cookies(httpx.Response(response.status_code, headers=response.headers, request=named))
        try:
            if response.has_redirect_location:
                link = parse_link(str(link.join(response.headers["Location"])))
            elif response.is_success:
                media_type = response.headers.get("Content-Type", "").partition(";")[0].strip().lower()
                return link, media_type, read_body(response, f"The file at {link.host}")
            else:
                status = f"{response.status_code} {httpx.codes.get_reason_phrase(response.status_code)}".strip()
                raise InputError(f"{link.host} answered {status}. Check the link, or paste the text.")
        finally:
            response.close()
    raise InputError(f"The link redirects more than the limit of {MAX_REDIRECTS} times.")


def _open(client: httpx.Client, named: httpx.Request) -> httpx.Response:
    """Connect to an address that was checked, not to the name, which could now mean another."""
    link = named.url

    def send(address: str) -> httpx.Response:
        client.cookies.clear()
        request = client.build_request(
            "GET",
            link.copy_with(host=address),
            headers=named.headers,
            extensions={"sni_hostname": link.raw_host.decode()},
        )
        return client.send(request, stream=True)

    *others, last = _checked_addresses(link)
    for address in others:
        try:
            return send(address)
        except (httpx.ConnectError, httpx.ConnectTimeout):
            continue
    return send(last)


def _checked_addresses(link: httpx.URL) -> list[str]:
    port = link.port or _PORTS[link.scheme]
    found = socket.getaddrinfo(link.raw_host.decode(), port, type=socket.SOCK_STREAM)
    addresses = list(dict.fromkeys(str(entry[4][0]) for entry in found))
    allowed = os.environ.get("FACTCHECK_ALLOW_HOSTS", "").lower().replace(",", " ").split()
    if not all(map(is_public, addresses)) and link.netloc.decode() not in allowed:
        raise InputError(f"{link.host} is not a public address, so it is not fetched. Use the file or paste the text.")
    return addresses


def _reason(error: BaseException) -> str:
    """In plain words, from the first cause that tells."""
    for kind, reason in _REASONS.items():
        if isinstance(error, kind):
            return reason
    cause = error.__cause__ or error.__context__
    return _reason(cause) if cause else "the connection failed"


def _ending(link: httpx.URL, media_type: str) -> str:
    """The server's word for the format, unless that only says "text" or "bytes"."""
    named = PurePosixPath(link.path).suffix.lower()
    if media_type.startswith(("image/", "audio/", "video/")):
        raise InputError(f"The link leads to {media_type}, not to a page or a document.")
    if media_type in ("", "text/plain", "application/octet-stream"):
        return named if named in SOURCE_ENDINGS else ".txt"
    return _ENDINGS.get(media_type) or mimetypes.guess_extension(media_type) or named
