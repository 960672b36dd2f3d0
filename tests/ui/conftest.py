"""One real server and one Chromium for all of the page's tests."""

import json
import os
import shutil
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread
from urllib.parse import parse_qs, urlparse

import pytest
from driving import MILL, PATIENCE, Server, Visit
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=PATIENCE * 1000)


class Wiki(BaseHTTPRequestHandler):
    """Answers as MediaWiki's API would with one article. tests/text checks the client against a real one."""

    def do_GET(self):
        self.server.asked.append(self.path)
        if self.path == "/slow":
            return self.server.over.wait()
        if self.path == "/Harlow_Mill":
            return self.answer("text/html", f"<html><nav>Home. Shop.</nav><article><p>{MILL}</p></article></html>")
        query = parse_qs(urlparse(self.path).query)
        if "page" in query:
            article = "".join(f"<p>{paragraph}</p>" for paragraph in MILL.split("\n\n"))
            return self.answer("application/json", json.dumps({"parse": {"text": article}}))
        if "rushed" in query["srsearch"][0] and self.server.asked.count(self.path) == 1:
            self.send_response(429)
            self.send_header("Retry-After", "4")
            return self.end_headers()
        found = {"search": [{"title": "Harlow Mill"}] * ("harlow" in query["srsearch"][0])}
        self.answer("application/json", json.dumps({"query": found | {"general": {"articlepath": "/$1"}}}))

    def answer(self, kind, body):
        self.send_response(200)
        self.send_header("Content-Type", kind)
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_):
        pass


@pytest.fixture(scope="package")
def wiki():
    with ThreadingHTTPServer(("127.0.0.1", 0), Wiki) as wiki:
        wiki.asked, wiki.over, wiki.url = [], Event(), f"http://127.0.0.1:{wiki.server_port}"
        Thread(target=wiki.serve_forever, daemon=True).start()
        yield wiki
        wiki.over.set()
        wiki.shutdown()


@pytest.fixture(scope="package")
def server(tmp_path_factory, wiki):
    settings = {
        "FACTCHECK_WIKI_API": f"{wiki.url}/api.php",
        "FACTCHECK_ALLOW_HOSTS": urlparse(wiki.url).netloc,
        "FACTCHECK_CONTACT": "desk@example.org",
    }
    with Server(tmp_path_factory.mktemp("server"), **settings) as server:
        yield server


@pytest.fixture(scope="package")
def chromium():
    """Starts a browser: with a folder, one whose profile lasts."""
    path = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on PATH.")
    options = {"executable_path": path, "args": ["--disable-gpu", "--disable-quic"]}
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(**options)

        def start(profile=None, **settings):
            if profile:
                return playwright.chromium.launch_persistent_context(profile, **options, **settings)
            return browser.new_context(**settings)

        yield start


@pytest.fixture
def visit(chromium, server):
    """Opens the page in a new profile. No visit may raise a script error or ask another host for anything."""
    visits = []

    def open_page(tab=None, *, beside=None, url=server.url, **settings):
        context = beside.page.context if beside else chromium(**settings)
        visits.append(Visit(context.new_page(), url, tab))
        return visits[-1]

    yield open_page
    for finished in visits:
        finished.page.context.close()
    for finished in visits:
        assert finished.errors == []
        assert [url for url in finished.requests if not url.startswith((finished.url, "blob:", "data:"))] == []
