import gzip
import socket
import ssl
import subprocess
import threading
from contextlib import suppress

import pytest

from factcheck import InputError, Source
from factcheck.sources.web.addresses import is_public
from factcheck.sources.web.links import parse_link, read_url

HTML = {"Content-Type": "text/html; charset=utf-8"}
PAGE = (200, HTML, b"<html><body><nav>Home</nav><article><p>The mill closed in 1950.</p></article></body></html>")


@pytest.fixture
def site(start_site, monkeypatch):
    site = start_site()
    monkeypatch.setenv("FACTCHECK_ALLOW_HOSTS", site.host)
    return site


@pytest.mark.parametrize("address", ["8.8.8.8", "93.184.216.34", "2606:4700::1111"])
def test_public_addresses(address):
    assert is_public(address)


@pytest.mark.parametrize(
    "address",
    [
        *("127.0.0.1", "0.0.0.0", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.1.1", "100.64.0.1", "192.0.0.9"),
        *("224.0.0.1", "255.255.255.255", "::", "::1", "fe80::1%eth0", "fc00::1", "fec0::1", "ff0e::1"),
        *("::ffff:10.0.0.1", "::10.0.0.1", "64:ff9b::a00:1", "2002:a00:1::", "2001::1", "2001:db8::1"),
    ],
)
def test_addresses_that_are_not_public(address):
    assert not is_public(address)


@pytest.mark.parametrize(
    "url", ["file:///notes.txt", "ftp://example.com", "notes.txt", "http://", "http://a:b@c.example"]
)
def test_only_plain_web_links_parse(url):
    with pytest.raises(InputError, match="link"):
        parse_link(url)


def test_a_redirect_leads_to_the_article(site):
    site.pages = {"/old": (302, {"Location": "/mill"}, b""), "/mill": PAGE}
    source = Source.from_url(f"{site.url}/old")
    assert (source.text, source.url) == ("The mill closed in 1950.", f"{site.url}/mill")


def test_a_cookie_goes_back_to_the_host_that_set_it_and_to_no_other(site, monkeypatch):
    other = f"localhost:{site.server_port}"  # the same address
    monkeypatch.setenv("FACTCHECK_ALLOW_HOSTS", f"{site.host},{other}")
    site.pages = {
        "/": lambda request: (
            (302, {"Location": f"http://{other}/mill"}, b"")
            if request.headers["Cookie"]
            else (302, {"Location": "/", "Set-Cookie": "seen=1"}, b"")
        ),
        "/mill": PAGE,
    }
    for _ in range(2):
        assert Source.from_url(site.url).text == "The mill closed in 1950."
    assert [request.headers["Cookie"] for request in site.requests] == [None, "seen=1", None] * 2


def test_a_closed_port_is_explained_in_plain_words(monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setenv("FACTCHECK_ALLOW_HOSTS", host := f"127.0.0.1:{closed.getsockname()[1]}")
        with pytest.raises(InputError, match=r"127\.0\.0\.1: it refused the connection\. Check"):
            Source.from_url(f"http://{host}")


def test_a_pdf_is_read_by_page(site, make_pdf):
    site.pages["/get"] = (200, {"Content-Type": "application/octet-stream"}, make_pdf([[(700, "It closed.")]]))
    source = Source.from_url(f"{site.url}/get")
    assert (source.text, source.marks[0].location) == ("It closed.", "p. 1")


def test_loopback_is_refused_unless_allowed_even_after_a_redirect(site, start_site):
    inner = start_site()
    site.pages["/"] = (302, {"Location": inner.url}, b"")
    for url in (inner.url, f"http://localhost:{inner.server_port}", site.url):
        with pytest.raises(InputError, match="not a public address"):
            Source.from_url(url)
    assert (len(site.requests), inner.requests) == (1, [])


def test_https_goes_to_the_checked_address_and_verifies_the_name(start_site, monkeypatch, tmp_path):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    command = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=mill.test -addext subjectAltName=DNS:mill.test"
    subprocess.run([*command.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    site = start_site(tls)
    site.pages["/"] = PAGE
    right, wrong = f"mill.test:{site.server_port}", f"other.test:{site.server_port}"
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    monkeypatch.setenv("FACTCHECK_ALLOW_HOSTS", f"{right},{wrong}")
    resolve, asked = socket.getaddrinfo, []
    monkeypatch.setattr(
        socket, "getaddrinfo", lambda host, *a, **k: asked.append(host) or resolve("127.0.0.1", *a, **k)
    )

    assert Source.from_url(f"https://{right}/").text == "The mill closed in 1950."
    assert (asked.count("mill.test"), site.requests[0].headers["Host"]) == (1, right)
    with pytest.raises(InputError, match="its certificate is not valid"):
        Source.from_url(f"https://{wrong}/")


@pytest.mark.parametrize(
    ("page", "reason"),
    [
        ((404, {}, b""), "404 Not Found"),
        ((302, {"Location": "/"}, b""), "redirects more than"),
        ((302, {"Location": "file:///notes.txt"}, b""), "not an http"),
        ((200, {"Content-Type": "image/png"}, b"x"), "image/png"),
        ((200, {"Content-Length": "25000001"}, b""), "25 MB"),
        ((200, {"Content-Encoding": "gzip"}, gzip.compress(b" " * 25_000_001, 1)), "25 MB"),
        ((200, {"Content-Encoding": "gzip, gzip"}, b""), "compression"),
    ],
)
def test_an_answer_that_cannot_be_used_says_why(site, page, reason):
    site.pages["/"] = page
    with pytest.raises(InputError, match=reason):
        Source.from_url(site.url)


def test_an_answer_that_never_ends_is_given_up(site):
    done = threading.Event()

    def drip(request):
        with suppress(OSError):
            request.wfile.write(b"HTTP/1.0 200 OK\r\nX-Slow: ")
            while not done.wait(0.02):
                request.wfile.write(b"a")

    site.pages["/"] = drip
    with pytest.raises(InputError, match="did not answer in time"):
        read_url(site.url, seconds=0.2)
    done.set()
