import json
import os
import socket
from urllib.parse import parse_qs, urlsplit

import pytest

from factcheck import InputError, find_on_wikipedia
from factcheck.options import Language
from factcheck.sources.web.wikipedia import key_terms
from factcheck.text.document import read_document


@pytest.fixture
def mediawiki(monkeypatch):
    """A real MediaWiki with the articles in wiki/, which `.ci/run` starts."""
    port = os.environ.get("FACTCHECK_TEST_WIKI_PORT")
    if not port:
        pytest.skip("No MediaWiki: start one with `.ci/wiki FOLDER PORT`, and set FACTCHECK_TEST_WIKI_PORT.")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setenv("FACTCHECK_WIKI_API", f"http://127.0.0.1:{port}/{{language}}/api.php")


@pytest.fixture
def scripted(start_site, monkeypatch, request):
    """A server for the answers that a healthy wiki does not give. It repeats the last one."""
    site = start_site()
    path = f"/{request.node.originalname}"  # a wait that is asked for is remembered by endpoint
    monkeypatch.setenv("FACTCHECK_WIKI_API", site.url + path)

    def script(*answers):
        site.pages[path] = lambda _: answers[min(len(site.requests), len(answers)) - 1]
        return site

    return script


def answer(**fields):
    return 200, {}, json.dumps(fields).encode()


def test_a_false_claim_finds_the_article_that_refutes_it(mediawiki):
    article = find_on_wikipedia("Harlow Mill was demolished by Napoleon in 1950.")[0]
    assert article.name == "Harlow Mill"
    assert article.url.endswith("/en/index.php/Harlow_Mill")
    assert [(s.location, s.text) for s in read_document(article).sentences][-2:] == [
        ("§ History", "Harlow Mill closed in 1962."),
        ("§ Later use", "The building became a museum in 1988."),
    ]


def test_each_article_is_read_whole(mediawiki):
    articles = {article.name: article.text for article in find_on_wikipedia("Harlow Mill dammed the River Wend.")}
    assert "museum" in articles["Harlow Mill"]
    assert "64 km" in articles["River Wend"]


def test_a_spanish_claim_searches_the_spanish_edition(mediawiki):
    [article] = find_on_wikipedia("El Molino de Valdeolmo fue derribado en 1950.")
    assert article.text.endswith("cerró en 1971.")


def test_a_claim_with_no_name_is_found_by_its_terms(mediawiki):
    assert find_on_wikipedia("Most lighthouses are run by hamsters.")[0].name == "Lighthouse"
    assert find_on_wikipedia("Zebras purr quietly.") == []


@pytest.mark.parametrize(
    ("claim", "names", "terms"),
    [
        ("The U.S. bought Alaska in March 1867.", ["us", "alaska"], ["bought"]),
        ("Apollo 11 took the Statue of Liberty's torch.", ["apollo 11", "statue of liberty"], ["torch", "took"]),
        ('it is insource:/mill/ -closed "1950"', [], ["insource", "closed", "mill"]),
    ],
)
def test_key_terms(claim, names, terms):
    assert key_terms(claim, Language.EN) == (names, terms)


def test_requests_name_the_tool_and_are_repeated_when_the_wiki_is_busy(scripted, monkeypatch):
    monkeypatch.setenv("FACTCHECK_CONTACT", "desk@example.com")
    site = scripted((429, {"Retry-After": "0"}, b""), answer(query={"search": []}))
    assert find_on_wikipedia("Harlow Mill closed in 1950.") == []
    first, second = site.requests[:2]
    assert first.path == second.path
    assert parse_qs(urlsplit(first.path).query)["srsearch"] == ["harlow mill closed"]
    assert first.headers["User-Agent"].startswith("factcheck/")
    assert "desk@example.com" in first.headers["User-Agent"]


def test_a_long_wait_is_reported_and_kept_to(scripted):
    site = scripted((429, {"Retry-After": "600"}, b""))
    for _ in range(2):
        with pytest.raises(InputError, match=r"Try again in \d+ seconds"):
            find_on_wikipedia("Harlow Mill closed.")
    assert len(site.requests) == 1


@pytest.mark.parametrize(
    ("page", "reason"),
    [
        (answer(error={"code": "readapidenied", "info": "You need read permission."}), "read permission"),
        ((200, {}, b"<html>Sign in</html>"), "FACTCHECK_WIKI_API"),
    ],
)
def test_errors_are_passed_on(scripted, page, reason):
    scripted(page)
    with pytest.raises(InputError, match=reason):
        find_on_wikipedia("Harlow Mill closed.")


def test_offline(monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("FACTCHECK_WIKI_API", f"http://127.0.0.1:{closed.getsockname()[1]}/api.php")
        with pytest.raises(InputError, match="Could not reach Wikipedia"):
            find_on_wikipedia("Harlow Mill closed.")
